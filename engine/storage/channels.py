"""The channels and threads that games were played in."""

from sqlite3 import Connection
from typing import Literal, NamedTuple

Kind = Literal["channel", "public_thread", "private_thread"]


class Channel(NamedTuple):
    guild: int
    id: int
    kind: Kind = "channel"
    parent: int | None = None  # of a thread


def save(db: Connection, *found: Channel) -> None:
    db.executemany("REPLACE INTO channels VALUES (?, ?, ?, ?)", found)


def unknown(db: Connection, guild: int) -> list[int]:
    """Those of games from before channels were stored, the newest first."""
    query = "SELECT id FROM channels WHERE guild = ? AND kind = 'unknown' ORDER BY id DESC"
    return [channel for (channel,) in db.execute(query, (guild,))]
