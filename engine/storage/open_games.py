"""A server's public tables that are not over, as far as one member can see them."""

from aiosqlite import Connection

from engine.storage.history import IN_A_SEEN_CHANNEL, IS_THEIR_OWN, Visibility
from engine.storage.rows import fetch_all, fetch_one

# Discord does not say who is in a private thread, but whoever sat down there was.
_IN_THEIR_PRIVATE_THREAD = f"""{IS_THEIR_OWN} AND tables.channel IN (
    SELECT id FROM channels WHERE guild = :guild AND kind = 'private_thread'
    AND parent IN (SELECT value FROM json_each(:seen))
)"""


async def own_and_lobbies(db: Connection, visibility: Visibility) -> dict[str, int]:
    """Their tables and all lobbies, the oldest first, each with its board's message or 0."""
    rows = await fetch_all(
        db,
        "SELECT tables.id, coalesce(message, 0) FROM tables"
        " LEFT JOIN messages ON owner = tables.id AND slot = 'board'"
        " WHERE tables.guild = :guild AND ended_at IS NULL AND is_public"
        f" AND (edition IS NULL OR {IS_THEIR_OWN})"
        f" AND ({IN_A_SEEN_CHANNEL} OR {_IN_THEIR_PRIVATE_THREAD}) ORDER BY tables.rowid",
        visibility._replace(sees_deleted=False).parameters(),
    )
    return dict(rows)


async def player_of(db: Connection, guild: int, user: int) -> int | None:
    row = await fetch_one(db, "SELECT id FROM players WHERE guild = ? AND user = ?", (guild, user))
    return row[0] if row else None
