"""A server's leaderboards, and the ratings that order them."""

import sys
from collections.abc import Mapping
from typing import NamedTuple

import msgspec
from aiosqlite import Connection

from engine.model.ratings import NEWCOMER, Rating, Tier
from engine.storage.rows import fetch_all, fetch_one

ALL_TIME = "all"
PAGE_SIZE = 10

_RATING = msgspec.json.Decoder(Rating)
_COLUMNS = "user, name, tier, points, wins, games"
_LISTED = (
    "FROM standings CROSS JOIN players ON id = player WHERE standings.guild = ? AND game = ?"
    " AND period = ? AND games > 0 AND user IS NOT NULL AND NOT has_left"
)
_AHEAD = "count(*) FILTER (WHERE (tier, points, wins, -games) > (?, ?, ?, ?))"


class Ranking(NamedTuple):
    """Which leaderboard. Its period is `ALL_TIME`, or a season's month."""

    guild: int
    game_id: str
    period: str = ALL_TIME


class Standing(NamedTuple):
    """One person's row of a leaderboard."""

    user: int
    name: str
    tier: int
    points: int  # the rating, or in a month the season's
    wins: int
    games: int

    def merit(self, period: str) -> tuple[int, int, int, int]:
        """Equal merit shares a place. In a season, no number of wins breaks a tie on points."""
        if period != ALL_TIME:
            return self.tier, self.points, sys.maxsize, 0
        return self.tier, self.points, self.wins, -self.games


class Page(NamedTuple):
    """One page of a list, and what lies beyond it."""

    number: int  # from 0
    pages: int
    rows: list[tuple[int, Standing]]  # each with its place
    own: tuple[int, Standing] | None


async def page(db: Connection, ranking: Ranking, user: int, number: int) -> Page:
    """A number past the end gives the last page."""
    found = await fetch_one(
        db,
        f"SELECT {_COLUMNS} FROM players CROSS JOIN standings ON id = player"
        " WHERE players.guild = ? AND game = ? AND period = ? AND user = ? AND games > 0",
        (*ranking, user),
    )
    own = Standing(*found) if found else None
    rows = [
        Standing(*row)
        for row in await fetch_all(
            db,
            f"SELECT {_COLUMNS} {_LISTED}"
            " ORDER BY tier DESC, points DESC, wins DESC, games, player LIMIT ? OFFSET ?",
            (*ranking, PAGE_SIZE, number * PAGE_SIZE),
        )
    ]
    if not rows:
        (total,) = await fetch_one(db, f"SELECT count(*) {_LISTED}", ranking)
        return (
            await page(db, ranking, user, (total - 1) // PAGE_SIZE)
            if total
            else Page(0, 1, [], None)
        )
    total, above_page, above_own = await fetch_one(
        db,
        f"SELECT count(*), {_AHEAD}, {_AHEAD} {_LISTED}",
        (*rows[0].merit(ranking.period), *(own or rows[0]).merit(ranking.period), *ranking),
    )
    places = {rows[0].merit(ranking.period): above_page + 1}
    placed = [
        (places.setdefault(row.merit(ranking.period), position), row)
        for position, row in enumerate(rows, number * PAGE_SIZE + 1)
    ]
    return Page(number, -(-total // PAGE_SIZE), placed, (above_own + 1, own) if own else None)


async def rating_of(db: Connection, player: int, game_id: str) -> Rating:
    row = await fetch_one(
        db,
        "SELECT rating FROM standings WHERE player = ? AND game = ? AND period = ?",
        (player, game_id, ALL_TIME),
    )
    return _RATING.decode(row[0]) if row and row[0] else NEWCOMER


async def ratings(db: Connection, guild: int, game_id: str) -> dict[int, Rating]:
    """Of all who have a rated game, forgotten players included."""
    rows = await fetch_all(
        db,
        "SELECT player, rating FROM standings WHERE guild = ? AND game = ? AND period = ?"
        " AND tier > 0",
        Ranking(guild, game_id),
    )
    return {player: _RATING.decode(rating) for player, rating in rows}


async def save_ratings(db: Connection, game_id: str, changed: Mapping[int, Rating]) -> None:
    await db.executemany(
        "UPDATE standings SET tier = ?, points = ?, rating = ?"
        " WHERE player = ? AND game = ? AND period = ?",
        [(*_stored(rating), player, game_id, ALL_TIME) for player, rating in changed.items()],
    )


def _stored(rating: Rating) -> tuple[int, int, str | None]:
    if rating.tier is Tier.UNRATED:
        return rating.tier, 0, None
    return rating.tier, rating.points, msgspec.json.encode(rating).decode()
