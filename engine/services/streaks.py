"""Streaks at the daily game, which the bot's own downtime never breaks."""

from aiosqlite import Connection

from engine.model import daily
from engine.model.daily import Streak
from engine.model.table_time import TableClock
from engine.model.wake_up import Job, WakeUp
from engine.services.scheduler import Scheduler
from engine.storage import wake_ups
from engine.storage.daily import lost_days, tries
from engine.storage.daily.lost_days import WATCH
from engine.storage.database import Database

_WATCHED_FOR = 3 * daily.DAY
_COUNT = Job("count_downtime")  # not stored, since every start counts
_WORTH_COUNTING = 30  # seconds; less waits for the next outage


class Streaks:
    """Notes the days of each outage when it ends, and reads streaks in their light."""

    def __init__(self, database: Database, clock: TableClock, scheduler: Scheduler) -> None:
        self._database = database
        self._clock = clock
        self._scheduler = scheduler
        self._counted: float | None = None
        scheduler.handlers |= {_COUNT.name: self._count, WATCH.name: self._stop_watching}
        clock.listeners.append(self.notice_downtime)

    def notice_downtime(self) -> None:
        """Call it whenever an outage may have ended."""
        if self._is_behind():
            self._scheduler.wake(_COUNT)

    async def today(self) -> int:
        """Once every outage so far has been counted."""
        await self._count()
        return daily.day_of(self._clock.wall())

    async def of(self, guild: int, user: int) -> Streak:
        return await self._database.report(tries.streak, guild, user, await self.today())

    async def watch(self, db: Connection) -> WakeUp:
        """In the commit of a new deal. Returns a wake-up for the scheduler to expect."""
        await lost_days.start_counting(db, self._clock.downtime)
        wake_up = WakeUp(WATCH, self._clock.now() + _WATCHED_FOR, "table")
        await wake_ups.put(db, wake_up)
        return wake_up

    def _is_behind(self) -> bool:
        if not self._clock.is_running:
            return False
        return self._counted is None or abs(self._clock.downtime - self._counted) > _WORTH_COUNTING

    async def _count(self, _: str = "") -> None:
        if self._is_behind():
            wall_time, downtime = self._clock.wall(), self._clock.downtime
            if await self._database.read(lost_days.is_counting):
                await self._database.write(lost_days.count, wall_time, downtime)
            self._counted = downtime

    async def _stop_watching(self, _: str) -> None:
        await self._database.write(wake_ups.clear, WATCH)
