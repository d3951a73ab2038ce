"""Counting a finished game towards ratings and standings, and taking it out again."""

from aiosqlite import Connection

from engine.model.finishes import comparable_score, placings_by_player, reckon
from engine.model.ratings import Finish
from engine.model.seasons import month_of
from engine.model.table import Result, Table
from engine.storage.rankings import cap, season_scores, seasons, standings
from engine.storage.rows import fetch_one


async def record(db: Connection, table: Table) -> Result:
    """Count a table that has just ended. Returns its result, with each change of rating."""
    players = placings_by_player(table)
    before = {player: await standings.rating_of(db, player, table.game_id) for player in players}
    rivals = {rating.rival for rating in before.values() if rating.rival}
    finishes, after, result = reckon(
        table, before, [r for r in rivals if await _is_forgotten(db, r)]
    )
    if not after:
        await cap.give_back(db, table)
    await _insert(db, table, finishes, is_rated=bool(after))
    await _tally(db, table, 1)
    await standings.save_ratings(db, table.game_id, after)
    return result


async def strike(db: Connection, table: Table) -> None:
    """Wins and games are right at once. Ratings are right after the rebuild that this asks for."""
    await _tally(db, table, -1)
    await cap.give_back(db, table)
    (sequence,) = await fetch_one(
        db,
        "UPDATE results SET awaits_rebuild = rated, rated = 0 WHERE table_id = ?"
        " RETURNING sequence",
        (table.id,),
    )
    await db.execute("DELETE FROM finishes WHERE sequence = ?", (sequence,))


async def _is_forgotten(db: Connection, player: int) -> bool:
    query = "SELECT 1 FROM players WHERE id = ? AND user IS NULL"
    return await fetch_one(db, query, (player,)) is not None


async def _insert(db: Connection, table: Table, finishes: list[Finish], is_rated: bool) -> None:
    (sequence,) = await fetch_one(
        db,
        "INSERT INTO results (table_id, guild, game, rated) VALUES (?, ?, ?, ?) RETURNING sequence",
        (table.id, table.guild, table.game_id, is_rated),
    )
    ai_levels = " ".join(sorted({seat.ai for seat in table.seats if seat.ai}))
    placed = zip(finishes, placings_by_player(table).values(), strict=True)
    await db.executemany(
        "INSERT INTO finishes (player, place, forfeit, rival_forgotten, has_moved, game,"
        " sequence, seat, won, score, ai_levels) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (*finish, table.game_id, sequence, n, it.won, comparable_score(table, it), ai_levels)
            for n, (finish, it) in enumerate(placed)
        ],
    )


async def _tally(db: Connection, table: Table, games: int) -> None:
    """Add a stored result to its people's standings, or with -1 take it out again."""
    assert table.result is not None
    month = month_of(table.result.wall_time)
    for period, condition in ((standings.ALL_TIME, "1"), (month, "rated AND has_moved")):
        await db.execute(
            "INSERT INTO standings (player, game, period, guild, wins, games)"
            " SELECT player, results.game, :period, guild, :games * won, :games"
            " FROM results JOIN finishes USING (sequence)"
            f" WHERE table_id = :table AND (place IS NOT NULL OR forfeit) AND {condition}"
            " ON CONFLICT DO UPDATE"
            " SET wins = wins + excluded.wins, games = games + excluded.games",
            {"period": period, "games": games, "table": table.id},
        )
    if await season_scores.tally(db, table, month, games):
        await seasons.scores_changed(db, seasons.Season(table.guild, month))
