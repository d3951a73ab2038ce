"""Ratings worked out afresh from the stored results, while games go on finishing."""

from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from sqlite3 import Connection

from engine.model.ratings import NEWCOMER, Finish, Rating, rate
from engine.storage import schema, standings
from engine.storage.database import Database

PLAYERS_A_WRITE = 100


@dataclass
class Rebuild:
    guild: int
    game_id: str
    ratings: dict[int, Rating] = field(default_factory=dict)
    sequence: int = 0  # of the last result in `ratings`
    unsaved: list[int] = field(default_factory=list)  # players
    voided: list[int] = field(default_factory=list)  # the results that wait for this rebuild


Job = tuple[Path, int, str]
Runner = Callable[[Callable[[Job], Rebuild], Job], Awaitable[Rebuild]]


async def settle(database: Database, path: Path, run: Runner) -> None:
    """Rebuild after a void or an upgrade. `run` does the slow part. One call at a time."""
    for guild, game_id in await database.read(_awaited):
        rebuild = await run(_replay_file, (path, guild, game_id))
        while rebuild.voided:
            await database.write(save_some, rebuild)


def replay(db: Connection, guild: int, game_id: str) -> Rebuild:
    rebuild = Rebuild(guild, game_id)
    _catch_up(db, rebuild)
    stored, right = standings.ratings(db, guild, game_id), rebuild.ratings
    rebuild.unsaved = [p for p in stored.keys() | right.keys() if stored.get(p) != right.get(p)]
    rows = db.execute(
        "SELECT sequence FROM results WHERE guild = ? AND game = ? AND awaits_rebuild",
        (guild, game_id),
    )
    rebuild.voided = [sequence for (sequence,) in rows]
    return rebuild


def save_some(db: Connection, rebuild: Rebuild) -> None:
    """A game that finished since the last call used old ratings, so its people are saved again."""
    players = _catch_up(db, rebuild) | set(rebuild.unsaved[-PLAYERS_A_WRITE:])
    del rebuild.unsaved[-PLAYERS_A_WRITE:]
    changed = {player: rebuild.ratings.get(player, NEWCOMER) for player in players}
    standings.save_ratings(db, rebuild.game_id, changed)
    while rebuild.voided and not rebuild.unsaved:
        sequence = rebuild.voided.pop()
        db.execute("UPDATE results SET awaits_rebuild = 0 WHERE sequence = ?", (sequence,))


def _awaited(db: Connection) -> list[tuple[int, str]]:
    return db.execute("SELECT DISTINCT guild, game FROM results WHERE awaits_rebuild").fetchall()


def _replay_file(job: Job) -> Rebuild:
    path, guild, game_id = job
    with closing(schema.read_only(path)) as db:
        db.execute("BEGIN")
        return replay(db, guild, game_id)


def _catch_up(db: Connection, rebuild: Rebuild) -> set[int]:
    """Apply the results that are new to the rebuild, and say whom they rated."""
    rows = db.execute(
        "SELECT results.sequence, player, place, forfeit, rival_forgotten, has_moved"
        " FROM results CROSS JOIN finishes USING (sequence)"
        " WHERE guild = ? AND results.game = ? AND rated AND results.sequence > ?"
        " ORDER BY results.sequence, seat",
        (rebuild.guild, rebuild.game_id, rebuild.sequence),
    )
    rated: set[int] = set()
    for sequence, finishes in groupby(rows, itemgetter(0)):
        after = rate(rebuild.ratings, [Finish(*row[1:]) for row in finishes])
        rebuild.ratings.update(after)
        rebuild.sequence = sequence
        rated.update(after)
    return rated
