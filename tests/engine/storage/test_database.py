import asyncio
import os
import sqlite3
from contextlib import closing
from itertools import count

import pytest

from engine.storage import checks, meta
from engine.storage.database import WRITES_A_COMMIT, Database
from engine.storage.errors import ConflictError, StorageError
from engine.storage.rows import fetch_column, fetch_one
from tests.loopback.things import until


async def keys(db):
    return set(await fetch_column(db, "SELECT key FROM meta"))


async def break_a_constraint(db):
    await db.execute("INSERT INTO unpublished VALUES ('no such table', 1)")


async def have_a_bug(db):
    raise KeyError


@pytest.mark.parametrize(
    ("fault", "error"), [(break_a_constraint, ConflictError), (have_a_bug, KeyError)]
)
async def test_a_failed_change_is_undone_and_spares_the_others_in_its_batch(database, fault, error):
    async def fail_half_way(db):
        await meta.put(db, "half", 1)
        await fault(db)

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
    await database.write(lambda db: fetch_one(db, "PRAGMA max_page_count = 1"))
    results = await asyncio.gather(
        database.write(meta.put, "small", 1),
        database.write(meta.put, "large", "x" * 100_000),
        return_exceptions=True,
    )

    assert [type(result) for result in results] == [StorageError, StorageError]
    await database.write(meta.put, "later", 1)
    assert await database.read(keys) == {"later"}


async def test_a_read_neither_waits_for_a_write_nor_sees_it_before_its_commit(database):
    written, may_commit = asyncio.Event(), asyncio.Event()

    async def slow(db):
        await meta.put(db, "new", 1)
        written.set()
        await may_commit.wait()

    write = asyncio.create_task(database.write(slow))
    await written.wait()
    during = await database.read(keys)
    may_commit.set()
    await write

    assert (during, await database.read(keys)) == (set(), {"new"})


class Halting:
    """A storage function that stops between two statements, until it is told to go on."""

    def __init__(self, first, second):
        self.first, self.second = first, second
        self.has_halted, self.go_on = asyncio.Event(), asyncio.Event()

    async def __call__(self, db):
        first = await self.first(db)
        self.has_halted.set()
        await self.go_on.wait()
        return first, await self.second(db)

    async def started_by(self, call):
        task = asyncio.create_task(call(self))
        await self.has_halted.wait()
        return task


def putting(key):
    return lambda db: meta.put(db, key, 1)


async def test_writes_run_in_order_of_arrival_across_commits(database):
    async def append(db, number):
        await meta.put(db, "order", f"{await meta.get(db, 'order') or ''} {number}")

    numbers = range(2 * WRITES_A_COMMIT + 1)
    await asyncio.gather(*(database.write(append, number) for number in numbers))

    assert (await database.read(meta.get, "order")).split() == [*map(str, numbers)]


@pytest.mark.parametrize("call", ["write", "maintain"])
async def test_a_change_is_neither_halved_by_cancelling_nor_overtaken(database, call):
    change = Halting(putting("first"), putting("second"))
    caller = await change.started_by(getattr(database, call))
    caller.cancel()
    others = asyncio.gather(database.write(keys), database.maintain(keys))
    await asyncio.sleep(0.02)
    change.go_on.set()

    assert await others == [{"first", "second"}] * 2


async def test_a_read_sees_one_moment_and_the_next_read_a_later_one(database):
    query = Halting(keys, keys)
    first = await query.started_by(database.read)
    await database.write(putting("new"))
    second = asyncio.create_task(database.read(keys))
    await asyncio.sleep(0.02)
    query.go_on.set()

    assert (await first, await second) == ((set(), set()), {"new"})


async def test_a_cancelled_read_leaves_no_transaction_open(database):
    (await Halting(keys, keys).started_by(database.read)).cancel()
    await database.write(putting("new"))

    assert await database.read(keys) == {"new"}


async def test_closing_lets_a_read_finish(path):
    database, query = await Database.open(path), Halting(keys, keys)
    read = await query.started_by(database.read)
    closed = asyncio.create_task(database.close())
    await asyncio.sleep(0.05)
    query.go_on.set()
    await closed

    assert await read == (set(), set())


async def test_the_last_note_of_a_key_is_written_at_closing(path):
    database = await Database.open(path)
    database.write_with_next("key", lambda db: meta.put(db, "replaced", 1))
    database.write_with_next("key", lambda db: meta.put(db, "kept", 1))
    await database.close()

    with closing(sqlite3.connect(path)) as db:
        assert db.execute("SELECT key FROM meta").fetchall() == [("kept",)]


async def test_commits_are_synced_to_a_file_that_only_its_owner_can_read(database, path):
    async def pragmas(db):
        return [(await fetch_one(db, f"PRAGMA {p}"))[0] for p in ("journal_mode", "synchronous")]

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
