"""Background work that is kept hold of, and waited for at shutdown."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")

log = logging.getLogger(__name__)


class Tasks:
    """A set of tasks, which the event loop alone would not keep from being collected."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def run(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """For work whose caller awaits it."""
        task = asyncio.create_task(work)
        self.adopt(task)
        return task

    def adopt(self, task: asyncio.Task[Any]) -> None:
        """For a task that something else has started."""
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """For work whose result nobody takes, so that its failure is logged."""
        task = self.run(work)
        task.add_done_callback(_log_failure)
        return task

    async def finish(self, patience: float | None = None) -> None:
        """Wait for all of it, and for what it starts. Past `patience` seconds, cancel the rest."""
        try:
            async with asyncio.timeout(patience):
                while self._running:
                    await asyncio.wait(self._running)
        except TimeoutError:
            for task in self._running:
                task.cancel()
            await asyncio.gather(*self._running, return_exceptions=True)


def _log_failure(task: asyncio.Task[Any]) -> None:
    if not task.cancelled() and (error := task.exception()):
        log.error("background work failed", exc_info=error)
