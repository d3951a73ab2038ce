"""Keeps the bot under Discord's 50 requests a second. discord.py only reacts to going over."""

import asyncio
import heapq
from enum import IntEnum
from itertools import count

# No second can hold more than the sum of these, which leaves room for jitter and retries.
RATE, BURST = 40, 5


class Priority(IntEnum):
    BOARD = 0
    PANEL = 1
    PING = 2
    CHORE = 3


class Limiter:
    def __init__(self) -> None:
        self._allowance = float(BURST)
        self._counted_at = 0.0
        self._waiting: list[tuple[Priority, int, asyncio.Future[None]]] = []
        self._arrivals = count()
        self._timer: asyncio.TimerHandle | None = None

    async def turn(self, priority: Priority) -> None:
        ready: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (priority, next(self._arrivals), ready))
        if self._timer is None:
            self._let_through()
        await ready

    def _let_through(self) -> None:
        loop = asyncio.get_running_loop()
        self._allowance = min(BURST, self._allowance + (loop.time() - self._counted_at) * RATE)
        self._counted_at, self._timer = loop.time(), None
        while self._waiting and self._allowance >= 1:
            ready = heapq.heappop(self._waiting)[-1]
            if not ready.cancelled():
                self._allowance -= 1
                ready.set_result(None)
        if self._waiting:
            self._timer = loop.call_later(1 / RATE, self._let_through)
