"""People's tries at the daily game, with the rankings and streaks that follow from them."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from aiosqlite import Connection

from engine.model import daily
from engine.model.daily import Streak
from engine.model.entries import Entry
from engine.model.table import Ending, Table
from engine.storage.daily import lost_days
from engine.storage.rows import fetch_all, fetch_column, fetch_one

TOP = 5

_PLAYER = "player = (SELECT id FROM players WHERE guild = :guild AND user = :user)"
_FINISHED = "daily_tries.guild = :guild AND day = :day AND turns IS NOT NULL"
_COUNTS = "SELECT count(*), count(*) FILTER (WHERE turns < :turns)"


class Try(NamedTuple):
    """One person's game of one day."""

    day: int
    table_id: str
    par: int
    ending: Ending | None
    turns: int | None  # None unless every Dwarf was found
    finds: tuple[int, ...]  # the turn of each
    is_shared: bool

    @property
    def has_lapsed(self) -> bool:
        return self.ending == "lapsed"


class Ranked(NamedTuple):
    """A line of a day's ranking. Equal turns share a place."""

    place: int
    user: int
    name: str | None
    turns: int


class DayRanking(NamedTuple):
    """The best of a day, and where one person's turns stand."""

    top: tuple[Ranked, ...]
    finishers: int
    place: int | None


class DayResult(NamedTuple):
    """All that a result shows."""

    own: Try
    ranking: DayRanking
    streak: Streak
    today: int


async def begin(db: Connection, table: Table) -> None:
    """In the commit that makes the table. A second try on one day fails it."""
    await db.execute(
        "INSERT INTO daily_tries (player, day, guild, table_id, par) VALUES (:player, :day,"
        " :guild, :table, (SELECT par FROM daily_deals WHERE guild = :guild AND day = :day))",
        {"player": table.host, "day": table.day, "guild": table.guild, "table": table.id},
    )


async def end(db: Connection, table: Table, history: Sequence[Entry]) -> None:
    """In the commit that ends the table."""
    result = table.result
    assert result and table.game.solitaire
    finds = table.game.solitaire(event for entry in history for event in entry.events)
    turns, found = finds[-1] if result.ending == "played" else None, msgspec.json.encode(finds)
    await db.execute(
        "UPDATE daily_tries SET ending = ?, ended_at = ?, turns = ?, finds = ?"
        " WHERE player = ? AND day = ?",
        (result.ending, result.wall_time, turns, found.decode(), table.host, table.day),
    )


async def latest(db: Connection, guild: int, user: int, by_day: int) -> Try | None:
    """The user's try of that day, or else their last before it."""
    row = await fetch_one(
        db,
        "SELECT day, table_id, par, ending, turns, finds, is_shared FROM daily_tries"
        f" WHERE {_PLAYER} AND day <= :day ORDER BY day DESC LIMIT 1",
        {"guild": guild, "user": user, "day": by_day},
    )
    if row is None:
        return None
    day, table_id, par, ending, turns, finds, is_shared = row
    found = msgspec.json.decode(finds, type=tuple[int, ...])
    return Try(day, table_id, par, ending, turns, found, bool(is_shared))


async def unfinished(db: Connection, guild: int, day: int) -> list[str]:
    """Their tables."""
    return await fetch_column(
        db,
        "SELECT table_id FROM daily_tries"
        " WHERE guild = ? AND day = ? AND turns IS NULL AND ended_at IS NULL",
        (guild, day),
    )


async def set_shared(db: Connection, guild: int, user: int, day: int, is_shared: bool) -> bool:
    """Says whether that changed anything."""
    changed = await db.execute(
        f"UPDATE daily_tries SET is_shared = :to WHERE {_PLAYER} AND day = :day"
        " AND is_shared != :to",
        {"guild": guild, "user": user, "day": day, "to": is_shared},
    )
    return bool(changed.rowcount)


async def ranking(db: Connection, guild: int, day: int, turns: int | None) -> DayRanking:
    """Among equals, whoever finished first is listed first. Those who have left are left out."""
    which = {"guild": guild, "day": day, "turns": turns}
    best = await fetch_all(
        db,
        "SELECT user, name, turns FROM daily_tries CROSS JOIN players ON id = player"
        f" WHERE {_FINISHED} AND NOT has_left ORDER BY turns, ended_at LIMIT {TOP}",
        which,
    )
    # Taking off the few who have left is much quicker than looking up everyone.
    everyone, departed = await fetch_all(
        db,
        f"{_COUNTS} FROM daily_tries WHERE {_FINISHED} UNION ALL"
        f" {_COUNTS} FROM players CROSS JOIN daily_tries ON player = id"
        f" WHERE players.guild = :guild AND has_left AND {_FINISHED}",
        which,
    )
    finishers, ahead = everyone[0] - departed[0], everyone[1] - departed[1]
    scores = [score for _, _, score in best]
    top = tuple(Ranked(1 + scores.index(score), user, name, score) for user, name, score in best)
    return DayRanking(top, finishers, None if turns is None else 1 + ahead)


async def streak(db: Connection, guild: int, user: int, today: int) -> Streak:
    """A day counts from the moment that its try begins, so that no outage can cut one short."""
    query = f"SELECT day FROM daily_tries WHERE {_PLAYER} ORDER BY day"
    played = await fetch_column(db, query, {"guild": guild, "user": user})
    return daily.streak(played, await lost_days.excused(db), today)


async def day_result(
    db: Connection, guild: int, user: int, day: int, today: int
) -> DayResult | None:
    """None unless the user had a try on that day."""
    own = await latest(db, guild, user, day)
    if own is None or own.day != day:
        return None
    ranked = await ranking(db, guild, day, own.turns)
    return DayResult(own, ranked, await streak(db, guild, user, today), today)
