"""Whether a database can be used, found out without changing it."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from engine.storage import errors, mark, schema
from engine.storage.copies import JOURNALS
from engine.storage.errors import RESTORE, StorageError, UnusableError

OLDEST_SQLITE = (3, 35)  # for RETURNING


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise UnusableError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or newer; use a newer Python or system."
        )


def files_of(path: Path) -> list[Path]:
    """Those that exist, of the database and all that belongs with it."""
    files = (Path(f"{path}{ending}") for ending in ("", ".lock", ".mark", *JOURNALS))
    return [file for file in files if file.is_file()]


def require_writable(path: Path) -> None:
    folder = next(parent for parent in path.parents if parent.exists())
    if not folder.is_dir():
        raise UnusableError(f"{folder} is not a folder; change HOBBIT_DATABASE.")
    for file in (*files_of(path), folder):
        if not os.access(file, os.W_OK):
            raise errors.not_writable(file)


def require_not_lost(path: Path) -> None:
    """Starting on an empty database would hide that the real one has gone."""
    if mark.path_of(path).exists() and not (path.exists() and path.stat().st_size):
        raise UnusableError(
            f"{path} is missing or empty, though the bot has used it. Put it back, or {RESTORE}. "
            f"To begin again with no games, delete {mark.path_of(path)}."
        )


def is_found_sound(path: Path, give_up: Callable[[], bool] = lambda: False) -> bool:
    """Raises if it is damaged. False if the check was given up before its end."""
    with closing(schema.read_only(path)) as db, _interrupted_when(give_up, db):
        try:
            (page_size,) = db.execute("PRAGMA page_size").fetchone()
            if path.stat().st_size % page_size:
                raise errors.damaged(path, "it has been cut short")
            (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT:
                return False
            raise errors.explained(error, path, "a check") from error
    if verdict != "ok":
        raise errors.damaged(path, verdict.splitlines()[-1])
    return True


@contextmanager
def _interrupted_when(give_up: Callable[[], bool], db: sqlite3.Connection) -> Iterator[None]:
    """Before 3.41, SQLite calls no progress handler while it checks the pages."""
    done = threading.Event()

    def watch() -> None:
        while not done.wait(0.02):
            if give_up():
                db.interrupt()

    db.set_progress_handler(give_up, 10_000)
    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()


def after(seconds: float) -> Callable[[], bool]:
    deadline = time.perf_counter() + seconds
    return lambda: time.perf_counter() > deadline


def checked_version(path: Path) -> int:
    """The schema version of a sound database of ours."""
    try:
        if mark.has_anothers_log(path.resolve()):
            raise StorageError(
                f"A copy has been put over {path}, and the log beside it is the old database's. "
                "Start the bot, which sets that log aside."
            )
        version = schema.version_of(path)
    except sqlite3.OperationalError as error:
        raise StorageError(
            f"{path} cannot be read ({error}); run this as the user who owns it and its folder."
        ) from error
    except sqlite3.DatabaseError as error:
        raise errors.damaged(path, error) from error
    is_found_sound(path)
    return version
