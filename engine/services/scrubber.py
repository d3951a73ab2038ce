"""Sees to it that whoever is erased is soon in no byte of the database's files."""

from aiosqlite import Connection

from engine.model.schedule import MINUTE
from engine.model.table_time import TableClock
from engine.model.wake_up import Job, WakeUp
from engine.services.scheduler import Scheduler
from engine.storage import scrubbing, wake_ups
from engine.storage.database import Database

# Erasures within this time share one scrub, and one that could not finish is tried again after it.
DELAY = 10 * MINUTE

SCRUB = Job("scrub")


def scrub_soon(clock: TableClock) -> WakeUp:
    """The wake-up to store with an erasure."""
    return WakeUp(SCRUB, clock.wall() + DELAY, "wall")


class Scrubber:
    """Does the `SCRUB` job, which writes nothing unless something has been erased."""

    def __init__(self, database: Database, clock: TableClock, scheduler: Scheduler) -> None:
        self._database = database
        self._clock = clock
        self._scheduler = scheduler
        scheduler.handlers[SCRUB.name] = self._scrub

    async def _scrub(self, _: str) -> None:
        if erasures := await self._database.read(scrubbing.erasures):
            scrubbed = erasures if await self._rewrite() else 0
            again = scrub_soon(self._clock)
            if await self._database.write(_note_scrubbed, scrubbed, again):
                self._scheduler.expect(again)

    async def _rewrite(self) -> bool:
        maintain = self._database.maintain
        # Moves wait for it, so no clock may run meanwhile.
        with self._clock.stopped_for("scrubbing"):
            # While a backup holds the log, a rewrite would only make the log longer.
            if not await maintain(scrubbing.empty_the_log):
                return False
            await maintain(scrubbing.rewrite_personal_tables)
            return await maintain(scrubbing.empty_the_log)


async def _note_scrubbed(db: Connection, erasures: int, again: WakeUp) -> bool:
    """Says whether any are left for the next scrub."""
    await scrubbing.note_clean(db, erasures)
    is_owed = bool(await scrubbing.erasures(db))
    await (wake_ups.put(db, again) if is_owed else wake_ups.clear(db, SCRUB))
    return is_owed
