"""Makes sure that what is committed is in the file that the next start will open."""

import os
from contextlib import suppress
from pathlib import Path

from engine.storage import mark
from engine.storage.errors import RESTORE, UnusableError
from engine.storage.mark import Lineage, Mark


class FileGoneError(UnusableError):
    """One of the files was deleted or moved. The open connections still have all of the data."""


class FileWatch:
    """Looks at the database's files around each commit, and keeps its mark."""

    def __init__(self, path: Path, lineage: Lineage) -> None:
        self._path = path
        self._inodes = {file: file.stat().st_ino for file in (path, mark.log_of(path))}
        # Kept open, because closing a handle would drop the process's locks on the file.
        self._file = path.open("rb", buffering=0)
        self._mark = Mark(lineage, 0, "")
        self._file_changed_at = self._log_size = 0
        self.after_commit(lineage.commits)

    def close(self) -> None:
        self._file.close()
        with suppress(OSError):
            mark.note_stop(self._path, self._mark.whole.commits)

    def before_commit(self) -> None:
        _, log = self._look()
        salt = mark.log_salt(self._path)
        if log.st_size < self._log_size or self._mark.log_salt not in ("", salt):
            # Another program's checkpoint does this too, but leaves every commit in the file.
            in_file = mark.lineage_without_log(self._path)
            if not (in_file and in_file.is_at_least(self._mark.whole)):
                raise _written_over(mark.log_of(self._path))

    def after_commit(self, commits: int | None) -> None:
        """With None, after work such as a checkpoint, which is not counted."""
        self._log_size = self._look()[1].st_size
        whole = self._mark.whole
        self._mark = self._mark._replace(
            whole=whole._replace(commits=commits or whole.commits),
            log_salt=mark.log_salt(self._path),
        )
        with suppress(OSError):  # a mark that lags does no harm
            mark.write(self._path, self._mark)

    def _look(self) -> tuple[os.stat_result, os.stat_result]:
        file, log = map(self._same_file, self._inodes)
        if file.st_mtime_ns != self._file_changed_at:
            self._file.seek(0)
            in_file = mark.lineage_without_log(self._path)
            if mark.is_backup(self._file.read(100)) or mark.has_gone_back(in_file, self._mark):
                raise _written_over(self._path)
            self._file_changed_at = file.st_mtime_ns
            if in_file:
                self._mark = self._mark._replace(commits_in_file=in_file.commits)
        return file, log

    def _same_file(self, path: Path) -> os.stat_result:
        with suppress(FileNotFoundError):
            if (status := path.stat()).st_ino == self._inodes[path]:
                return status
        raise FileGoneError(f"{path} was deleted, moved or replaced while the bot was running")


def _written_over(path: Path) -> UnusableError:
    return UnusableError(f"{path} was written over while the bot was running; {RESTORE}.")
