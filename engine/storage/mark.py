"""A small file beside the database, which says how far the database had got.

A copy of the database does not bring it along. So the two disagree when an older copy has been put
back, or when recent moves have been lost with the write-ahead log. A copy of the whole folder does
bring it, so it also says which file it was written to, and when. Put back over its original, such a
copy can keep both, so a stop also leaves the count in a file's name, which no copy writes over.
"""

import glob
import os
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

_WIDTH = 160  # it is written over in place, so that it is never seen empty
_SLOW_WRITE = 60  # seconds
_WAL_FLAG = 18  # this byte of a database's header is 2 in WAL mode, which no backup is in
_SALT = slice(16, 24)  # of a log's header; it changes whenever the log starts again


class Lineage(NamedTuple):
    """Which database this is, and how many commits it has had."""

    identity: str = ""
    commits: int = 0

    def is_at_least(self, other: "Lineage") -> bool:
        return self.identity == other.identity and self.commits >= other.commits


class Mark(NamedTuple):
    """What the file holds."""

    whole: Lineage
    commits_in_file: int  # without those that are only in the log
    log_salt: str
    inode: int = 0  # `write` fills in these two
    written_at: int = 0


def path_of(database: Path) -> Path:
    return Path(f"{database}.mark")


def log_of(database: Path) -> Path:
    return Path(f"{database}-wal")


def read(database: Path) -> Mark | None:
    try:
        return msgspec.json.decode(path_of(database).read_bytes(), type=Mark)
    except (OSError, msgspec.DecodeError):
        return None


def read_original(database: Path) -> Mark | None:
    """None for one that was copied here, which may be as old as the database that came with it."""
    if (mark := read(database)) is None:
        return None
    file = path_of(database).stat()
    is_original = file.st_ino == mark.inode and abs(file.st_mtime - mark.written_at) < _SLOW_WRITE
    return mark if is_original else None


def write(database: Path, mark: Mark, sync: bool = False) -> None:
    with open(os.open(path_of(database), os.O_WRONLY | os.O_CREAT, 0o600), "wb", 0) as file:  # noqa: PTH123
        mark = mark._replace(inode=os.fstat(file.fileno()).st_ino, written_at=int(time.time()))
        file.write(msgspec.json.encode(mark).ljust(_WIDTH))
        if sync:
            os.fsync(file.fileno())


def note_stop(database: Path, commits: int) -> None:
    Path(f"{database}.stopped-{commits}").touch(mode=0o600)


def stops(database: Path) -> dict[Path, int]:
    """The files that `note_stop` has left, with the count in each name."""
    files = database.parent.glob(f"{glob.escape(database.name)}.stopped-*")
    return {file: int(count) for file in files if (count := file.name.split("-")[-1]).isdecimal()}


def lineage(db: sqlite3.Connection) -> Lineage:
    """A database of the first release has none."""
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'lineage'").fetchone():
        return Lineage()
    return Lineage(*db.execute("SELECT identity, commits FROM lineage").fetchone())


def lineage_without_log(database: Path) -> Lineage | None:
    """None if the file makes no sense alone, as it may not in the middle of a checkpoint."""
    uri = f"{database.as_uri()}?immutable=1"
    with suppress(sqlite3.Error, TypeError), closing(sqlite3.connect(uri, uri=True)) as db:
        return lineage(db)
    return None


def log_salt(database: Path) -> str:
    with suppress(OSError), log_of(database).open("rb") as log:
        return log.read(_SALT.stop)[_SALT].hex()
    return ""


def is_backup(header: bytes) -> bool:
    return header[_WAL_FLAG : _WAL_FLAG + 1] == b"\1"


def header_of(database: Path) -> bytes:
    """Not for a process that has the database open: closing any handle drops its locks."""
    with database.open("rb") as file:
        return file.read(_WAL_FLAG + 1)


def has_gone_back(in_file: Lineage | None, mark: Mark) -> bool:
    """Whether the main file is older than it was, or another's."""
    known = Lineage(mark.whole.identity, mark.commits_in_file)
    return in_file is not None and known.commits > 0 and not in_file.is_at_least(known)


def has_anothers_log(database: Path) -> bool:
    """After a copy has been put over the database. SQLite would apply the log, and corrupt it."""
    if not (salt := log_salt(database)):
        return False
    if is_backup(header_of(database)):
        return True
    mark = read(database)
    return bool(
        mark and mark.log_salt == salt and has_gone_back(lineage_without_log(database), mark)
    )


def may_be_behind(database: Path, found: Lineage, from_backup: bool) -> bool:
    """Whether play may have gone further than this database knows."""
    if not found.commits:
        return from_backup
    mark = read_original(database)
    if mark is None or not found.is_at_least(mark.whole):
        return True
    if any(commits > found.commits for commits in stops(database).values()):
        return True
    # After a power cut the mark can lag, but a backup that is ahead of it is from elsewhere.
    return from_backup and found != mark.whole
