"""Single values that outlive the process."""

import sqlite3
from typing import Any

from aiosqlite import Connection

from engine.storage.rows import fetch_one

_GET = "SELECT (SELECT value FROM meta WHERE key = ?)"
_PUT = "REPLACE INTO meta VALUES (?, ?)"


async def get(db: Connection, key: str) -> Any:
    """None if it was never put."""
    return (await fetch_one(db, _GET, (key,)))[0]


async def put(db: Connection, key: str, value: str | float) -> None:
    await db.execute(_PUT, (key, value))


def get_offline(db: sqlite3.Connection, key: str) -> Any:
    """As `get`, for a file that the bot has not opened yet."""
    return db.execute(_GET, (key,)).fetchone()[0]


def put_offline(db: sqlite3.Connection, key: str, value: str | float) -> None:
    """As `put`, for a file that the bot has not opened yet."""
    db.execute(_PUT, (key, value))
