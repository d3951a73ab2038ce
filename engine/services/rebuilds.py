"""Works ratings out again after a void or an upgrade, until it has succeeded."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from engine.tasks import Tasks

RETRY_AFTER = 60

log = logging.getLogger(__name__)


class Rebuilds:
    """Runs one rebuild at a time. What is left to do is stored, so a restart finishes it too."""

    def __init__(self, settle: Callable[[], Awaitable[None]]) -> None:
        self._settle = settle
        self._one_at_a_time = asyncio.Lock()
        self._tasks = Tasks()
        self._retry: asyncio.TimerHandle | None = None

    async def run(self) -> None:
        async with self._one_at_a_time:
            self._cancel_retry()
            try:
                await self._settle()
            except Exception as error:
                log.error("ratings cannot be rebuilt just now: %s", error)
                self._retry = asyncio.get_running_loop().call_later(RETRY_AFTER, self.start)

    def start(self) -> None:
        self._tasks.start(self.run())

    async def close(self) -> None:
        await self._tasks.finish(patience=0)
        self._cancel_retry()

    def _cancel_retry(self) -> None:
        if self._retry:
            self._retry.cancel()
