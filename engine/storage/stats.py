"""One player's record in one server."""

from collections import Counter
from sqlite3 import Connection
from typing import NamedTuple

from engine.model.ratings import Rating
from engine.storage import standings

_COUNTED = "FROM finishes WHERE player = ? AND game = ? AND (place IS NOT NULL OR forfeit)"
# A void game has no places, but whoever forfeited it lost to whoever stayed.
_ORDER = "({0}.forfeit, coalesce({0}.place, 0))"
_OWN, _OTHER = _ORDER.format("own"), _ORDER.format("other")


class Meetings(NamedTuple):
    """How often the player finished ahead of someone, behind them, and level with them."""

    ahead: int
    behind: int
    level: int


class Career(NamedTuple):
    game_id: str
    rating: Rating
    wins: int
    games: int
    against_ai: dict[str, tuple[int, int]]  # wins and games, by level
    best_score: int | None
    streak: int
    longest_streak: int
    meetings: Meetings  # with the caller


def careers(db: Connection, guild: int, user: int, caller: int) -> list[Career]:
    query = "SELECT user, id FROM players WHERE guild = ? AND user IN (?, ?)"
    players = dict(db.execute(query, (guild, user, caller)))
    rows = db.execute(
        "SELECT game FROM standings WHERE player = ? AND period = ? AND games > 0"
        " ORDER BY games DESC, game",
        (players.get(user), standings.ALL_TIME),
    ).fetchall()
    other = None if caller == user else players.get(caller)
    return [_career(db, players[user], game_id, other) for (game_id,) in rows]


def _career(db: Connection, player: int, game_id: str, other: int | None) -> Career:
    # As two strings: a row for each of thousands of games would keep taking the GIL from clicks.
    outcomes, tables, best = db.execute(
        "SELECT group_concat(won, ''), group_concat(won || ai_levels), max(score)"
        f" FROM (SELECT won, ai_levels, score {_COUNTED} ORDER BY sequence)",
        (player, game_id),
    ).fetchone()
    against_ai: dict[str, tuple[int, int]] = {}
    for kind, times in Counter(tables.split(",")).items():
        for level in kind[1:].split():
            wins, games = against_ai.get(level, (0, 0))
            against_ai[level] = wins + times * int(kind[0]), games + times
    streaks = [len(run) for run in outcomes.split("0")]
    return Career(
        game_id,
        standings.rating_of(db, player, game_id),
        sum(streaks),
        len(outcomes),
        against_ai,
        best,
        streaks[-1],
        max(streaks),
        _meetings(db, player, game_id, other),
    )


def _meetings(db: Connection, player: int, game_id: str, other: int | None) -> Meetings:
    row = db.execute(
        f"SELECT count(*) FILTER (WHERE {_OWN} < {_OTHER}),"
        f" count(*) FILTER (WHERE {_OWN} > {_OTHER}),"
        f" count(*) FILTER (WHERE {_OWN} = {_OTHER} AND own.place IS NOT NULL)"
        " FROM finishes AS other CROSS JOIN finishes AS own USING (game, sequence)"
        " WHERE own.player = ? AND other.player = ? AND other.game = ?",
        (player, other, game_id),
    ).fetchone()
    return Meetings(*row)
