"""Copies that are kept beside the database for a week, in case a step was a mistake."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, get_args

Why = Literal["before-upgrade", "replaced", "rescued"]

KEPT_DAYS = 7
JOURNALS = ("-wal", "-shm", "-journal")


def new_name(database: Path, why: Why) -> Path:
    """For a copy that is made now."""
    stamp = time.strftime("%Y%m%d-%H%M%S", time.gmtime())
    return Path(f"{database}.{why}-{stamp}-{os.getpid()}")


def snapshot(db: sqlite3.Connection, target: Path) -> None:
    """One moment of the database, log included, and without the remains of deleted rows."""
    with whole_or_absent(target) as copy:
        db.execute("VACUUM INTO ?", (str(copy),))


@contextmanager
def whole_or_absent(target: Path) -> Iterator[Path]:
    """Gives an empty file to fill, which becomes the target once it is safely on disk."""
    with TemporaryDirectory(prefix=f"{target.name}.", dir=target.parent) as folder:
        copy = Path(folder, "copy.db").absolute()
        copy.touch(mode=0o600)  # it holds hands and seeds
        yield copy
        sync(copy)
        copy.replace(target)
    sync(target.parent)


def kept(database: Path, why: Why) -> list[Path]:
    prefix = f"{database.name}.{why}-"
    return [path for path in database.parent.iterdir() if path.name.startswith(prefix)]


def delete_old(database: Path) -> None:
    """Along with the folder of any that a kill cut short."""
    for why in get_args(Why):
        for path in kept(database, why):
            if time.time() - path.stat().st_mtime > KEPT_DAYS * 86400:
                shutil.rmtree(path) if path.is_dir() else path.unlink()


def sync(path: Path) -> None:
    if os.name == "posix":  # Windows opens no folder, and syncs no file that is open for reading
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
