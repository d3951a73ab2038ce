import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.doctor import examine
from bot.settings import FIELDS
from engine.storage import schema
from tests.bot.process import python
from tests.loopback import BotProcess, Limits, Loopback


async def doctor(discord, folder, *options, token=Loopback.token):
    settings = {"HOBBIT_DISCORD_URL": discord.url, "DISCORD_TOKEN": token}
    async with python(folder, "-m", "bot", "doctor", *options, **settings) as process:
        output, errors = await process.communicate()
    assert errors == b""
    assert Loopback.token not in output.decode()
    lines = (line.split(maxsplit=2) for line in output.decode().splitlines())
    failures = {subject[:-1]: text for verdict, subject, text in lines if verdict == "FAIL"}
    assert process.returncode == bool(failures)
    return failures


@pytest.fixture
def local(tmp_path, monkeypatch):
    """The findings with no token, and so with no request."""
    monkeypatch.chdir(tmp_path)
    for variable in FIELDS:
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr("bot.doctor.HobbitBot", lambda _: pytest.fail("a client was made"))
    return lambda: {f.subject: f"{f.verdict} {f.text}" for f in examine()}


def make_database(*statements):
    with closing(sqlite3.connect("hobbit.db", isolation_level=None)) as db:
        schema.migrate(db, 0)
        for statement in statements:
            db.execute(statement)


async def test_it_passes_beside_a_running_bot_then_finds_and_mends_stale_commands(tmp_path):
    async with Loopback(Limits.off()) as discord, BotProcess(discord, tmp_path) as bot:
        await bot.start()
        assert await doctor(discord, tmp_path) == {}
        options = {option["name"]: option for option in discord.commands[0]["options"]}
        options["hand"]["name"] = "cards"
        options["start"]["options"][0]["choices"].pop()
        discord.interactions_endpoint_url = "https://example.org/clicks"
        failures = await doctor(discord, tmp_path)
        assert "Clear Interactions Endpoint URL" in failures["endpoint"]
        assert failures["commands"] == (
            "Missing: /hobbit hand. Out of date: /hobbit start. Not of this release: "
            "/hobbit cards. Run `hobbit-bot doctor --sync-commands`."
        )
        assert discord.counts["commands"] == 1
        assert list(await doctor(discord, tmp_path, "--sync-commands")) == ["endpoint"]
        assert discord.counts["commands"] == 2
        assert (discord.gateway.identifies, discord.violations, bot.is_running) == (1, [], True)


async def test_a_refused_token_costs_one_request_and_no_database_is_created(tmp_path):
    async with Loopback(Limits.off()) as discord:
        failures = await doctor(discord, tmp_path, token="another.token")
    assert "Reset Token" in failures["token"]
    assert discord.statuses == {401: 1}
    assert list(tmp_path.iterdir()) == []


async def test_a_new_install_passes_before_its_first_start(tmp_path):
    async with Loopback(Limits.off()) as discord:
        assert await doctor(discord, tmp_path) == {}
        (tmp_path / "hobbit.db").touch()
        assert list(await doctor(discord, tmp_path)) == ["commands"]


async def test_a_fault_at_discord_is_not_blamed_on_the_token(tmp_path):
    async with Loopback(Limits.off()) as discord:
        discord.inject("me", status=503)
        assert list(await doctor(discord, tmp_path)) == ["network"]


def test_it_goes_on_after_each_failure(local, monkeypatch):
    Path("hobbit.db").write_text("not a database " * 100)
    Path("ours.toml").write_text("game = ")
    monkeypatch.setenv("HOBBIT_EDITIONS", ".")
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=5_000_000))
    found = local()
    assert found["database"].endswith("restore a backup.")
    assert found["disk"].endswith("has 5 MB free; make room for 100 MB.")
    assert found["editions"].startswith("FAIL ours.toml: line 1")
    assert found["token"].startswith("FAIL DISCORD_TOKEN is not set")
    assert found["commands"].startswith("skip")


def test_nothing_is_checked_with_guessed_settings(local, monkeypatch):
    monkeypatch.setenv("HOBBIT_DATABSE", "elsewhere.db")
    found = local()
    assert found.pop("settings").endswith("did you mean HOBBIT_DATABASE?")
    assert set(found.values()) == {"skip Mend the settings first."}


@pytest.mark.parametrize(
    ("statement", "verdict", "words"),
    [
        ("PRAGMA user_version = 1", "ok", "back it up first"),
        ("PRAGMA user_version = 999", "FAIL", "newer release"),
        ("PRAGMA application_id = 7", "FAIL", "another program's"),
    ],
)
def test_a_database_is_judged_and_left_unchanged(local, statement, verdict, words):
    make_database(statement)
    before = Path("hobbit.db").read_bytes()
    found = local()["database"]
    assert found.startswith(verdict)
    assert words in found
    assert Path("hobbit.db").read_bytes() == before


def test_damage_beyond_the_header_is_found(local):
    make_database()
    with Path("hobbit.db").open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 4096)
    assert schema.version_of(Path("hobbit.db"))
    assert "is damaged" in local()["database"]


def test_a_folder_that_cannot_be_written_is_named(local, monkeypatch, tmp_path):
    monkeypatch.setattr("os.access", lambda path, _: path != tmp_path)  # root can write anywhere
    assert local()["disk"].startswith(f"FAIL {tmp_path} is not writable")
