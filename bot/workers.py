"""Pictures and AI run in other processes, since a thread would hold up every commit."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

T = TypeVar("T")


class Workers:
    """With a count of 0, work runs in this process."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, work: Callable[[Any], T], argument: object) -> T:
        if not self._count:
            return work(argument)
        try:
            return await self._submit(work, argument)
        except BrokenProcessPool:
            return await self._submit(work, argument)

    async def close(self) -> None:
        if pool := self._pool:
            self._count, self._pool = 0, None
            await asyncio.to_thread(pool.shutdown, cancel_futures=True)

    async def _submit(self, work: Callable[[Any], T], argument: object) -> T:
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self._count, context, initializer=_follow_parent)
        pool = self._pool
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, work, argument)
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise


def _follow_parent() -> None:
    """Outlive Ctrl-C, but not the parent. SIGTERM must work: a broken pool ends the rest by it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=exit_with_parent, daemon=True).start()
