"""The points of a season, which are kept in its month's standings."""

from collections import defaultdict

from aiosqlite import Connection

from engine.model import seasons
from engine.model.ratings import Finish
from engine.model.table import Table
from engine.storage.rows import fetch_all


async def tally(db: Connection, table: Table, month: str, games: int) -> bool:
    """Add a stored result, or with -1 take it out again. Says whether it counts for a season."""
    rows = await fetch_all(
        db,
        "SELECT player, place, forfeit, rival_forgotten, has_moved"
        " FROM results JOIN finishes USING (sequence) WHERE table_id = ? AND rated",
        (table.id,),
    )
    if not (leads := seasons.leads([Finish(*row) for row in rows])):
        return False
    await db.executemany(
        "INSERT INTO leads (game, month, player, rival, lead) VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET lead = lead + excluded.lead",
        [(table.game_id, month, *pair, games * lead) for pair, lead in leads.items()],
    )
    await _add_up(db, table.game_id, month, {player for player, _ in leads})
    return True


async def _add_up(db: Connection, game_id: str, month: str, players: set[int]) -> None:
    marks = ", ".join("?" * len(players))
    query = f"SELECT player, lead FROM leads WHERE game = ? AND month = ? AND player IN ({marks})"
    leads = defaultdict(list)
    for player, lead in await fetch_all(db, query, (game_id, month, *players)):
        leads[player].append(lead)
    await db.executemany(
        "UPDATE standings SET points = ? WHERE player = ? AND game = ? AND period = ?",
        [(seasons.points(leads[player]), player, game_id, month) for player in players],
    )
