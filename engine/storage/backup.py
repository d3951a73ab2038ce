"""Checking and copying a database from outside the bot, which may be running."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.storage import schema
from engine.storage.errors import StorageError

JOURNALS = ("-wal", "-shm", "-journal")


def checked_version(path: Path, check: str = "quick_check") -> int:
    """The schema version of a sound database of ours. It changes no data."""
    try:
        version = schema.version_of(path)
        with closing(schema.read_only(path)) as db:
            (verdict,) = db.execute(f"PRAGMA {check}(1)").fetchone()
    except sqlite3.OperationalError as error:
        raise StorageError(
            f"{path} cannot be read ({error}); run this as the user who owns it and its folder."
        ) from error
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise StorageError(f"{path} is damaged ({verdict.splitlines()[-1]}); restore a backup.")
    return version


def back_up(database: Path, target: Path, force: bool = False) -> None:
    """The target appears whole and checked, or not at all."""
    try:
        if not database.is_file() or not checked_version(database):
            raise StorageError(f"There is no database at {database}; check HOBBIT_DATABASE.")
        _check_target(database.resolve(), target, force)
        with TemporaryDirectory(prefix=".backup-", dir=target.parent) as folder:
            copy = Path(folder, "copy.db").absolute()
            copy.touch(mode=0o600)  # it holds hands and seeds
            with closing(schema.read_only(database)) as db:
                # One snapshot, WAL included, and without the remains of deleted rows.
                db.execute("VACUUM INTO ?", (str(copy),))
            checked_version(copy, "integrity_check")
            _sync(copy)
            if not force:
                target.touch(mode=0o600, exist_ok=False)  # it may have appeared meanwhile
            copy.replace(target)
        _sync(target.parent)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", error)
        raise StorageError(f"The backup to {target} failed: {cause}.") from error


def _check_target(database: Path, target: Path, force: bool) -> None:
    live = {Path(f"{database}{ending}") for ending in ("", ".lock", *JOURNALS)}
    if Path(os.path.realpath(target)) in live or (target.exists() and target.samefile(database)):
        raise StorageError(f"{target} belongs to the live database; choose another name.")
    if target.exists() and not target.is_file():
        raise StorageError(f"{target} is not a file; name the file to write.")
    if os.path.lexists(target) and not force:
        raise StorageError(f"{target} exists; choose another name, or replace it with --force.")
    # SQLite would apply another database's journal to the copy.
    for journal in (Path(f"{target}{ending}") for ending in JOURNALS):
        if journal.exists():
            raise StorageError(f"{journal} shows that a database uses this name; choose another.")


def _sync(path: Path) -> None:
    if os.name == "posix":  # Windows opens no folder, and syncs no file that is open for reading
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
