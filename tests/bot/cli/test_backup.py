import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from engine.storage import schema
from engine.storage.errors import StorageError
from tests.bot.process import CHECKOUT, ending, python
from tests.wire.house import open_house
from tests.wire.scene import Scene


@pytest.fixture
def live(tmp_path, monkeypatch):
    """An open database, all of whose rows are still in the WAL."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOBBIT_DATABASE", "hobbit.db")
    with closing(sqlite3.connect("hobbit.db", isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode=WAL")
        schema.migrate(db, 0)
        db.execute("INSERT INTO meta VALUES ('a', 'committed')")
        yield db


def backup(*arguments):
    result = CliRunner().invoke(app, ["backup", *arguments], catch_exceptions=False)
    return result.exit_code, result.output


def listing():
    return sorted(path.name for path in Path().iterdir())


def test_a_backup_is_one_private_file_with_what_was_committed(live):
    live.execute("BEGIN")
    live.execute("INSERT INTO meta VALUES ('b', 'in flight')")
    assert backup("copy.db")[0] == 0
    assert listing() == ["copy.db", "hobbit.db", "hobbit.db-shm", "hobbit.db-wal"]
    assert Path("copy.db").stat().st_mode & 0o777 == 0o600
    assert schema.version_of(Path("copy.db")) == len(schema.MIGRATIONS)
    with closing(sqlite3.connect("copy.db")) as db:
        assert db.execute("SELECT * FROM meta").fetchall() == [("a", "committed")]


def test_another_file_is_replaced_only_by_force(live):
    Path("old").write_text("precious")
    code, output = backup("old")
    assert (code, "--force" in output, Path("old").read_text()) == (1, True, "precious")
    assert backup("old", "--force")[0] == 0
    assert schema.version_of(Path("old"))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((f"hobbit.db{end}", "live database") for end in ("", "-wal", "-shm", ".lock")),
        ("symbolic", "live database"),
        ("hard", "live database"),
        (".", "not a file"),
        ("other.db", "uses this name"),
        ("missing/copy.db", "No such file"),
    ],
)
def test_some_targets_are_refused_even_by_force(live, name, cause):
    Path("symbolic").symlink_to("hobbit.db")
    Path("hard").hardlink_to("hobbit.db")
    Path("other.db-wal").touch()
    before = listing()
    code, output = backup(name, "--force")
    assert (code, listing()) == (1, before)
    assert cause in output


def test_a_copy_that_fails_its_check_replaces_nothing(live, monkeypatch):
    def check(path, *_):
        if path.name != "hobbit.db":
            raise StorageError("damaged")
        return 1

    Path("old").write_text("precious")
    before = listing()
    monkeypatch.setattr("engine.storage.backup.checked_version", check)
    assert backup("old", "--force") == (1, "damaged\n")
    assert (Path("old").read_text(), listing()) == ("precious", before)


def test_a_missing_database_is_not_created(live, monkeypatch):
    monkeypatch.setenv("HOBBIT_DATABASE", "typo.db")
    assert "There is no database at typo.db" in backup("copy.db")[1]
    assert not {"typo.db", "copy.db"} & set(listing())


async def test_a_game_restored_by_the_manuals_steps_is_redrawn_and_finished_unrated(tmp_path):
    manual = (CHECKOUT / "docs/operators/backups.md").read_text()

    async def follow(section):
        command = re.search(rf"## {section}\n.*?```sh\nhobbit-bot (.*?)\n```", manual, re.DOTALL)
        async with python(tmp_path, "-m", "bot", *command[1].split()) as process:
            assert await ending(process) == (0, "")

    async with open_house(tmp_path, {"bot.throttle.CLICKS": 1000}) as bot:
        scene = Scene(bot)
        await scene.begin()
        await scene.party.play(until=lambda: scene.table.moves >= 3)
        await follow("Backup")
        saved = scene.table.moves
        await scene.party.play(until=lambda: scene.table.moves >= saved + 6)
        await scene.caught_up()
        await bot.kill()
        assert Path(f"{bot.database}-wal").stat().st_size

        await follow("Restore")
        await bot.start()
        await scene.caught_up()  # with no click
        assert scene.table.moves == saved
        assert "where a backup left it" in scene.channel.board.text

        await scene.party.play()
        assert (scene.table.result.ending, scene.table.unrated) == ("played", "restored")
        scene.check_replay()
