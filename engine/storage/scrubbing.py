"""Clearing what has been erased out of the file itself.

SQLite zeroes a deleted row, but not the copies that it left in a page's unused space when it moved
the row. Writing a table anew frees, and so zeroes, all of its pages. Only the few tables that hold
people's ids or names need it, which takes a moment where a VACUUM would take minutes.
"""

from aiosqlite import Connection

from engine.storage import meta
from engine.storage.rows import fetch_one

CHECKPOINT_PATIENCE_MS = 200
NOTE_ERASURE = "INSERT INTO meta VALUES ('erasures', 1) ON CONFLICT DO UPDATE SET value = value + 1"
_PERSONAL = ("players", "preferences", "messages", "daily_spent")


async def note_erasure(db: Connection) -> None:
    await db.execute(NOTE_ERASURE)


async def erasures(db: Connection) -> int:
    """How many have been made since the file was last clean."""
    return int(await meta.get(db, "erasures") or 0)


async def note_clean(db: Connection, scrubbed: int) -> None:
    """That many erasures are out of the file. Any made during the scrub are still owed one."""
    await meta.put(db, "erasures", await erasures(db) - scrubbed)


async def rewrite_personal_tables(db: Connection) -> None:
    """Outside any transaction. With foreign keys on, emptying a table would cascade."""
    await db.execute("PRAGMA foreign_keys=OFF")
    try:
        await db.execute("BEGIN IMMEDIATE")
        for table in _PERSONAL:
            await db.execute(f"CREATE TABLE scrubbing AS SELECT * FROM {table}")
            await db.execute(f"DELETE FROM {table}")
            await db.execute(f"INSERT INTO {table} SELECT * FROM scrubbing")
            await db.execute("DROP TABLE scrubbing")
        await db.commit()
    finally:
        await db.rollback()
        await db.execute("PRAGMA foreign_keys=ON")


async def empty_the_log(db: Connection) -> bool:
    """The log keeps pages as they were. False if a reader, such as a backup, still needs it."""
    (patience,) = await fetch_one(db, "PRAGMA busy_timeout")
    # It answers with a row. Unread, that would keep the file open after the connection closes.
    await fetch_one(db, f"PRAGMA busy_timeout = {CHECKPOINT_PATIENCE_MS}")
    try:
        return not (await fetch_one(db, "PRAGMA wal_checkpoint(TRUNCATE)"))[0]
    finally:
        await fetch_one(db, f"PRAGMA busy_timeout = {patience}")
