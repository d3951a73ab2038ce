"""The daily cap on rated games between two people. It is settled when a game begins."""

from collections import Counter
from sqlite3 import Connection

from engine.ratings import DAILY_CAP
from engine.tables.model import Table
from engine.tables.schedule import DAY


def is_reached(db: Connection, table: Table, wall_time: float) -> bool:
    players = {seat.player for seat in table.seats if seat.player}
    return any(_most_games(db, one, players - {one}, wall_time) >= DAILY_CAP for one in players)


def count(db: Connection, table: Table) -> None:
    if not table.unrated:
        db.executemany(
            "INSERT INTO rated_starts VALUES (?, ?, ?)",
            [(table.id, seat.player, table.began_wall_time) for seat in table.seats if seat.player],
        )


def give_back(db: Connection, table: Table) -> None:
    db.execute("DELETE FROM rated_starts WHERE table_id = ?", (table.id,))


def _most_games(db: Connection, player: int, opponents: set[int], wall_time: float) -> int:
    """With any one of the opponents, each of whom may be someone who was forgotten."""
    rows = db.execute(
        "SELECT table_id, other.player, user IS NULL FROM rated_starts AS own"
        " JOIN rated_starts AS other USING (table_id) JOIN players ON id = other.player"
        " WHERE own.player = ? AND own.began_at > ? AND other.player != own.player",
        (player, wall_time - DAY),
    ).fetchall()
    doubtful = {table_id for table_id, _, is_forgotten in rows if is_forgotten}
    known = Counter(other for table_id, other, _ in rows if table_id not in doubtful)
    return max((len(doubtful) + known[opponent] for opponent in opponents), default=0)
