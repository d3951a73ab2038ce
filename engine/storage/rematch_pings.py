"""Who is told of a rematch."""

from collections.abc import Sequence

import msgspec
from aiosqlite import Connection

from engine.storage.rows import fetch_column


async def claim(db: Connection, game: str, lobby: str, players: Sequence[int]) -> list[int]:
    """The users among these players who want a ping, if the lobby is the game's first rematch.

    The game keeps an empty slot that names that lobby, so opening another pings nobody again.
    """
    slot = f"rematch:{lobby}"
    query = "SELECT slot FROM messages WHERE owner = ? AND slot GLOB 'rematch:*'"
    if await fetch_column(db, query, (game,)) not in ([], [slot]):
        return []
    await db.execute(
        "INSERT OR IGNORE INTO messages (owner, slot, channel, message, life)"
        " SELECT id, ?, 0, 0, 'refused' FROM owners WHERE id = ?",
        (slot, game),
    )
    return await fetch_column(
        db,
        "SELECT user FROM players LEFT JOIN preferences USING (user)"
        " WHERE id IN (SELECT value FROM json_each(?))"
        " AND user IS NOT NULL AND NOT has_left AND coalesce(pings AND invitations, 1)"
        " ORDER BY user",
        (msgspec.json.encode(players).decode(),),
    )
