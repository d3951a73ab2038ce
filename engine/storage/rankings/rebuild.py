"""Ratings worked out afresh from the stored results, while games go on finishing."""

from collections.abc import Mapping
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from aiosqlite import Connection

from engine.model.ratings import NEWCOMER, Finish, Rating, rate
from engine.storage.rankings import standings
from engine.storage.rows import fetch_all, fetch_column

PLAYERS_A_WRITE = 100


class Rebuild(NamedTuple):
    """The right ratings for one game in one server, and how much of them is yet to be stored."""

    guild: int
    game_id: str
    ratings: Mapping[int, Rating]
    sequence: int  # of the last result in `ratings`
    unsaved: list[int]  # players
    voided: list[int]  # the results that wait for this rebuild


async def awaited(db: Connection) -> list[tuple[int, str]]:
    """Each server and game whose ratings wait for a rebuild."""
    return await fetch_all(db, "SELECT DISTINCT guild, game FROM results WHERE awaits_rebuild")


async def replay(db: Connection, guild: int, game_id: str) -> Rebuild:
    """Rate every result again. It is slow, and holds up its event loop, so it is for a worker."""
    rebuild, _ = await _catch_up(db, Rebuild(guild, game_id, {}, 0, [], []))
    stored, right = await standings.ratings(db, guild, game_id), rebuild.ratings
    unsaved = [p for p in stored.keys() | right.keys() if stored.get(p) != right.get(p)]
    query = "SELECT sequence FROM results WHERE guild = ? AND game = ? AND awaits_rebuild"
    return rebuild._replace(unsaved=unsaved, voided=await fetch_column(db, query, (guild, game_id)))


async def save_some(db: Connection, rebuild: Rebuild) -> Rebuild:
    """Returns what is left to do, which is nothing once `voided` is empty.

    A game that finished since the last call used old ratings, so its people are saved again.
    """
    rebuild, just_rated = await _catch_up(db, rebuild)
    players = just_rated.union(rebuild.unsaved[:PLAYERS_A_WRITE])
    changed = {player: rebuild.ratings.get(player, NEWCOMER) for player in players}
    await standings.save_ratings(db, rebuild.game_id, changed)
    if unsaved := rebuild.unsaved[PLAYERS_A_WRITE:]:
        return rebuild._replace(unsaved=unsaved)
    query = "UPDATE results SET awaits_rebuild = 0 WHERE sequence = ?"
    await db.executemany(query, zip(rebuild.voided))
    return rebuild._replace(unsaved=[], voided=[])


async def _catch_up(db: Connection, rebuild: Rebuild) -> tuple[Rebuild, set[int]]:
    """The rebuild with the results that are new to it, and whom those rated."""
    rows = await fetch_all(
        db,
        "SELECT results.sequence, player, place, forfeit, rival_forgotten, has_moved"
        " FROM results CROSS JOIN finishes USING (sequence)"
        " WHERE guild = ? AND results.game = ? AND rated AND results.sequence > ?"
        " ORDER BY results.sequence, seat",
        (rebuild.guild, rebuild.game_id, rebuild.sequence),
    )
    if not rows:
        return rebuild, set()
    ratings, rated = dict(rebuild.ratings), set[int]()
    for _, finishes in groupby(rows, itemgetter(0)):
        after = rate(ratings, [Finish(*row[1:]) for row in finishes])
        ratings.update(after)
        rated.update(after)
    return rebuild._replace(ratings=ratings, sequence=rows[-1][0]), rated
