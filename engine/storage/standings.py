"""A server's leaderboard."""

from sqlite3 import Connection
from typing import NamedTuple


class Standing(NamedTuple):
    name: str
    wins: int
    games: int


def by_wins(db: Connection, guild: int, game_id: str, limit: int) -> list[Standing]:
    rows = db.execute(
        "SELECT name, sum(won) AS wins, count(*) AS games FROM tables"
        " JOIN seats ON table_id = tables.id JOIN players ON players.id = player"
        " WHERE tables.guild = ? AND game = ? AND ending IS NOT NULL AND user IS NOT NULL"
        " AND (place IS NOT NULL OR forfeit IS NOT NULL)"
        " GROUP BY player ORDER BY wins DESC, games, name LIMIT ?",
        (guild, game_id, limit),
    )
    return [Standing(*row) for row in rows]
