"""Single values that outlive the process."""

from sqlite3 import Connection
from typing import Any


def get(db: Connection, key: str) -> Any:
    row = db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None


def put(db: Connection, key: str, value: str | float) -> None:
    db.execute("REPLACE INTO meta VALUES (?, ?)", (key, value))
