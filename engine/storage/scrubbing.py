"""Clearing what has been erased out of the file itself.

SQLite zeroes a deleted row, but not the copies that it left in a page's unused space when it moved
the row. Writing a table anew frees, and so zeroes, all of its pages. Only the few tables that hold
people's ids or names need it, which takes a moment where a VACUUM would take minutes.
"""

from sqlite3 import Connection

from engine.storage import meta

CHECKPOINT_PATIENCE_MS = 200
_PERSONAL = ("players", "preferences", "messages")


def note_erasure(db: Connection) -> None:
    meta.put(db, "erasures", erasures(db) + 1)


def erasures(db: Connection) -> int:
    """How many have been made since the file was last clean."""
    return int(meta.get(db, "erasures") or 0)


def note_clean(db: Connection, scrubbed: int) -> None:
    meta.put(db, "erasures", erasures(db) - scrubbed)


def rewrite_personal_tables(db: Connection) -> None:
    """Outside any transaction. With foreign keys on, emptying a table would cascade."""
    db.execute("PRAGMA foreign_keys=OFF")
    try:
        db.execute("BEGIN IMMEDIATE")
        for table in _PERSONAL:
            db.execute(f"CREATE TABLE scrubbing AS SELECT * FROM {table}")
            db.execute(f"DELETE FROM {table}")
            db.execute(f"INSERT INTO {table} SELECT * FROM scrubbing")
            db.execute("DROP TABLE scrubbing")
        db.commit()
    finally:
        db.rollback()
        db.execute("PRAGMA foreign_keys=ON")


def empty_the_log(db: Connection) -> bool:
    """The log keeps pages as they were. False if a reader, such as a backup, still needs it."""
    (patience,) = db.execute("PRAGMA busy_timeout").fetchone()
    db.execute(f"PRAGMA busy_timeout = {CHECKPOINT_PATIENCE_MS}")
    try:
        return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        db.execute(f"PRAGMA busy_timeout = {patience}")
