"""Keeps the table clock true across a crash, and across a time when nothing can be saved."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from engine.model.schedule import HOUR
from engine.model.table_time import TableClock
from engine.model.wake_up import Job, WakeUp
from engine.services.scheduler import Scheduler
from engine.storage import matches, wake_ups
from engine.storage.database import Database
from engine.storage.errors import ConflictError, StorageError

# The clock is stored at least this often while it matters, which bounds what a crash gives back.
STAMP_INTERVAL = HOUR
PROBE_INTERVAL = 10

_STAMP, _PROBE = Job("stamp"), Job("probe")
_STORAGE = "storage"  # as a cause of the clock's stopping

log = logging.getLogger(__name__)


@contextmanager
def stopping_on_failure(clock: TableClock) -> Iterator[None]:
    """Put it around a write. While nothing can be saved nobody can move, so the clock stops."""
    try:
        yield
    except ConflictError:
        raise
    except StorageError:
        clock.stop(_STORAGE)
        raise
    clock.start(_STORAGE)


class Downtime:
    """Stores the clock now and then, and after a failed write tries until one succeeds."""

    def __init__(self, database: Database, clock: TableClock, scheduler: Scheduler) -> None:
        self._database = database
        self._clock = clock
        self._scheduler = scheduler
        scheduler.handlers |= {_STAMP.name: self._stamp_if_needed, _PROBE.name: self._probe}
        scheduler.on_expected = self._expected
        clock.listeners.append(self._plan)

    async def close(self) -> None:
        with suppress(StorageError):
            await self._stamp()

    def _expected(self, wake_up: WakeUp) -> None:
        if wake_up.time == "table":
            self._plan()

    def _plan(self) -> None:
        if self._clock.is_stopped_by(_STORAGE):
            self._scheduler.wake_in(PROBE_INTERVAL, _PROBE)
        elif self._clock.is_running:
            self._scheduler.wake_in(STAMP_INTERVAL, _STAMP)

    async def _stamp_if_needed(self, _: str) -> None:
        """An idle bot writes nothing."""
        if self._clock.is_running and await self._database.read(wake_ups.any_in_table_time):
            await self._stamp()
            self._plan()

    async def _probe(self, _: str) -> None:
        try:
            await self._stamp()
        except StorageError as error:
            log.error("the timer cannot use the database: %s", error)
            self._plan()

    async def _stamp(self) -> None:
        with stopping_on_failure(self._clock):
            await self._database.write(matches.stamp_clock, self._clock.now(), self._clock.downtime)
