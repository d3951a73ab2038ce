"""Who began rated games together, and when: what the daily cap counts."""

from collections import defaultdict

from aiosqlite import Connection

from engine.model.daily_cap import Pairing
from engine.model.schedule import DAY
from engine.model.table import Table
from engine.storage.rows import fetch_all, fetch_one


async def pairings(db: Connection, table: Table, wall_time: float) -> list[Pairing]:
    """Each of the table's people with each of the others, over the day before `wall_time`."""
    players = {seat.player for seat in table.seats if seat.player}
    found = []
    for player in players if len(players) > 1 else ():
        games, forgotten = await _recent_games(db, player, wall_time)
        for opponent in players - {player}:
            aliases = [games[other] for other in forgotten if await _may_be(db, opponent, other)]
            found.append(Pairing(games[opponent], set().union(*aliases)))
    return found


async def count(db: Connection, table: Table) -> None:
    """Count a game that has just begun, if it is rated."""
    if not table.unrated:
        await db.executemany(
            "INSERT INTO rated_starts VALUES (?, ?, ?)",
            [(table.id, seat.player, table.began_wall_time) for seat in table.seats if seat.player],
        )


async def give_back(db: Connection, table: Table) -> None:
    await db.execute("DELETE FROM rated_starts WHERE table_id = ?", (table.id,))


async def _recent_games(
    db: Connection, player: int, wall_time: float
) -> tuple[defaultdict[int, set[str]], set[int]]:
    """The player's rated tables by opponent, and which of those opponents are forgotten."""
    rows = await fetch_all(
        db,
        "SELECT table_id, other.player, user IS NULL FROM rated_starts AS own"
        " JOIN rated_starts AS other USING (table_id) JOIN players ON id = other.player"
        " WHERE own.player = ? AND own.began_at > ? AND other.player != own.player",
        (player, wall_time - DAY),
    )
    games = defaultdict(set)
    for table_id, other, _ in rows:
        games[other].add(table_id)
    return games, {other for _, other, is_forgotten in rows if is_forgotten}


async def _may_be(db: Connection, player: int, forgotten: int) -> bool:
    """Not if the player was already playing here when the forgotten one began their last game."""
    query = (
        "SELECT 1 FROM seats JOIN tables ON id = table_id WHERE player = ?"
        " AND json_extract(document, '$.began_wall_time')"
        " <= (SELECT max(began_at) FROM rated_starts WHERE player = ?) LIMIT 1"
    )
    return await fetch_one(db, query, (player, forgotten)) is None
