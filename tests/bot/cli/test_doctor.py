import asyncio
import os
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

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


@pytest.fixture
async def discord():
    async with Loopback(Limits.off()) as discord:
        yield discord


@pytest.fixture
def online(discord, tmp_path, monkeypatch):
    """The findings against the loopback, without the cost of a process."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name in FIELDS or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("DISCORD_TOKEN", discord.token)
    monkeypatch.setenv("HOBBIT_DISCORD_URL", discord.url)
    # `doctor` points these at the loopback, and later tests need them back.
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    return lambda *options: asyncio.to_thread(
        lambda: {f.subject: f"{f.verdict} {f.text}" for f in examine(*options)}
    )


def installs(*kinds, scopes=("applications.commands", "bot")):
    link = {"oauth2_install_params": {"scopes": scopes, "permissions": "0"}}
    return {"integration_types_config": dict.fromkeys(kinds, link)}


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
            "/hobbit cards. Restart the bot, or run `hobbit-bot doctor --sync-commands`."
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


@pytest.mark.parametrize(
    ("portal", "verdict", "words"),
    [
        (installs("0"), "ok", "with its bot"),
        (installs("0", "1"), "note", ": turn off User Install under Installation"),
        (installs("0", scopes=["applications.commands"]), "note", ": add the bot scope"),
        (installs("1"), "FAIL", "Turn on Guild Install"),
        ({"bot_require_code_grant": True}, "FAIL", "Turn off Requires OAuth2 Code Grant"),
    ],
)
async def test_the_portals_installation_page_is_checked(online, discord, portal, verdict, words):
    discord.portal = portal
    found = (await online())["install"]
    assert found.startswith(verdict)
    assert words in found


async def test_another_applications_database_fails_unless_it_is_to_be_moved(
    online, discord, monkeypatch
):
    make_database(f"UPDATE lineage SET application = {discord.application_id}")
    before = Path("hobbit.db").read_bytes()
    assert (await online())["owner"].startswith("ok")
    discord.application_id = 77
    found = (await online())["owner"]
    assert found.startswith("FAIL")
    assert found.endswith("set HOBBIT_MOVE_TO_APPLICATION=77.")
    monkeypatch.setenv("HOBBIT_MOVE_TO_APPLICATION", "77")
    assert (await online())["owner"].startswith("note The next start moves")
    assert Path("hobbit.db").read_bytes() == before


async def test_a_database_that_cannot_be_read_is_not_said_to_be_ours(online):
    Path("hobbit.db").write_text("not a database " * 100)
    assert (await online())["owner"] == "skip Mend the database first."


async def test_a_command_that_user_installs_can_reach_is_out_of_date(online, discord):
    make_database()
    discord.portal, discord.commands = installs("0", "1"), [{"type": 4, "name": "launch"}]
    assert (await online(True))["commands"].startswith("ok")
    del discord.commands[0]["integration_types"]
    assert (await online())["commands"].startswith("FAIL Out of date: /hobbit.")


async def test_refused_commands_are_reported_with_discords_reason(online, discord):
    discord.inject("commands", status=400, code=30032)
    found = (await online(True))["commands"]
    assert found.startswith("FAIL")
    assert "refused this release's commands (code 30032, " in found
    assert "doctor" not in found


@pytest.mark.parametrize("address", ["socks5://{}", "http://{}x", "http://[{}"])
async def test_a_proxy_that_can_never_work_is_named(online, discord, monkeypatch, address):
    monkeypatch.setenv("http_proxy", address.format(discord.url.replace("http://", "bilbo:ring@")))
    found = await online()
    assert found["token"] == "skip Mend the proxy first."
    assert found["proxy"].startswith("FAIL")
    assert "ring@" not in str(found)


def test_a_token_that_anyone_can_read_fails_if_doctor_cannot_close_it(local, monkeypatch):
    def faults():
        return [f.text for f in examine() if (f.verdict, f.subject) == ("FAIL", "settings")]

    monkeypatch.setattr("bot.doctor._discord", lambda *_: [])
    env_file = Path(".env")
    env_file.write_text(f"DISCORD_TOKEN={Loopback.token}")
    env_file.chmod(0o644)
    with monkeypatch.context() as as_another_user:
        as_another_user.setattr(os, "geteuid", lambda: env_file.stat().st_uid + 1)
        (fault,) = faults()
    assert fault.endswith("run chmod 600 .env.")
    assert (faults(), env_file.stat().st_mode & 0o777) == ([], 0o600)


def test_it_goes_on_after_each_failure(local, monkeypatch):
    Path("hobbit.db").write_text("not a database " * 100)
    Path("ours.toml").write_text("game = ")
    monkeypatch.setenv("HOBBIT_EDITIONS", ".")
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=5_000_000))
    found = local()
    assert found["database"].startswith("FAIL")
    assert "`hobbit-bot restore FILE`" in found["database"]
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
        ("PRAGMA user_version = 1", "ok", "the next start keeps a copy"),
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
    assert local()["disk"].startswith(f"FAIL {tmp_path} is read-only")
