"""What a test on SimCord skips by default, which takes more than half of its time.

SQLite is real, but queries run in the event loop's own thread; each still lets other tasks run
first. A new database is copied from one that was migrated earlier, and the clock is stored once a
week. A test that is marked `unhurried` has none of this.
"""

import asyncio
import sqlite3
from contextlib import contextmanager
from functools import cache, partial
from unittest.mock import patch

import aiosqlite

from engine.model.schedule import DAY
from engine.services import downtime
from engine.storage import schema


async def _in_this_thread(function, *args, **options):
    await asyncio.sleep(0)
    return function(*args, **options)


async def _query(connection, function, *args, **options):
    if connection._connection is None:
        raise ValueError("Connection closed")
    return await _in_this_thread(function, *args, **options)


@cache
def _migrated(migrate):
    migrate(db := sqlite3.connect(":memory:"), 0)
    return db


def _migrate_or_copy(db, version, migrate=schema.migrate):
    if version:
        migrate(db, version)
    else:
        _migrated(migrate).backup(db)
        db.execute("UPDATE lineage SET identity = lower(hex(randomblob(16)))")


@contextmanager
def shortcuts():
    with (
        patch.object(aiosqlite.Connection, "_execute", _query),
        patch.object(sqlite3, "connect", partial(sqlite3.connect, check_same_thread=False)),
        patch.object(asyncio, "to_thread", _in_this_thread),
        patch.object(schema, "migrate", _migrate_or_copy),
        patch.object(downtime, "STAMP_INTERVAL", 7 * DAY),
    ):
        yield
