"""The connections: one that writes, one that reads for clicks, and one that reads for reports."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import aiosqlite

from engine.storage import checks, copies, opening
from engine.storage.application import Claim
from engine.storage.errors import (
    ConflictError,
    LockedError,
    StorageError,
    UnusableError,
    explained,
)
from engine.storage.watch import FileGoneError, FileWatch
from engine.tasks import Tasks

P = ParamSpec("P")
T = TypeVar("T")
Work = Callable[[sqlite3.Connection], Any]

BUSY_TIMEOUT = 2.0


log = logging.getLogger(__name__)


class Database:
    """Once it has failed for good it refuses every write, and `on_failure` is called."""

    def __init__(self, path: Path, watch: FileWatch, *connections: aiosqlite.Connection) -> None:
        self.path = path
        self.failure: UnusableError | None = None
        self.on_failure: Callable[[], object] = lambda: None
        self._watch = watch
        self._writer, self._reader, self._reporter = connections
        self._queue: list[tuple[Work, asyncio.Future[Any]]] = []
        self._riders: dict[object, Work] = {}
        self._writing = self._waits_for_locks = self._is_closing = False
        self._tasks = Tasks()

    @classmethod
    async def open(cls, path: Path, claim: Claim | None = None) -> "Database":
        """It waits for as long as another program has the database locked."""
        path, has_said_so = path.resolve(), False
        while True:
            try:
                return await cls._open(path, claim)
            except OSError as error:
                cause = f"{error.filename or path}: {error.strerror}"
                raise UnusableError(f"The database cannot be opened: {cause}.") from error
            except (sqlite3.Error, LockedError) as error:
                failure = (
                    error if isinstance(error, LockedError) else explained(error, path, "to open")
                )
                if not isinstance(failure, LockedError):
                    raise failure from error
            if not has_said_so:
                log.warning("waiting for another program to unlock %s", path)
            has_said_so = True
            await asyncio.sleep(BUSY_TIMEOUT)

    @classmethod
    async def _open(cls, path: Path, claim: Claim | None) -> "Database":
        prepared = await asyncio.to_thread(opening.prepare, path, claim, BUSY_TIMEOUT)
        async with AsyncExitStack() as stack:
            connect = partial(
                aiosqlite.connect, isolation_level=None, timeout=BUSY_TIMEOUT, uri=True
            )
            writer, *readers = [
                await stack.enter_async_context(connect(f"{path.as_uri()}?mode={mode}"))
                for mode in ("rw", "ro", "ro")
            ]
            for pragma in ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
                await writer.execute_fetchall(f"PRAGMA {pragma}")
            for connection in (writer, *readers):
                await connection.execute_fetchall("PRAGMA user_version")  # this opens the log
            database = cls(path, FileWatch(path, prepared.lineage), writer, *readers)
            stack.pop_all()
        if not prepared.is_checked:
            database._tasks.start(database._check())
        return database

    @contextmanager
    def waiting_for_locks(self) -> Iterator[None]:
        """For the start, when nobody is waiting for an answer."""
        self._waits_for_locks = True
        try:
            yield
        finally:
            self._waits_for_locks = False

    async def read(
        self,
        query: Callable[Concatenate[sqlite3.Connection, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        return await self._snapshot(self._reader, lambda db: query(db, *args, **kwargs))

    async def report(
        self,
        query: Callable[Concatenate[sqlite3.Connection, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """A read that may be slow, and so must not stand in front of a click's."""
        return await self._snapshot(self._reporter, lambda db: query(db, *args, **kwargs))

    async def write(
        self,
        change: Callable[Concatenate[sqlite3.Connection, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """All or nothing, and on disk when this returns. Writes that wait share one sync."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.append((lambda db: change(db, *args, **kwargs), done))
        if not self._writing:
            self._writing = True
            self._tasks.start(self._drain())
        return await done

    def write_with_next(self, key: object, change: Work) -> None:
        """For a note whose loss costs only repeated work. A later one of a key replaces it.

        It goes in front of the writes that it shares a sync with.
        """
        self._riders[key] = change

    async def maintain(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """For work that cannot be in a transaction, such as a checkpoint. Writes wait for it."""
        return await self._watched(lambda db: (work(db), None))

    async def close(self) -> None:
        self._is_closing = True
        if self._riders:
            with suppress(StorageError):
                await self.write(lambda db: None)
        await self._tasks.finish()
        with suppress(StorageError):
            await self.maintain(lambda db: None)
        # The last to close moves the log into the file, if it may write. A failed one must not.
        connections = [self._reporter, self._reader, self._writer]
        for connection in reversed(connections) if self.failure else connections:
            await connection.close()
        self._watch.close()

    async def _drain(self) -> None:
        try:
            while self._queue:
                batch, self._queue = self._queue, []
                riders, self._riders = self._riders, {}
                changes = [change for change, _ in batch]
                results = await self._commit(
                    partial(_commit, riders=riders.values(), changes=changes)
                )
                if isinstance(results, StorageError):
                    results = [results] * len(batch)
                for (_, done), result in zip(batch, results, strict=True):
                    if not done.cancelled():
                        failed = isinstance(result, Exception)
                        (done.set_exception if failed else done.set_result)(result)
        finally:
            self._writing = False

    async def _commit(
        self, commit: Callable[..., tuple[list[Any], int]]
    ) -> list[Any] | StorageError:
        while True:
            try:
                return await self._watched(commit)
            except StorageError as error:
                if not (isinstance(error, LockedError) and self._waits_for_locks):
                    return error

    async def _watched(self, work: Callable[[sqlite3.Connection], tuple[T, int | None]]) -> T:
        """`work` gives its result, and the number of its commit if that is counted."""

        def watched(db: sqlite3.Connection) -> T:
            try:
                self._watch.before_commit()
                result, commits = work(db)
                self._watch.after_commit(commits)
            except FileGoneError as error:
                raise UnusableError(f"{error}. {_rescue(db, self.path)}") from None
            return result

        if self.failure:
            raise self.failure
        try:
            return await _on_thread(self._writer, watched)
        except (sqlite3.Error, ValueError, OSError) as error:
            raise self._noted(explained(error, self.path, "a write")) from error
        except UnusableError as error:
            raise self._noted(error) from None

    async def _snapshot(self, connection: aiosqlite.Connection, query: Callable[..., T]) -> T:
        def read(db: sqlite3.Connection) -> T:
            db.execute("BEGIN")
            try:
                return query(db)
            finally:
                db.rollback()

        try:
            return await _on_thread(connection, read)
        except sqlite3.DatabaseError as error:
            if not _is_the_databases_fault(error):
                raise
            raise self._noted(explained(error, self.path, "a read")) from error

    async def _check(self) -> None:
        try:
            await asyncio.to_thread(checks.is_found_sound, self.path, lambda: self._is_closing)
        except StorageError as error:
            self._noted(error)

    def _noted(self, error: StorageError) -> StorageError:
        if isinstance(error, UnusableError) and self.failure is None:
            self.failure = error
            self.on_failure()
        return error


async def _on_thread(connection: aiosqlite.Connection, work: Callable[..., T]) -> T:
    # aiosqlite's public calls cross threads once a statement; this crosses once a transaction.
    result: T = await connection._execute(work, connection._conn)  # type: ignore[no-untyped-call]
    return result


def _rescue(db: sqlite3.Connection, path: Path) -> str:
    """The connection may hold the only copy that is left. Returns the remedy."""
    target = copies.new_name(path, "rescued")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        copies.snapshot(db, target)
    except (sqlite3.Error, OSError):
        return "Put it back, or use `hobbit-bot restore FILE` with a backup."
    return f"Every game is saved in a copy: go on with `hobbit-bot restore {target}`."


def _is_the_databases_fault(error: Exception) -> bool:
    """A full disk or a lock is an OperationalError, and a damaged file a bare DatabaseError."""
    return type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError)


def _commit(
    db: sqlite3.Connection, riders: Iterable[Work], changes: list[Work]
) -> tuple[list[Any], int]:
    db.execute("BEGIN IMMEDIATE")
    try:
        _attempt(db, lambda db: [rider(db) for rider in riders])
        results = [_attempt(db, change) for change in changes]
        ((commits,),) = db.execute("UPDATE lineage SET commits = commits + 1 RETURNING commits")
        db.commit()
    finally:
        db.rollback()
    return results, commits


def _attempt(db: sqlite3.Connection, change: Work) -> Any:
    """One change's fault is its own. A fault of the database fails them all."""
    db.execute("SAVEPOINT change")
    try:
        result = change(db)
    except Exception as error:
        if _is_the_databases_fault(error):
            raise
        db.execute("ROLLBACK TO change")
        broke_a_rule = isinstance(error, sqlite3.IntegrityError)
        result = ConflictError(f"The database refused a write: {error}.") if broke_a_rule else error
    db.execute("RELEASE change")
    return result
