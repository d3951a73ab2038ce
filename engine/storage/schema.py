"""Numbered migrations, and the refusal of a database that this release must not touch."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from engine.storage.errors import StorageError

APPLICATION_ID = int.from_bytes(b"HOBB")
MIGRATIONS = sorted(
    (file for file in (files(__package__) / "migrations").iterdir() if file.name.endswith(".sql")),
    key=lambda file: file.name,
)


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def version_of(path: Path) -> int:
    """Look without writing, since even a checkpoint would change the file."""
    with closing(read_only(path)) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        (owner,) = connection.execute("PRAGMA application_id").fetchone()
        has_tables = connection.execute("SELECT 1 FROM sqlite_master").fetchone()
    if (has_tables or owner or version) and owner != APPLICATION_ID:
        raise StorageError(f"{path} is another program's database; set HOBBIT_DATABASE elsewhere.")
    if version > len(MIGRATIONS):
        raise StorageError(
            f"{path} was written by a newer release of hobbit-bot; upgrade, or restore a backup."
        )
    return int(version)


def migrate(connection: sqlite3.Connection, version: int) -> None:
    for number, file in enumerate(MIGRATIONS[version:], version + 1):
        connection.executescript(
            f"BEGIN IMMEDIATE; {file.read_text(encoding='utf-8')}\n"
            f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number}; COMMIT;"
        )
