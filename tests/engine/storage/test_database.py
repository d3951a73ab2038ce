import asyncio
import os
import sqlite3
import threading
from contextlib import closing
from itertools import count

import pytest

from engine.storage import checks, meta
from engine.storage.database import Database
from engine.storage.errors import ConflictError, StorageError
from tests.loopback.things import until


def keys(db):
    return {key for (key,) in db.execute("SELECT key FROM meta")}


def break_a_constraint(db):
    db.execute("INSERT INTO unpublished VALUES ('no such table', 1)")


def have_a_bug(db):
    raise KeyError


@pytest.mark.parametrize(
    ("fault", "error"), [(break_a_constraint, ConflictError), (have_a_bug, KeyError)]
)
async def test_a_failed_change_is_undone_and_spares_the_others_in_its_batch(database, fault, error):
    def fail_half_way(db):
        meta.put(db, "half", 1)
        fault(db)

    statements = []
    await database.write(lambda db: db.set_trace_callback(statements.append))
    statements.clear()
    first, failed, last = await asyncio.gather(
        database.write(meta.put, "first", 1),
        database.write(fail_half_way),
        database.write(meta.put, "last", 1),
        return_exceptions=True,
    )

    assert statements.count("COMMIT") == 1
    assert (first, type(failed), last) == (None, error, None)
    assert await database.read(keys) == {"first", "last"}


async def test_a_full_disk_fails_the_whole_batch_and_later_writes_succeed(database):
    await database.write(lambda db: db.execute("PRAGMA max_page_count = 1").fetchall())
    results = await asyncio.gather(
        database.write(meta.put, "small", 1),
        database.write(meta.put, "large", "x" * 100_000),
        return_exceptions=True,
    )

    assert [type(result) for result in results] == [StorageError, StorageError]
    await database.write(meta.put, "later", 1)
    assert await database.read(keys) == {"later"}


async def test_a_read_neither_waits_for_a_write_nor_sees_it_before_its_commit(database):
    written, may_commit = threading.Event(), threading.Event()

    def slow(db):
        meta.put(db, "new", 1)
        written.set()
        may_commit.wait(5)

    write = asyncio.create_task(database.write(slow))
    await asyncio.to_thread(written.wait, 5)
    during = await database.read(keys)
    may_commit.set()
    await write

    assert (during, await database.read(keys)) == (set(), {"new"})


async def test_the_last_note_of_a_key_is_written_at_closing(path):
    database = await Database.open(path)
    database.write_with_next("key", lambda db: meta.put(db, "replaced", 1))
    database.write_with_next("key", lambda db: meta.put(db, "kept", 1))
    await database.close()

    with closing(sqlite3.connect(path)) as db:
        assert keys(db) == {"kept"}


async def test_commits_are_synced_to_a_file_that_only_its_owner_can_read(database, path):
    def pragmas(db):
        return [db.execute(f"PRAGMA {p}").fetchone()[0] for p in ("journal_mode", "synchronous")]

    assert await database.write(pragmas) == ["wal", 2]
    assert {file.stat().st_mode & 0o077 for file in path.parent.iterdir()} == {0}


async def test_damage_that_the_start_had_no_time_to_find_stops_every_write(path, monkeypatch):
    await (await Database.open(path)).close()
    with closing(sqlite3.connect(path)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'moves'").fetchone()
        (size,) = db.execute("PRAGMA page_size").fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    is_found_sound, calls = checks.is_found_sound, count()
    monkeypatch.setattr(checks, "is_found_sound", lambda *it: next(calls) and is_found_sound(*it))

    database = await Database.open(path)
    try:
        await until(lambda: database.failure)
        with pytest.raises(StorageError, match=r"is damaged.*hobbit-bot restore"):
            await database.write(meta.put, "key", 1)
    finally:
        await database.close()


async def test_a_read_only_database_is_refused_with_the_remedy(path, monkeypatch):
    await (await Database.open(path)).close()
    path.chmod(0o400)
    if os.access(path, os.W_OK):  # root may write to anything
        monkeypatch.setattr(os, "access", lambda file, _: bool(file.stat().st_mode & 0o200))
    with pytest.raises(StorageError, match="is read-only; let the bot's user write"):
        await Database.open(path)
