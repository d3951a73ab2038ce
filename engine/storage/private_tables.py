"""Finding and deleting the tables that belong to one person."""

from collections.abc import Iterable

from aiosqlite import Connection

from engine.model.policy import Kind
from engine.storage.rows import fetch_column, fetch_one

_IDLE = "SELECT id FROM tables WHERE private_to IS NOT NULL AND ending = 'expired'"


async def open_of(db: Connection, guild: int, user: int, kind: Kind) -> str | None:
    row = await fetch_one(
        db,
        "SELECT tables.id FROM players JOIN tables ON private_to = players.id"
        " WHERE players.guild = ? AND user = ? AND private_kind = ? AND ending IS NULL",
        (guild, user, kind),
    )
    return str(row[0]) if row else None


async def has_idle(db: Connection) -> bool:
    return await fetch_one(db, _IDLE) is not None


async def delete_idle(db: Connection, limit: int) -> list[str]:
    """Those that have expired. Returns the tables that it deleted."""
    query = f"DELETE FROM tables WHERE id IN ({_IDLE} LIMIT ?) RETURNING id"
    return await fetch_column(db, query, (limit,))


async def all_of(db: Connection, user: int, guild: int | None) -> list[str]:
    """Open or not, in one server, or with None in all."""
    return await fetch_column(
        db,
        "SELECT tables.id FROM players JOIN tables ON private_to = players.id"
        " WHERE user = ? AND players.guild = coalesce(?, players.guild)",
        (user, guild),
    )


async def of_the_forgotten(db: Connection) -> list[str]:
    """Only a restored backup has any."""
    query = "SELECT tables.id FROM players JOIN tables ON private_to = players.id WHERE user ISNULL"
    return await fetch_column(db, query)


async def delete(db: Connection, table_ids: Iterable[str]) -> None:
    await db.executemany("DELETE FROM tables WHERE id = ?", zip(table_ids))
