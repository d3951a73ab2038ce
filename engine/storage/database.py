"""The connections: one that writes, one that reads for clicks, and one that reads for reports."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import aiosqlite
from aiosqlite import Connection

from engine.storage import checks, copies, opening
from engine.storage.application import Claim
from engine.storage.errors import (
    ConflictError,
    LockedError,
    StorageError,
    UnusableError,
    explained,
)
from engine.storage.rows import fetch_one
from engine.storage.watch import FileGoneError, FileWatch
from engine.tasks import Tasks

P = ParamSpec("P")
T = TypeVar("T")
Change = Callable[[Connection], Awaitable[Any]]

BUSY_TIMEOUT = 2.0
WRITES_A_COMMIT = 100

log = logging.getLogger(__name__)


class Database:
    """Runs storage functions, each in a transaction and with the connection to itself.

    Once it has failed for good it refuses every write, and `on_failure` is called.
    """

    def __init__(self, path: Path, watch: FileWatch, *connections: Connection) -> None:
        self.path = path
        self.failure: UnusableError | None = None
        self.on_failure: Callable[[], object] = lambda: None
        self._watch = watch
        self._writer, self._reader, self._reporter = connections
        self._locks = {connection: asyncio.Lock() for connection in connections}
        self._queue: list[tuple[Change, asyncio.Future[Any]]] = []
        self._notes: dict[object, Change] = {}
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
        query: Callable[Concatenate[Connection, P], Awaitable[T]],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """It sees one moment of the database, and waits for no write."""
        return await self._read(self._reader, lambda db: query(db, *args, **kwargs))

    async def report(
        self,
        query: Callable[Concatenate[Connection, P], Awaitable[T]],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """A read that may be slow, and so must not stand in front of a click's."""
        return await self._read(self._reporter, lambda db: query(db, *args, **kwargs))

    async def write(
        self,
        change: Callable[Concatenate[Connection, P], Awaitable[T]],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """All or nothing, in order of arrival, and on disk when this returns.

        Writes that wait share one sync. Cancelling the caller does not cut the change short.
        """
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.append((lambda db: change(db, *args, **kwargs), done))
        if not self._writing:
            self._writing = True
            self._tasks.start(self._drain())
        return await done

    def write_with_next(self, key: object, change: Change) -> None:
        """For a note whose loss costs only repeated work. A later one of a key replaces it.

        It goes in front of the writes that it shares a sync with.
        """
        self._notes[key] = change

    async def maintain(self, work: Callable[[Connection], Awaitable[T]]) -> T:
        """For work that cannot be in a transaction, such as a checkpoint. Writes wait for it."""

        async def uncounted(db: Connection) -> tuple[T, None]:
            return await work(db), None

        return await asyncio.shield(self._tasks.run(self._watched(uncounted)))

    async def close(self) -> None:
        """Finishes the reads and writes that are waiting, and stores the notes."""
        self._is_closing = True
        if self._notes:
            with suppress(StorageError):
                await self.write(_nothing)
        await self._tasks.finish()
        with suppress(StorageError):
            await self.maintain(_nothing)  # for the watch's last look
        # The last to close moves the log into the file, if it may write. A failed one must not.
        connections = [self._reporter, self._reader, self._writer]
        for connection in reversed(connections) if self.failure else connections:
            async with self._locks[connection]:
                await connection.close()
        self._watch.close()

    async def _drain(self) -> None:
        try:
            while self._queue:
                batch, self._queue = self._queue[:WRITES_A_COMMIT], self._queue[WRITES_A_COMMIT:]
                notes, self._notes = self._notes, {}
                results = await self._write_batch(notes.values(), [change for change, _ in batch])
                for (_, done), result in zip(batch, results, strict=True):
                    if not done.cancelled():
                        failed = isinstance(result, Exception)
                        (done.set_exception if failed else done.set_result)(result)
        finally:
            self._writing = False

    async def _write_batch(self, notes: Collection[Change], changes: list[Change]) -> list[Any]:
        """Each change's result, or its error."""
        while True:
            try:
                return await self._watched(lambda db: _commit(db, notes, changes))
            except StorageError as error:
                if not (isinstance(error, LockedError) and self._waits_for_locks):
                    return [error] * len(changes)

    async def _watched(self, work: Callable[[Connection], Awaitable[tuple[T, int | None]]]) -> T:
        """`work` gives its result, and the number of its commit if that is counted."""
        async with self._locks[self._writer]:
            if self.failure:
                raise self.failure
            try:
                await asyncio.to_thread(self._watch.before_commit)
                result, commits = await work(self._writer)
                await asyncio.to_thread(self._watch.after_commit, commits)
            except FileGoneError as error:
                remedy = await _rescue(self._writer, self.path)
                raise self._noted(UnusableError(f"{error}. {remedy}")) from None
            except UnusableError as error:
                raise self._noted(error) from None
            except (sqlite3.Error, ValueError, OSError) as error:
                raise self._noted(explained(error, self.path, "a write")) from error
            return result

    async def _read(self, db: Connection, query: Callable[[Connection], Awaitable[T]]) -> T:
        try:
            async with self._locks[db]:
                try:
                    await db.execute("BEGIN")
                    return await query(db)
                finally:
                    await db.rollback()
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


async def _nothing(db: Connection) -> None:
    pass


async def _rescue(db: Connection, path: Path) -> str:
    """The connection may hold the only copy that is left. Returns the remedy."""
    target = copies.new_name(path, "rescued")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with copies.whole_or_absent(target) as copy:
            await db.execute("VACUUM INTO ?", (str(copy),))
    except (sqlite3.Error, OSError):
        return "Put it back, or use `hobbit-bot restore FILE` with a backup."
    return f"Every game is saved in a copy: go on with `hobbit-bot restore {target}`."


def _is_the_databases_fault(error: Exception) -> bool:
    """A full disk or a lock is an OperationalError, and a damaged file a bare DatabaseError."""
    return type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError)


async def _commit(
    db: Connection, notes: Collection[Change], changes: list[Change]
) -> tuple[list[Any], int]:
    async def write_notes(db: Connection) -> None:
        for note in notes:
            await note(db)

    try:
        await db.execute("BEGIN IMMEDIATE")
        if notes:
            await _attempt(db, write_notes)
        results = [await _attempt(db, change) for change in changes]
        (commits,) = await fetch_one(
            db, "UPDATE lineage SET commits = commits + 1 RETURNING commits"
        )
        await db.commit()
    except BaseException:
        await db.rollback()
        raise
    return results, commits


async def _attempt(db: Connection, change: Change) -> Any:
    """One change's fault is its own. A fault of the database fails them all."""
    await db.execute("SAVEPOINT change")  # the commit releases it, which saves a trip
    try:
        return await change(db)
    except Exception as error:
        if _is_the_databases_fault(error):
            raise
        await db.execute("ROLLBACK TO change")
        broke_a_rule = isinstance(error, sqlite3.IntegrityError)
        return ConflictError(f"The database refused a write: {error}.") if broke_a_rule else error
