"""A season's life: open, closed with its champions, and announced.

It has a wake-up for as long as it has yet to close, or its announcement is missing or out of date.
"""

from enum import StrEnum
from typing import NamedTuple

from aiosqlite import Connection

from engine.games.registry import GAMES
from engine.model.seasons import champions, end_of, start_of
from engine.model.table import Person
from engine.model.wake_up import Job, WakeUp
from engine.storage import wake_ups
from engine.storage.rankings import hall_of_fame
from engine.storage.rankings.hall_of_fame import Contest
from engine.storage.rows import fetch_all, fetch_one

JOB = "season"

_ONE = "guild = ? AND month = ?"
_STANDINGS = "guild = ? AND period = ? AND game = ?"


class Stage(StrEnum):
    """Where a season stands."""

    INHERITED = "inherited"  # from before an upgrade, and not looked at since
    OPEN = "open"
    CLOSED = "closed"  # its champions are yet to be announced
    ANNOUNCED = "announced"
    SILENT = "silent"  # closed, and never to be announced


class Season(NamedTuple):
    """One server's month."""

    guild: int
    month: str

    @classmethod
    def of(cls, owner: str) -> "Season":
        """From its job's owner."""
        guild, month = owner.split("/")
        return cls(int(guild), month)

    @property
    def wake_up(self) -> WakeUp:
        """Due at its end, and so at once if it has ended."""
        return WakeUp(Job(JOB, f"{self.guild}/{self.month}"), end_of(self.month), "wall")

    def contest(self, game_id: str) -> Contest:
        return Contest(self.guild, "season", self.month, game_id, end_of(self.month))


class SeasonStatus(NamedTuple):
    """How far a season and its announcement have come."""

    stage: Stage
    revision: int  # rises when what the announcement says may have changed
    closed_at: float | None
    channel: int | None  # where it was posted, or may have been
    tried_at: float | None
    message: int | None


class Title(NamedTuple):
    """Who won a season of one game."""

    game_id: str
    champions: list[Person]
    points: int


async def status(db: Connection, season: Season) -> SeasonStatus | None:
    """None if the server's data has been deleted."""
    query = f"SELECT {', '.join(SeasonStatus._fields)} FROM seasons WHERE {_ONE}"
    row = await fetch_one(db, query, season)
    return SeasonStatus(Stage(row[0]), *row[1:]) if row else None


async def scores_changed(db: Connection, season: Season) -> None:
    """The first game opens a season. A void after its close may change its champions."""
    (closed_at,) = await fetch_one(
        db,
        "INSERT INTO seasons (guild, month) VALUES (?, ?)"
        " ON CONFLICT DO UPDATE SET revision = revision + 1 RETURNING closed_at",
        season,
    )
    if closed_at is not None:
        await _crown(db, season)
    await wake_ups.add(db, season.wake_up)


async def unname(db: Connection, players: set[int]) -> list[WakeUp]:
    """Have the announcements that name these players redrawn."""
    query = "SELECT DISTINCT guild, key FROM titles WHERE player = ? AND kind = 'season'"
    won = [Season(*row) for player in players for row in await fetch_all(db, query, (player,))]
    for season in won:
        await db.execute(f"UPDATE seasons SET revision = revision + 1 WHERE {_ONE}", season)
        await wake_ups.put(db, season.wake_up)
    return [season.wake_up for season in won]


async def keep_open(db: Connection, season: Season) -> None:
    """Until its end, when it is announced even if it was inherited."""
    await db.execute(f"UPDATE seasons SET stage = 'open' WHERE {_ONE} AND closed_at ISNULL", season)
    await wake_ups.put(db, season.wake_up)


async def close(db: Connection, season: Season, stage: Stage, now: float) -> None:
    """Its champions are those who lead the standings as they are shown at this moment."""
    await db.executemany(
        f"UPDATE standings SET missed_close = 1 WHERE {_STANDINGS} AND EXISTS"
        " (SELECT 1 FROM players WHERE id = player AND (user IS NULL OR has_left))",
        [(*season, game_id) for game_id in GAMES],
    )
    await _crown(db, season)
    query = f"UPDATE seasons SET stage = ?, closed_at = ? WHERE {_ONE}"
    await db.execute(query, (stage, now, *season))


async def titles(db: Connection, season: Season) -> list[Title]:
    """One for each game that has a champion."""
    found = []
    for game_id in GAMES:
        if people := await hall_of_fame.champions(db, season.contest(game_id)):
            query = f"SELECT points FROM standings WHERE {_STANDINGS} AND player = ?"
            (points,) = await fetch_one(db, query, (*season, game_id, people[0].id))
            found.append(Title(game_id, people, points))
    return found


async def busiest_channels(db: Connection, season: Season) -> list[int]:
    """Where its rated games ended, the busiest first. Threads count for their channels.

    The threads themselves follow, since nothing can be posted in a forum.
    """
    rows = await fetch_all(
        db,
        "SELECT coalesce(parent, channel), channel FROM tables"
        " CROSS JOIN results ON table_id = tables.id"
        " LEFT JOIN channels ON channels.guild = tables.guild AND channels.id = channel"
        " WHERE tables.guild = ? AND ended_at >= ? AND ended_at < ? AND rated GROUP BY channel"
        " ORDER BY sum(count(*)) OVER (PARTITION BY coalesce(parent, channel)) DESC,"
        " count(*) DESC, max(ended_at) DESC",
        (season.guild, start_of(season.month), end_of(season.month)),
    )
    return [*dict.fromkeys([parent for parent, _ in rows] + [channel for _, channel in rows])]


async def language(db: Connection, season: Season) -> str | None:
    """That of most of its rated games. A document leaves out the default, which gives None."""
    row = await fetch_one(
        db,
        "SELECT json_extract(document, '$.language') FROM tables"
        " CROSS JOIN results ON table_id = tables.id"
        " WHERE tables.guild = ? AND ended_at >= ? AND ended_at < ? AND rated"
        " GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT 1",
        (season.guild, start_of(season.month), end_of(season.month)),
    )
    return row[0] if row else None


async def note_try(db: Connection, season: Season, channel: int, now: float) -> None:
    """Before a post, so that a restart knows where to look for it."""
    query = f"UPDATE seasons SET channel = ?, tried_at = ? WHERE {_ONE}"
    await db.execute(query, (channel, now, *season))


async def note_announced(db: Connection, season: Season, channel: int, message: int) -> None:
    query = f"UPDATE seasons SET stage = 'announced', channel = ?, message = ? WHERE {_ONE}"
    await db.execute(query, (channel, message, *season))


async def rest(db: Connection, season: Season, revision: int) -> None:
    """Nothing more is to be posted or edited, unless a later revision has been committed."""
    changed = await db.execute(
        "UPDATE seasons SET stage = CASE stage WHEN 'closed' THEN 'silent' ELSE stage END"
        f" WHERE {_ONE} AND revision = ?",
        (*season, revision),
    )
    if changed.rowcount:
        await wake_ups.clear(db, season.wake_up.job)


async def _crown(db: Connection, season: Season) -> None:
    query = (
        f"SELECT player, points FROM standings WHERE {_STANDINGS} AND games AND NOT missed_close"
    )
    for game_id in GAMES:
        scores = dict(await fetch_all(db, query, (*season, game_id)))
        await hall_of_fame.crown(db, season.contest(game_id), champions(scores))
