"""The channels and threads that games were played in."""

from typing import Literal, NamedTuple

from aiosqlite import Connection

from engine.storage.rows import fetch_column

Kind = Literal["channel", "public_thread", "private_thread"]


class Channel(NamedTuple):
    """As much of a channel or thread as tells who may see its games."""

    guild: int
    id: int
    kind: Kind = "channel"
    parent: int | None = None  # of a thread


async def save(db: Connection, *found: Channel) -> None:
    await db.executemany("REPLACE INTO channels VALUES (?, ?, ?, ?)", found)


async def unknown(db: Connection, guild: int) -> list[int]:
    """Those of games from before channels were stored, the newest first."""
    query = "SELECT id FROM channels WHERE guild = ? AND kind = 'unknown' ORDER BY id DESC"
    return await fetch_column(db, query, (guild,))
