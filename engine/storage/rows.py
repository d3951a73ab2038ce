"""A query's rows. Each call is one trip to the connection's thread, and leaves no cursor open."""

from collections.abc import Iterable
from typing import Any

from aiosqlite import Connection


async def fetch_all(db: Connection, query: str, parameters: Iterable[Any] = ()) -> list[Any]:
    return list(await db.execute_fetchall(query, parameters))


async def fetch_one(db: Connection, query: str, parameters: Iterable[Any] = ()) -> Any:
    """The only row, or None. A query that could match many needs a LIMIT."""
    return next(iter(await db.execute_fetchall(query, parameters)), None)


async def fetch_column(db: Connection, query: str, parameters: Iterable[Any] = ()) -> list[Any]:
    """The values of a query that has one column."""
    return [value for (value,) in await db.execute_fetchall(query, parameters)]
