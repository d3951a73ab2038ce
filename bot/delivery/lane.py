"""One message's work, done one request at a time and always for the newest revision."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from bot.delivery.faults import DeliveryError
from engine.storage.errors import StorageError
from engine.tasks import Tasks

RETRY_DELAYS = (1, 6, 15, 30, 60, 120, 300, 600, 1800)

log = logging.getLogger(__name__)


class Lane:
    def __init__(
        self,
        name: str,
        work: Callable[[], Awaitable[None]],
        tasks: Tasks,
        on_rest: Callable[[], None],
    ) -> None:
        self._name = name
        self._work = work
        self._tasks = tasks
        self._on_rest = on_rest
        self._wanted = False
        self._running: asyncio.Task[None] | None = None
        self._retry: asyncio.TimerHandle | None = None
        self._failures = 0

    @property
    def is_busy(self) -> bool:
        return self._running is not None

    @property
    def is_behind(self) -> bool:
        return self.is_busy or self._failures > 0

    def request(self) -> None:
        """Requests made while it is busy become one more run."""
        self._wanted = True
        if self._running is None:
            self._running = self._tasks.run(self._run())

    async def rested(self) -> None:
        if self._running:
            await asyncio.wait([self._running])

    def stop(self) -> None:
        if self._retry:
            self._retry.cancel()

    def close(self) -> None:
        """Let go of its owner, which holds it in turn, so that both are freed at once."""
        self.stop()
        self._work, self._on_rest = partial(asyncio.sleep, 0), lambda: None

    async def _run(self) -> None:
        try:
            while self._wanted:
                self._wanted = False
                self.stop()
                await self._attempt()
        finally:
            self._running = None
        self._on_rest()

    async def _attempt(self) -> None:
        try:
            await self._work()
        except (DeliveryError, StorageError) as error:
            log.warning("%s: %s", self._name, error)
            if isinstance(error, StorageError) or error.is_passing:
                self._retry_later()
        except Exception:
            log.exception("%s cannot be shown", self._name)
            self._failures = len(RETRY_DELAYS)
        else:
            self._failures = 0

    def _retry_later(self) -> None:
        # What was asked for meanwhile waits too, or a failure that causes a change would spin.
        self._wanted = False
        if self._failures < len(RETRY_DELAYS):
            delay = RETRY_DELAYS[self._failures]
            self._retry = asyncio.get_running_loop().call_later(delay, self.request)
        self._failures += 1
