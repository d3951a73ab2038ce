"""Deleting: a person, a server that the bot has left, and what nobody needs any more.

A function that takes a `limit` removes at most that many rows, so that no click waits for it.
"""

from collections.abc import Collection, Iterable, Sequence

from aiosqlite import Connection

from engine.storage import scrubbing
from engine.storage.daily import deals, lost_days
from engine.storage.rows import fetch_all, fetch_column, fetch_one

# A server of which anything is stored has a row in one of these.
_SERVER_ROOTS = ("tables", "players", "server_settings", "tournaments")
_FORGET_DMS = (
    "DELETE FROM messages WHERE slot IN ('dm:' || :player, 'dm:' || :player || ':end')"
    " AND owner IN (SELECT table_id FROM seats WHERE player = :player)"
)

# What a server has besides its tables and players, each with the columns that tell its rows apart.
_BY_GUILD = {
    "last_options": "channel, game",
    "channels": "guild, id",
    "daily_deals": "guild, day",
    "seasons": "guild, month",
    "server_settings": "guild",
    "tournaments": "id",
}
_HAS_NO_SEAT = (
    "NOT EXISTS (SELECT 1 FROM seats WHERE player = players.id)"
    " AND NOT EXISTS (SELECT 1 FROM unseated WHERE player = players.id)"
    " AND NOT EXISTS (SELECT 1 FROM entrants WHERE player = players.id)"
    " AND NOT EXISTS (SELECT 1 FROM invites WHERE guest = players.id OR sender = players.id)"
    " AND NOT EXISTS (SELECT 1 FROM declines WHERE guest = players.id OR sender = players.id)"
    " AND NOT EXISTS (SELECT 1 FROM preferences WHERE user = players.user)"
)
_IS_UNUSED = "NOT EXISTS (SELECT 1 FROM tables WHERE edition = hash)"


async def erase(db: Connection, user: int, guild: int | None) -> set[int]:
    """In one server, or with None in all. Returns the players that the user was."""
    await deals.keep_tries_spent(db, user, guild)
    rows = await fetch_all(
        db,
        "UPDATE players SET user = NULL, name = NULL, has_left = 0, told_of_lessons = 0"
        " WHERE user = ? AND guild = coalesce(?, guild) RETURNING id",
        (user, guild),
    )
    await db.executemany(_FORGET_DMS, [{"player": player} for (player,) in rows])
    await _drop_preferences_of_strangers(db, [user])
    await scrubbing.note_erasure(db)
    return {player for (player,) in rows}


async def _drop_preferences_of_strangers(db: Connection, users: Iterable[int]) -> None:
    """Preferences last only as long as some server knows their owner."""
    await db.executemany(
        "DELETE FROM preferences WHERE user = ?"
        " AND NOT EXISTS (SELECT 1 FROM players WHERE user = preferences.user)",
        zip(users),
    )


async def guilds(db: Connection) -> list[int]:
    """Every server of which anything is stored."""
    return await fetch_column(db, guilds_query(_SERVER_ROOTS))


def guilds_query(existing: Collection[str]) -> str:
    """For a database with these SQL tables, since a restore may meet an older schema."""
    return " UNION ".join(f"SELECT guild FROM {it}" for it in _SERVER_ROOTS if it in existing)


async def departures(db: Connection) -> dict[int, float]:
    """The servers that the bot was removed from, and when in wall time."""
    return dict(await fetch_all(db, "SELECT guild, since FROM departures"))


async def has_departed(db: Connection, guild: int) -> bool:
    """Whether the bot is noted as removed from the server."""
    return await _has_left(db, guild, float("inf"))


async def held_tables(db: Connection, guild: int) -> list[str]:
    """Those that wait for the bot's return, open or not. A document leaves out what is None."""
    query = "SELECT id FROM tables WHERE guild = ? AND instr(document, '\"bot_removed_at\"')"
    return await fetch_column(db, query, (guild,))


async def note_departure(db: Connection, guild: int, now: float) -> float:
    """The bot was removed from the server. Returns since when, for an earlier note stands."""
    await db.execute("INSERT OR IGNORE INTO departures VALUES (?, ?)", (guild, now))
    (since,) = await fetch_one(db, "SELECT since FROM departures WHERE guild = ?", (guild,))
    return float(since)


async def cancel_departure(db: Connection, guild: int) -> None:
    await db.execute("DELETE FROM departures WHERE guild = ?", (guild,))


async def purge_tables(db: Connection, guild: int, left_by: float, limit: int) -> list[str]:
    """Only if the bot had left the server by that time. Returns the tables that it deleted."""
    if not await _has_left(db, guild, left_by):
        return []
    return await _delete_tables(db, "guild = ?", guild, limit)


async def purge_the_rest(db: Connection, guild: int, left_by: float, limit: int) -> bool:
    """Once its tables are gone. Says whether more is left. The departure itself goes last."""
    if not await _has_left(db, guild, left_by):
        return False
    for name, key in _BY_GUILD.items():
        some = f"SELECT {key} FROM {name} WHERE guild = ? LIMIT ?"
        deleted = await db.execute(f"DELETE FROM {name} WHERE ({key}) IN ({some})", (guild, limit))
        if deleted.rowcount:
            return True
    users = await fetch_all(
        db,
        "DELETE FROM players WHERE id IN (SELECT id FROM players WHERE guild = ? LIMIT ?)"
        " RETURNING user",
        (guild, limit),
    )
    await _drop_preferences_of_strangers(db, [user for (user,) in users])
    await scrubbing.note_erasure(db)
    if not users:
        await cancel_departure(db, guild)
        # The first release kept some that belong to no server, and those go with the last one.
        await db.execute("DELETE FROM preferences WHERE NOT EXISTS (SELECT 1 FROM players)")
        await lost_days.drop_if_unneeded(db)
    return bool(users)


async def has_old_lobbies(db: Connection, closed_by: float) -> bool:
    query = "SELECT 1 FROM tables WHERE edition IS NULL AND ended_at <= ?"
    return await fetch_one(db, query, (closed_by,)) is not None


async def delete_old_lobbies(db: Connection, closed_by: float, limit: int) -> list[str]:
    """Those that closed without a game. Returns the tables that it deleted."""
    return await _delete_tables(db, "edition IS NULL AND ended_at <= ?", closed_by, limit)


async def seatless_players(db: Connection) -> list[int]:
    """Those whom no table names, and who have no preferences."""
    return await fetch_column(db, f"SELECT id FROM players WHERE {_HAS_NO_SEAT}")


async def delete_if_seatless(db: Connection, players: Sequence[int]) -> None:
    await db.executemany(f"DELETE FROM players WHERE id = ? AND {_HAS_NO_SEAT}", zip(players))
    await scrubbing.note_erasure(db)


async def unused_editions(db: Connection) -> list[str]:
    return await fetch_column(db, f"SELECT hash FROM editions WHERE {_IS_UNUSED}")


async def delete_if_unused(db: Connection, edition: str) -> None:
    await db.execute(f"DELETE FROM editions WHERE hash = ? AND {_IS_UNUSED}", (edition,))


async def _has_left(db: Connection, guild: int, by: float) -> bool:
    query = "SELECT 1 FROM departures WHERE guild = ? AND since <= ?"
    return await fetch_one(db, query, (guild, by)) is not None


async def _delete_tables(db: Connection, condition: str, value: float, limit: int) -> list[str]:
    """Their seats, moves and messages go with them."""
    some = f"SELECT id FROM tables WHERE {condition} LIMIT ?"
    return await fetch_column(
        db, f"DELETE FROM tables WHERE id IN ({some}) RETURNING id", (value, limit)
    )
