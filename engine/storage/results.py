"""Counting a finished game towards ratings and standings, and taking it out again."""

from sqlite3 import Connection

import msgspec
from msgspec.structs import replace

from engine.model.ratings import Finish, Rating, rate
from engine.model.table import Placing, Result, Table
from engine.storage import cap, documents, meta, standings


def record(db: Connection, table: Table) -> Result:
    """The table's result, with each change of rating filled in."""
    result = table.result
    assert result is not None
    people = _people(table)
    before = {player: standings.rating_of(db, player, table.game_id) for player in people}
    movers = {seat.player for seat in table.seats if seat.has_moved}
    finishes = [
        Finish(
            player,
            placing.place,
            forfeit=bool(placing.forfeit),
            rival_forgotten=_is_rival_gone(db, before[player]),
            has_moved=player in movers,
        )
        for player, placing in people.items()
    ]
    after = {} if table.unrated else rate(before, finishes)
    if not after:
        cap.give_back(db, table)
    _insert(db, table, finishes, is_rated=bool(after))
    _tally(db, table, 1)
    standings.save_ratings(db, table.game_id, after)
    placings = tuple(
        replace(placing, rating=(before[seat.player].points, after[seat.player].points))
        if seat.player in after
        else placing
        for seat, placing in zip(table.seats, result.placings, strict=False)
    )
    return replace(result, placings=placings)


def strike(db: Connection, table: Table) -> None:
    """Wins and games are right at once. Ratings are right after the rebuild that this asks for."""
    _tally(db, table, -1)
    cap.give_back(db, table)
    (sequence,) = db.execute(
        "UPDATE results SET awaits_rebuild = rated, rated = 0 WHERE table_id = ?"
        " RETURNING sequence",
        (table.id,),
    ).fetchone()
    db.execute("DELETE FROM finishes WHERE sequence = ?", (sequence,))


def record_backlog(db: Connection) -> None:
    """The games that finished before the database had ratings."""
    if not meta.get(db, "results_to_record"):
        return
    rows = db.execute(
        "SELECT document FROM tables WHERE ending IS NOT NULL"
        " AND id NOT IN (SELECT table_id FROM results) ORDER BY ended_at, rowid"
    ).fetchall()
    for (document,) in rows:
        table = documents.decode(document)
        if table.began_wall_time is not None:
            table.cap = cap.reached(db, table, table.began_wall_time)
            cap.count(db, table)
        table.result = record(db, table)
        document = msgspec.json.encode(table).decode()
        db.execute("UPDATE tables SET document = ? WHERE id = ?", (document, table.id))
    meta.put(db, "results_to_record", 0)


def _people(table: Table) -> dict[int, Placing]:
    """By player, in the order of the seats. A lobby that never began has none."""
    assert table.result is not None
    placed = zip(table.seats, table.result.placings, strict=False)
    return {seat.player: placing for seat, placing in placed if seat.player}


def _is_rival_gone(db: Connection, rating: Rating) -> bool:
    query = "SELECT 1 FROM players WHERE id = ? AND user IS NULL"
    return db.execute(query, (rating.rival,)).fetchone() is not None


def _insert(db: Connection, table: Table, finishes: list[Finish], is_rated: bool) -> None:
    sequence = db.execute(
        "INSERT INTO results (table_id, guild, game, rated) VALUES (?, ?, ?, ?)",
        (table.id, table.guild, table.game_id, is_rated),
    ).lastrowid
    ai_levels = " ".join(sorted({seat.ai for seat in table.seats if seat.ai}))
    for order, (finish, placing) in enumerate(zip(finishes, _people(table).values(), strict=True)):
        # A house edition can make any score easy, so it sets no personal best.
        is_comparable = not placing.forfeit and table.options.edition is None
        score = placing.score[0] if placing.score and is_comparable else None
        db.execute(
            "INSERT INTO finishes (player, place, forfeit, rival_forgotten, has_moved, game,"
            " sequence, seat, won, score, ai_levels) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*finish, table.game_id, sequence, order, placing.won, score, ai_levels),
        )


def _tally(db: Connection, table: Table, games: int) -> None:
    """Add a stored result to its people's standings, or with -1 take it out again."""
    assert table.result is not None
    month = standings.month_of(table.result.wall_time)
    for period, condition in ((standings.ALL_TIME, "1"), (month, "rated AND has_moved")):
        db.execute(
            "INSERT INTO standings (player, game, period, guild, wins, games)"
            " SELECT player, results.game, :period, guild, :games * won, :games"
            " FROM results JOIN finishes USING (sequence)"
            f" WHERE table_id = :table AND (place IS NOT NULL OR forfeit) AND {condition}"
            " ON CONFLICT DO UPDATE"
            " SET wins = wins + excluded.wins, games = games + excluded.games",
            {"period": period, "games": games, "table": table.id},
        )
