"""A server's rankings and records, and voiding a game that counted towards them."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import NamedTuple

from engine.games.game import Game
from engine.games.registry import DEFAULT_GAME, GAMES
from engine.model import ending
from engine.model.seasons import month_of
from engine.model.series import rescore
from engine.model.table import Visitor
from engine.model.wake_up import Job
from engine.services.scheduler import FIRST_RETRY, Scheduler
from engine.services.tables import Tables
from engine.storage import history, offline, series
from engine.storage.database import Database
from engine.storage.rankings import rebuild, standings, stats

Replay = tuple[Path, int, str]  # the database, a server and a game
Runner = Callable[[Callable[[Replay], rebuild.Rebuild], Replay], Awaitable[rebuild.Rebuild]]
# Lends something that does slow work outside this process, for the length of one rebuild.
HireRunner = Callable[[], AbstractAsyncContextManager[Runner]]

_REBUILD = Job("ratings")  # not stored, since the results say what is left to do

log = logging.getLogger(__name__)


class Asker(NamedTuple):
    """Who asks for a ranking, and where."""

    guild: int
    channel: int | None
    user: int


class Ratings:
    """Reads the standings, and works the ratings out again after a void or an upgrade."""

    def __init__(
        self, database: Database, tables: Tables, scheduler: Scheduler, hire: HireRunner
    ) -> None:
        self._database = database
        self._tables = tables
        self._scheduler = scheduler
        self._hire = hire
        scheduler.handlers[_REBUILD.name] = self._rebuild

    async def leaderboard(
        self, asker: Asker, game_id: str | None, this_month: bool, page: int
    ) -> tuple[Game, str, standings.Page]:
        """With no game named, it is of the one last played in the channel, or else the server.

        Returns the game, the period as it is stored, and the page.
        """
        report, (guild, channel, user) = self._database.report, asker
        if game_id is None:
            game_id = await report(history.latest_game, guild, channel, ranked=True) or DEFAULT_GAME
        period = month_of(self._tables.clock.wall()) if this_month else standings.ALL_TIME
        ranking = standings.Ranking(guild, game_id, period)
        return GAMES[game_id], period, await report(standings.page, ranking, user, page)

    async def careers(self, guild: int, user: int, asked_by: int) -> list[stats.Career]:
        """The user's record in each game, and how they have done against whoever asks."""
        return await self._database.report(stats.careers, guild, user, asked_by)

    async def void(self, moderator: Visitor, table_id: str) -> None:
        """It does not check the moderator's permissions. Ratings follow shortly."""
        match = await self._tables.act_as(moderator, table_id, ending.void_afterwards)
        self._scheduler.wake(_REBUILD)
        for rematch in await self._database.read(series.open_rematches, match.table.guild):
            _, *earlier = await self._database.report(series.up_to, rematch)
            if any(table.id == table_id for table in earlier):
                await self._tables.act(rematch, rescore, earlier)

    async def catch_up(self) -> None:
        """At the start, finish what a stop or an upgrade has left. A failure does not stop it."""
        try:
            await self._rebuild()
        except Exception as error:
            log.error("ratings cannot be rebuilt just now: %s", error)
            self._scheduler.wake_in(FIRST_RETRY, _REBUILD)

    async def _rebuild(self, _: str = "") -> None:
        async with self._hire() as run:
            await settle(self._database, run)


async def settle(database: Database, run: Runner) -> None:
    """Rebuild after a void or an upgrade. `run` does the slow part. One call at a time."""
    for guild, game_id in await database.read(rebuild.awaited):
        left = await run(_replay_file, (database.path, guild, game_id))
        while left.voided:
            left = await database.write(rebuild.save_some, left)


def _replay_file(replay: Replay) -> rebuild.Rebuild:
    path, guild, game_id = replay
    return offline.read(path, rebuild.replay, guild, game_id)
