"""Deleting: a person, a server that the bot has left, and what nobody needs any more.

A function that takes a `limit` removes at most that many rows, so that no click waits for it.
"""

from collections.abc import Iterable, Sequence
from sqlite3 import Connection

from engine.storage import scrubbing

# What a server has besides its tables and players, each with the columns that tell its rows apart.
_BY_GUILD = {"last_options": "channel, game", "channels": "guild, id"}
_HAS_NO_SEAT = (
    "NOT EXISTS (SELECT 1 FROM seats WHERE player = players.id)"
    " AND NOT EXISTS (SELECT 1 FROM unseated WHERE player = players.id)"
    " AND NOT EXISTS (SELECT 1 FROM preferences WHERE user = players.user)"
)
_IS_UNUSED = "NOT EXISTS (SELECT 1 FROM tables WHERE edition = hash)"


def erase(db: Connection, user: int, guild: int | None) -> set[int]:
    """In one server, or with None in all. Returns the players that the user was."""
    rows = db.execute(
        "UPDATE players SET user = NULL, name = NULL, has_left = 0"
        " WHERE user = ? AND guild = coalesce(?, guild) RETURNING id",
        (user, guild),
    )
    players = {player for (player,) in rows}
    _forget_dms(db, players)
    _drop_preferences_of_strangers(db, [user])
    scrubbing.note_erasure(db)
    return players


def repeat_erasures(db: Connection, later: Connection, is_sure: bool) -> None:
    """Erase from a backup what a later database has. Either may have any released schema.

    Only if it `is_sure` to be a later state of the same database does a missing row mean anything.
    """
    users = dict(later.execute("SELECT id, user FROM players"))
    guilds_left = set(guilds(later))
    erased = {
        player: user
        for player, user in db.execute("SELECT id, user FROM players WHERE user IS NOT NULL")
        if (users[player] is None if player in users else is_sure)
    }
    db.executemany("UPDATE players SET user = NULL, name = NULL WHERE id = ?", zip(erased))
    _forget_dms(db, erased)
    kept = {user for (user,) in later.execute("SELECT user FROM preferences")}
    ours = {user for (user,) in db.execute("SELECT user FROM preferences")}
    gone = (ours if is_sure else set(erased.values())) - kept
    db.executemany("DELETE FROM preferences WHERE user = ?", zip(gone))
    if is_sure:  # a server that was deleted goes again at the first sweep
        db.executemany("REPLACE INTO departures VALUES (?, 0)", zip(set(guilds(db)) - guilds_left))
    scrubbing.note_erasure(db)


def _forget_dms(db: Connection, players: Iterable[int]) -> None:
    db.executemany(
        "DELETE FROM messages WHERE slot = 'dm:' || :player"
        " AND table_id IN (SELECT table_id FROM seats WHERE player = :player)",
        [{"player": player} for player in players],
    )


def _drop_preferences_of_strangers(db: Connection, users: Iterable[int]) -> None:
    """Preferences last only as long as some server knows their owner."""
    db.executemany(
        "DELETE FROM preferences WHERE user = ?"
        " AND NOT EXISTS (SELECT 1 FROM players WHERE user = preferences.user)",
        zip(users),
    )


def guilds(db: Connection) -> list[int]:
    rows = db.execute("SELECT guild FROM tables UNION SELECT guild FROM players")
    return [guild for (guild,) in rows]


def departures(db: Connection) -> dict[int, float]:
    return dict(db.execute("SELECT guild, since FROM departures"))


def has_departed(db: Connection, guild: int) -> bool:
    return _has_left(db, guild, float("inf"))


def held_tables(db: Connection, guild: int) -> list[str]:
    """Those that wait for the bot's return, open or not. A document leaves out what is None."""
    query = "SELECT id FROM tables WHERE guild = ? AND instr(document, '\"bot_removed_at\"')"
    return [table_id for (table_id,) in db.execute(query, (guild,))]


def note_departure(db: Connection, guild: int, now: float) -> None:
    db.execute("INSERT OR IGNORE INTO departures VALUES (?, ?)", (guild, now))


def cancel_departure(db: Connection, guild: int) -> None:
    db.execute("DELETE FROM departures WHERE guild = ?", (guild,))


def purge_tables(db: Connection, guild: int, left_by: float, limit: int) -> list[str]:
    if not _has_left(db, guild, left_by):
        return []
    return _delete_tables(db, "guild = ?", guild, limit)


def purge_the_rest(db: Connection, guild: int, left_by: float, limit: int) -> bool:
    """Once its tables are gone. Says whether more is left. The departure itself goes last."""
    if not _has_left(db, guild, left_by):
        return False
    for name, key in _BY_GUILD.items():
        some = f"SELECT {key} FROM {name} WHERE guild = ? LIMIT ?"
        if db.execute(f"DELETE FROM {name} WHERE ({key}) IN ({some})", (guild, limit)).rowcount:
            return True
    users = db.execute(
        "DELETE FROM players WHERE id IN (SELECT id FROM players WHERE guild = ? LIMIT ?)"
        " RETURNING user",
        (guild, limit),
    ).fetchall()
    _drop_preferences_of_strangers(db, [user for (user,) in users])
    scrubbing.note_erasure(db)
    if not users:
        cancel_departure(db, guild)
        # The first release kept some that belong to no server, and those go with the last one.
        db.execute("DELETE FROM preferences WHERE NOT EXISTS (SELECT 1 FROM players)")
    return bool(users)


def has_old_lobbies(db: Connection, closed_by: float) -> bool:
    query = "SELECT 1 FROM tables WHERE edition IS NULL AND ended_at <= ?"
    return db.execute(query, (closed_by,)).fetchone() is not None


def delete_old_lobbies(db: Connection, closed_by: float, limit: int) -> list[str]:
    return _delete_tables(db, "edition IS NULL AND ended_at <= ?", closed_by, limit)


def seatless_players(db: Connection) -> list[int]:
    return [player for (player,) in db.execute(f"SELECT id FROM players WHERE {_HAS_NO_SEAT}")]


def delete_if_seatless(db: Connection, players: Sequence[int]) -> None:
    db.executemany(f"DELETE FROM players WHERE id = ? AND {_HAS_NO_SEAT}", zip(players))
    scrubbing.note_erasure(db)


def unused_editions(db: Connection) -> list[str]:
    return [key for (key,) in db.execute(f"SELECT hash FROM editions WHERE {_IS_UNUSED}")]


def delete_if_unused(db: Connection, edition: str) -> None:
    db.execute(f"DELETE FROM editions WHERE hash = ? AND {_IS_UNUSED}", (edition,))


def _has_left(db: Connection, guild: int, by: float) -> bool:
    query = "SELECT 1 FROM departures WHERE guild = ? AND since <= ?"
    return db.execute(query, (guild, by)).fetchone() is not None


def _delete_tables(db: Connection, condition: str, value: float, limit: int) -> list[str]:
    """Their seats, moves and messages go with them."""
    some = f"SELECT id FROM tables WHERE {condition} LIMIT ?"
    rows = db.execute(f"DELETE FROM tables WHERE id IN ({some}) RETURNING id", (value, limit))
    return [table_id for (table_id,) in rows]
