"""What storage raises."""

import sqlite3
from pathlib import Path

RESTORE = "put a backup in its place with `hobbit-bot restore FILE`"


class StorageError(Exception):
    """The database cannot be used. The text gives an operator the cause."""


class ConflictError(StorageError):
    """The write was turned down, but the database is well."""


class LockedError(StorageError):
    """Another program is using the database, and may soon be done."""


class UnusableError(StorageError):
    """Trying again cannot help, so the bot must stop. The text gives the remedy too."""


def damaged(path: Path, sign: object) -> UnusableError:
    return UnusableError(f"{path} is damaged ({sign}); {RESTORE}.")


def not_writable(path: Path) -> UnusableError:
    return UnusableError(
        f"{path} is read-only; let the bot's user write to it, or change HOBBIT_DATABASE."
    )


def explained(error: Exception, path: Path, doing: str) -> StorageError:
    """SQLite's error, as what it means for the bot. `doing` is such as "a write"."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return damaged(path, error)
    if code == sqlite3.SQLITE_READONLY:
        return not_writable(path)
    kind = LockedError if code == sqlite3.SQLITE_BUSY else StorageError
    advice = "; make room on its disk" if code == sqlite3.SQLITE_FULL else ""
    return kind(f"The database {path} refused {doing}: {error}{advice}.")
