"""Copying the database from outside the bot, which may be running."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.storage import copies, mark, schema
from engine.storage.checks import checked_version
from engine.storage.copies import JOURNALS
from engine.storage.errors import StorageError


def back_up(database: Path, target: Path, force: bool = False) -> None:
    """The target appears whole and checked, or not at all."""
    try:
        if not database.is_file() or not checked_version(database):
            raise StorageError(f"There is no database at {database}; check HOBBIT_DATABASE.")
        _check_target(database.resolve(), target, force)
        with TemporaryDirectory(prefix=".backup-", dir=target.parent) as folder:
            copy = Path(folder, "copy.db")
            require_newest(database)
            with closing(schema.read_only(database)) as db:
                copies.snapshot(db, copy)
            checked_version(copy)
            if not force:
                target.touch(mode=0o600, exist_ok=False)  # it may have appeared meanwhile
            copy.replace(target)
        copies.sync(target.parent)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", error)
        raise StorageError(f"The backup to {target} failed: {cause}.") from error


def require_newest(database: Path) -> None:
    known = mark.read(database.resolve())  # first, since the bot may be committing
    with closing(schema.read_only(database)) as db:
        found = mark.lineage(db)  # the first release has none, and leaves a later one's mark
        if known and found.identity and not found.is_at_least(known.whole):
            raise StorageError(
                f"{database} lacks moves that the bot had stored: it was replaced, or lost its "
                "-wal file. If that was a restore, start the bot first. Otherwise stop the bot, "
                "which then saves what it still has."
            )


def _check_target(database: Path, target: Path, force: bool) -> None:
    live = {Path(f"{database}{ending}") for ending in ("", ".lock", ".mark", *JOURNALS)}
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
