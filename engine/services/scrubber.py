"""Sees to it that whoever is erased is soon in no byte of the database's files."""

import asyncio
import logging

from engine.model.schedule import MINUTE
from engine.services.tables import Tables
from engine.storage import scrubbing
from engine.storage.errors import StorageError
from engine.tasks import Tasks

# Erasures within this time share one scrub, and one that could not finish is tried again after it.
DELAY = 10 * MINUTE

log = logging.getLogger(__name__)


class Scrubber:
    """Scrubs soon after an erasure. That one is owed is stored, so a restart does not lose it."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._tasks = Tasks()
        self._timer: asyncio.TimerHandle | None = None
        self._one_at_a_time = asyncio.Lock()

    def soon(self) -> None:
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(DELAY, self._ring)

    async def now(self) -> None:
        async with self._one_at_a_time:
            try:
                if await self._scrub():
                    return
            except StorageError as error:
                log.error("erased data cannot be cleared from the file just now: %s", error)
            self.soon()

    async def close(self) -> None:
        await self._tasks.finish(patience=0)
        if self._timer:
            self._timer.cancel()

    def _ring(self) -> None:
        self._timer = None
        self._tasks.start(self.now())

    async def _scrub(self) -> bool:
        database = self._tables.database
        if not (erasures := await database.read(scrubbing.erasures)):
            return True
        # Moves wait for it, so no clock may run meanwhile.
        with self._tables.clock_stopped("scrubbing"):
            # While a backup holds the log, a rewrite would only make the log longer.
            if not await database.maintain(scrubbing.empty_the_log):
                return False
            await database.maintain(scrubbing.rewrite_personal_tables)
            if not await database.maintain(scrubbing.empty_the_log):
                return False
        await database.write(scrubbing.note_clean, erasures)
        return True
