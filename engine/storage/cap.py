"""The daily cap on rated games between two people. It is settled when a game begins."""

from collections import defaultdict
from sqlite3 import Connection

from engine.model.ratings import DAILY_CAP
from engine.model.schedule import DAY
from engine.model.table import Cap, Table


def reached(db: Connection, table: Table, wall_time: float) -> Cap | None:
    players = {seat.player for seat in table.seats if seat.player}
    found: Cap | None = None
    for player in players:
        games, forgotten = _recent_games(db, player, wall_time)
        for opponent in players - {player}:
            if len(games[opponent]) >= DAILY_CAP:
                return "cap"
            # Otherwise being forgotten, and coming back, would lift the cap.
            aliases = [games[other] for other in forgotten if _may_be(db, opponent, other)]
            if len(games[opponent].union(*aliases)) >= DAILY_CAP:
                found = "doubt"
    return found


def count(db: Connection, table: Table) -> None:
    if not table.unrated:
        db.executemany(
            "INSERT INTO rated_starts VALUES (?, ?, ?)",
            [(table.id, seat.player, table.began_wall_time) for seat in table.seats if seat.player],
        )


def give_back(db: Connection, table: Table) -> None:
    db.execute("DELETE FROM rated_starts WHERE table_id = ?", (table.id,))


def _recent_games(
    db: Connection, player: int, wall_time: float
) -> tuple[defaultdict[int, set[str]], set[int]]:
    """The player's rated tables by opponent, and which of those opponents are forgotten."""
    rows = db.execute(
        "SELECT table_id, other.player, user IS NULL FROM rated_starts AS own"
        " JOIN rated_starts AS other USING (table_id) JOIN players ON id = other.player"
        " WHERE own.player = ? AND own.began_at > ? AND other.player != own.player",
        (player, wall_time - DAY),
    ).fetchall()
    games = defaultdict(set)
    for table_id, other, _ in rows:
        games[other].add(table_id)
    return games, {other for _, other, is_forgotten in rows if is_forgotten}


def _may_be(db: Connection, player: int, forgotten: int) -> bool:
    """Not if the player was already playing here when the forgotten one began their last game."""
    query = (
        "SELECT 1 FROM seats JOIN tables ON id = table_id WHERE player = ?"
        " AND json_extract(document, '$.began_wall_time')"
        " <= (SELECT max(began_at) FROM rated_starts WHERE player = ?)"
    )
    return db.execute(query, (player, forgotten)).fetchone() is None
