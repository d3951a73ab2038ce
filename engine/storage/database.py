"""The connections: one that writes, one that reads for clicks, and one that reads for reports."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import aiosqlite

from engine.storage import schema
from engine.storage.errors import ConflictError, StorageError
from engine.tasks import Tasks

P = ParamSpec("P")
T = TypeVar("T")
Work = Callable[[sqlite3.Connection], Any]

BUSY_TIMEOUT = 2.0


class Database:
    def __init__(self, *connections: aiosqlite.Connection) -> None:
        self._writer, self._reader, self._reporter = connections
        self._queue: list[tuple[Work, asyncio.Future[Any]]] = []
        self._riders: dict[object, Work] = {}
        self._writing = False
        self._tasks = Tasks()

    @classmethod
    async def open(cls, path: Path) -> "Database":
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # it holds hands and seeds
            version = schema.version_of(path)
            async with AsyncExitStack() as stack:
                connect = partial(
                    aiosqlite.connect, path, isolation_level=None, timeout=BUSY_TIMEOUT
                )
                connections = [await stack.enter_async_context(connect()) for _ in range(3)]
                await _on_thread(connections[0], partial(_prepare, version=version))
                stack.pop_all()
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", error)
            raise StorageError(f"The database {path} cannot be opened: {cause}.") from error
        return cls(*connections)

    async def read(
        self,
        query: Callable[Concatenate[sqlite3.Connection, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        return await _snapshot(self._reader, lambda db: query(db, *args, **kwargs))

    async def report(
        self,
        query: Callable[Concatenate[sqlite3.Connection, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """A read that may be slow, and so must not stand in front of a click's."""
        return await _snapshot(self._reporter, lambda db: query(db, *args, **kwargs))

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

    async def close(self) -> None:
        if self._riders:
            with suppress(StorageError):
                await self.write(lambda db: None)
        await self._tasks.finish()
        for connection in (self._reporter, self._reader, self._writer):
            await connection.close()

    async def _drain(self) -> None:
        try:
            while self._queue:
                batch, self._queue = self._queue, []
                riders, self._riders = self._riders, {}
                changes = [change for change, _ in batch]
                commit = partial(_commit, riders=riders.values(), changes=changes)
                try:
                    results = await _on_thread(self._writer, commit)
                except (sqlite3.Error, ValueError) as error:
                    results = [StorageError(f"The database refused a write: {error}.")] * len(batch)
                for (_, done), result in zip(batch, results, strict=True):
                    if not done.cancelled():
                        failed = isinstance(result, Exception)
                        (done.set_exception if failed else done.set_result)(result)
        finally:
            self._writing = False


async def _on_thread(connection: aiosqlite.Connection, work: Callable[..., T]) -> T:
    # aiosqlite's public calls cross threads once a statement; this crosses once a transaction.
    result: T = await connection._execute(work, connection._conn)  # type: ignore[no-untyped-call]
    return result


async def _snapshot(connection: aiosqlite.Connection, query: Callable[..., T]) -> T:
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
        raise StorageError(f"The database refused a read: {error}.") from error


def _is_the_databases_fault(error: Exception) -> bool:
    """A full disk or a lock is an OperationalError, and a damaged file a bare DatabaseError."""
    return type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError)


def _prepare(db: sqlite3.Connection, version: int) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        db.execute(f"PRAGMA {pragma}")
    schema.migrate(db, version)


def _commit(db: sqlite3.Connection, riders: Iterable[Work], changes: list[Work]) -> list[Any]:
    db.execute("BEGIN IMMEDIATE")
    try:
        _attempt(db, lambda db: [rider(db) for rider in riders])
        results = [_attempt(db, change) for change in changes]
        db.commit()
    finally:
        db.rollback()
    return results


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
