"""A server's champions, of seasons and of tournaments."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from aiosqlite import Connection

from engine.model.table import Person
from engine.storage.rows import fetch_all, fetch_one

PAGE_SIZE = 8

Kind = Literal["season", "tournament"]

_CONTEST = "titles.guild = ? AND kind = ? AND key = ? AND game = ?"
_CONTESTS = "SELECT DISTINCT guild, kind, key, game, ended_at FROM titles"
_NEWEST_FIRST = "ORDER BY ended_at DESC, kind, key, game"


class Contest(NamedTuple):
    """Something that can be won."""

    guild: int
    kind: Kind
    key: str  # a season's month, or a tournament's id
    game_id: str
    ended_at: float  # in wall time


class Page(NamedTuple):
    """One page of the hall, the newest contest first."""

    number: int  # from 0
    pages: int
    rows: list[tuple[Contest, list[Person]]]


async def crown(db: Connection, contest: Contest, players: Iterable[int]) -> None:
    """These take the place of any earlier champions, so a repeat is harmless.

    With no players, the contest leaves the hall.
    """
    await db.execute(f"DELETE FROM titles WHERE {_CONTEST}", contest[:4])
    await db.executemany(
        "INSERT INTO titles (guild, kind, key, game, ended_at, player) VALUES (?, ?, ?, ?, ?, ?)",
        [(*contest, player) for player in players],
    )


async def champions(db: Connection, contest: Contest) -> list[Person]:
    """One who was forgotten has no user and no name, and comes last."""
    rows = await fetch_all(
        db,
        "SELECT id, user, name FROM titles CROSS JOIN players ON id = player"
        f" WHERE {_CONTEST} ORDER BY name COLLATE NOCASE NULLS LAST, id",
        contest[:4],
    )
    return [Person(*row) for row in rows]


async def page(db: Connection, guild: int, number: int) -> Page:
    """A number past the end gives the last page."""
    (total,) = await fetch_one(db, f"SELECT count(*) FROM ({_CONTESTS} WHERE guild = ?)", (guild,))
    pages = max(-(-total // PAGE_SIZE), 1)
    number = min(number, pages - 1)
    rows = await fetch_all(
        db,
        f"{_CONTESTS} WHERE guild = ? {_NEWEST_FIRST} LIMIT ? OFFSET ?",
        (guild, PAGE_SIZE, number * PAGE_SIZE),
    )
    return Page(number, pages, [(it, await champions(db, it)) for it in map(Contest._make, rows)])


async def won_by(db: Connection, guild: int, user: int) -> list[Contest]:
    """The newest first."""
    player = "SELECT id FROM players WHERE guild = ? AND user = ?"
    query = f"{_CONTESTS} WHERE player = ({player}) {_NEWEST_FIRST}"
    return [Contest(*row) for row in await fetch_all(db, query, (guild, user))]
