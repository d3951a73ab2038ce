"""One player's record in one server."""

from collections import Counter
from typing import NamedTuple

from aiosqlite import Connection

from engine.model.ratings import Rating
from engine.storage.rankings import standings
from engine.storage.rows import fetch_all, fetch_one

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
    """A player's record at one game."""

    game_id: str
    rating: Rating
    wins: int
    games: int
    against_ai: dict[str, tuple[int, int]]  # wins and games, by level
    best_score: int | None
    streak: int
    longest_streak: int
    meetings: Meetings  # with the caller


async def careers(db: Connection, guild: int, user: int, caller: int) -> list[Career]:
    """One for each game that the user has finished here, the most played first."""
    query = "SELECT user, id FROM players WHERE guild = ? AND user IN (?, ?)"
    players = dict(await fetch_all(db, query, (guild, user, caller)))
    rows = await fetch_all(
        db,
        "SELECT game FROM standings WHERE player = ? AND period = ? AND games > 0"
        " ORDER BY games DESC, game",
        (players.get(user), standings.ALL_TIME),
    )
    other = None if caller == user else players.get(caller)
    return [await _career(db, players[user], game_id, other) for (game_id,) in rows]


async def _career(db: Connection, player: int, game_id: str, other: int | None) -> Career:
    # As two strings: a row for each of thousands of games would keep taking the GIL from clicks.
    outcomes, tables, best = await fetch_one(
        db,
        "SELECT group_concat(won, ''), group_concat(won || ai_levels), max(score)"
        f" FROM (SELECT won, ai_levels, score {_COUNTED} ORDER BY sequence)",
        (player, game_id),
    )
    against_ai: dict[str, tuple[int, int]] = {}
    for kind, times in Counter(tables.split(",")).items():
        for level in kind[1:].split():
            wins, games = against_ai.get(level, (0, 0))
            against_ai[level] = wins + times * int(kind[0]), games + times
    streaks = [len(run) for run in outcomes.split("0")]
    return Career(
        game_id,
        await standings.rating_of(db, player, game_id),
        sum(streaks),
        len(outcomes),
        against_ai,
        best,
        streaks[-1],
        max(streaks),
        await _meetings(db, player, game_id, other),
    )


async def _meetings(db: Connection, player: int, game_id: str, other: int | None) -> Meetings:
    row = await fetch_one(
        db,
        f"SELECT count(*) FILTER (WHERE {_OWN} < {_OTHER}),"
        f" count(*) FILTER (WHERE {_OWN} > {_OTHER}),"
        f" count(*) FILTER (WHERE {_OWN} = {_OTHER} AND own.place IS NOT NULL)"
        " FROM finishes AS other CROSS JOIN finishes AS own USING (game, sequence)"
        " WHERE own.player = ? AND other.player = ? AND other.game = ?",
        (player, other, game_id),
    )
    return Meetings(*row)
