import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from engine.storage import backup, copies, mark, meta, restore
from engine.storage.database import Database
from engine.storage.errors import StorageError
from tests.fixtures.make_database import FOLDER, put_in_place


async def note(path, value):
    database = await Database.open(path)
    await database.write(meta.put, "note", value)
    return database


@pytest.fixture
async def crashed(path, tmp_path_factory):
    """A database whose newest commit is only in its log, and an older backup of it."""
    folder = tmp_path_factory.mktemp("elsewhere")
    await (await note(path, "old")).close()
    backup.back_up(path, folder / "backup.db")
    database = await note(path, "new")
    shutil.copytree(path.parent, folder / "home")
    await database.close()
    return as_if_never_copied(folder / "home" / path.name), folder / "backup.db"


def as_if_never_copied(path):
    mark.write(path, mark.read(path))
    return path


async def opened(path):
    """Its note, and whether the start takes it for a backup."""
    database = await Database.open(path)
    try:
        return await database.read(meta.get, "note"), bool(await database.read(restore.pending))
    finally:
        await database.close()


async def test_a_kill_at_any_line_leaves_one_whole_database_or_the_other(crashed, tmp_path):
    path, file = crashed
    remains = {}

    def keep_what_a_kill_would_leave(frame, *_):
        if frame.f_code.co_filename in (restore.__file__, copies.__file__):
            state = tuple(sorted((it, it.stat().st_mtime_ns) for it in path.parent.iterdir()))
            if state not in remains:
                remains[state] = shutil.copytree(path.parent, tmp_path / str(len(remains)))
            return keep_what_a_kill_would_leave
        return None

    tracer = sys.gettrace()
    sys.settrace(keep_what_a_kill_would_leave)
    try:
        restored = restore.restore(path, file)
    finally:
        sys.settrace(tracer)

    found = [await opened(as_if_never_copied(folder / path.name)) for folder in remains.values()]
    assert len(found) > 10
    assert set(found) == {("new", False), ("old", True)}
    assert found == sorted(found)
    with closing(sqlite3.connect(restored.replaced)) as db:
        assert meta.get_offline(db, "note") == "new"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.unlink(), "no backup"),
        (lambda file: file.write_bytes(b""), "empty"),
        (lambda file: file.write_bytes(file.read_bytes()[:10_000]), "damaged"),
        (lambda file: file.write_text("Dear diary" * 100), "damaged"),
    ],
)
async def test_a_bad_backup_is_refused_and_nothing_changes(crashed, spoil, cause):
    path, file = crashed
    spoil(file)
    with pytest.raises(StorageError, match=cause):
        restore.restore(path, file)
    assert await opened(path) == ("new", False)


@pytest.mark.parametrize("spoil", [lambda it: it.unlink(), lambda it: it.write_text("?" * 9000)])
async def test_a_lost_or_damaged_database_is_replaced_all_the_same(crashed, spoil):
    path, file = crashed
    spoil(path)
    restore.restore(path, file)
    assert await opened(path) == ("old", True)


async def test_a_database_that_has_lost_its_log_is_not_called_a_good_backup(crashed):
    path, file = crashed
    path.with_suffix(".db-wal").unlink()
    with pytest.raises(StorageError, match="lacks moves"):
        backup.back_up(path, file, force=True)
    assert await opened(path) == ("old", True)


async def test_a_backup_of_the_first_release_is_restored_over_its_upgraded_database(path):
    put_in_place(FOLDER / "schema_4.db", path)
    await (await note(path, "new")).close()
    assert restore.restore(path, FOLDER / "schema_4.db").has_erasures
    assert await opened(path) == (None, True)


async def test_an_old_backup_cannot_be_called_the_latest(path, tmp_path):
    await (await note(path, "old")).close()
    backup.back_up(path, tmp_path / "backup.db")
    await (await note(path, "new")).close()
    with pytest.raises(StorageError, match="has run since"):
        restore.restore(path, tmp_path / "backup.db", is_latest=True)
