"""Numbered migrations, and the refusal of a database that this release must not touch."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from engine.storage.errors import UnusableError

APPLICATION_ID = int.from_bytes(b"HOBB")
MIGRATIONS = sorted(
    (file for file in (files(__package__) / "migrations").iterdir() if file.name.endswith(".sql")),
    key=lambda file: file.name,
)


def read_only_uri(path: Path, without_log: bool = False) -> str:
    return f"{path.resolve().as_uri()}?{'immutable=1' if without_log else 'mode=ro'}"


def read_only(path: Path, without_log: bool = False) -> sqlite3.Connection:
    """A plain connection, for the checks and commands that run outside the bot."""
    return sqlite3.connect(read_only_uri(path, without_log), uri=True)


def version_of(path: Path) -> int:
    """Look without writing, since even a checkpoint would change the file."""
    with closing(read_only(path)) as db:
        return version_in(db, path)


def version_in(db: sqlite3.Connection, path: Path) -> int:
    """The schema version, or 0 if it is empty. Raises for another program's, or a newer one."""
    require_ours(db, path)
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        raise UnusableError(
            f"{path} was written by a newer release of hobbit-bot; upgrade, or restore a backup."
        )
    return int(version)


def require_ours(db: sqlite3.Connection, path: Path) -> None:
    """An empty database is anybody's."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    (owner,) = db.execute("PRAGMA application_id").fetchone()
    has_tables = db.execute("SELECT 1 FROM sqlite_master").fetchone()
    if (has_tables or owner or version) and owner != APPLICATION_ID:
        raise UnusableError(f"{path} is another program's database; set HOBBIT_DATABASE elsewhere.")


def migrate(db: sqlite3.Connection, version: int) -> None:
    """It leaves foreign keys off: with them on, a rebuilt table loses all that refers to it."""
    db.execute("PRAGMA foreign_keys=OFF")
    for number, file in enumerate(MIGRATIONS[version:], version + 1):
        try:
            db.executescript(
                f"BEGIN IMMEDIATE; {file.read_text(encoding='utf-8')}\n"
                f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
            )
            if orphan := db.execute("PRAGMA foreign_key_check").fetchone():
                raise UnusableError(
                    f"The upgrade {file.name} would leave rows of {orphan[0]} without their "
                    f"{orphan[2]}, so it was undone; report this, and use the earlier release."
                )
            db.commit()
        except sqlite3.IntegrityError as error:
            raise UnusableError(
                f"The upgrade {file.name} failed ({error}), so it was undone; report this, and use "
                "the earlier release."
            ) from error
        finally:
            db.rollback()
