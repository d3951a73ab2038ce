"""Closes each season when its month ends, and has its champions announced."""

from collections.abc import Awaitable, Callable

from engine.model.match import Match
from engine.model.schedule import DAY, HOUR
from engine.model.seasons import end_of, month_of
from engine.services.scheduler import FIRST_RETRY, WALL_SLACK, Scheduler
from engine.services.tables import Tables
from engine.storage import wake_ups
from engine.storage.rankings import hall_of_fame, seasons
from engine.storage.rankings.seasons import Season, SeasonStatus, Stage

# Posts or edits the announcement. False if that should be tried again later.
Announce = Callable[[Season, SeasonStatus], Awaitable[bool]]

SLOWEST_RETRY = 6 * HOUR
NEWS_FOR = 7 * DAY  # from the close, after which an announcement that cannot be posted is given up


class Seasons:
    """Runs each season's job, and reads the hall of fame."""

    def __init__(self, tables: Tables, scheduler: Scheduler, announce: Announce) -> None:
        self._database = tables.database
        self._wall = tables.clock.wall
        self._scheduler = scheduler
        self._announce = announce
        scheduler.handlers[seasons.JOB] = self._see_to
        tables.listeners.append(self._changed)

    async def hall(self, guild: int, page: int) -> hall_of_fame.Page:
        return await self._database.report(hall_of_fame.page, guild, page)

    async def won_by(self, guild: int, user: int) -> list[hall_of_fame.Contest]:
        """Seasons and tournaments, the newest first."""
        return await self._database.report(hall_of_fame.won_by, guild, user)

    def _changed(self, match: Match) -> None:
        """The commit of a rated result, or of its void, has stored its season's wake-up."""
        table = match.table
        if table.result and table.policy.is_public and not table.unrated:
            self._scheduler.expect(Season(table.guild, month_of(table.result.wall_time)).wake_up)

    async def _see_to(self, owner: str) -> None:
        season, now, write = Season.of(owner), self._wall(), self._database.write
        status = await self._database.read(seasons.status, season)
        if status is None:
            await write(wake_ups.clear, season.wake_up.job)
        elif status.closed_at is not None:
            await self._publish(season, status, now - status.closed_at)
        elif now + WALL_SLACK < end_of(season.month):
            await write(seasons.keep_open, season)
            self._scheduler.expect(season.wake_up)
        else:
            stage = Stage.SILENT if status.stage is Stage.INHERITED else Stage.CLOSED
            await write(seasons.close, season, stage, now)
            self._scheduler.wake(season.wake_up.job)

    async def _publish(self, season: Season, status: SeasonStatus, waited: float) -> None:
        is_done = status.stage is Stage.SILENT or await self._announce(season, status)
        if is_done or (status.stage is Stage.CLOSED and waited > NEWS_FOR):
            await self._database.write(seasons.rest, season, status.revision)
        else:
            delay = min(max(waited, FIRST_RETRY), SLOWEST_RETRY)
            retry = season.wake_up._replace(due=self._wall() + delay)
            await self._database.write(wake_ups.put, retry)
            self._scheduler.expect(retry)
