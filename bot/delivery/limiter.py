"""Keeps the bot under Discord's 50 requests a second. discord.py only reacts to going over."""

import asyncio
from enum import IntEnum
from math import exp

# No second can hold more than the sum of these, which leaves room for jitter and retries.
RATE, BURST = 40, 5
# Past this share of the rate, averaged over some seconds, only needed requests are made.
BUSY_SHARE, BUSY_SECONDS = 0.25, 5


class Priority(IntEnum):
    BOARD = 0
    PANEL = 1
    PING = 2


class Limiter:
    """A token bucket. Each caller sleeps for as long as the queue in front of it will take."""

    def __init__(self) -> None:
        self._allowance = float(BURST)
        self._counted_at = 0.0
        self._lately = 0.0  # requests, fading with age
        self._arrived = [0] * len(Priority)
        self._left = [0] * len(Priority)

    @property
    def is_busy(self) -> bool:
        self._refilled()
        queued = sum(self._arrived) - sum(self._left)
        return self._lately + queued > RATE * BUSY_SHARE * BUSY_SECONDS

    async def turn(self, priority: Priority) -> None:
        ticket = self._arrived[priority]
        self._arrived[priority] += 1
        try:
            while (lacking := self._in_front(priority, ticket) + 1 - self._refilled()) > 0:
                await asyncio.sleep(max(lacking, 0.1) / RATE)
            self._allowance -= 1
            self._lately += 1
        finally:
            self._left[priority] += 1

    def _in_front(self, priority: Priority, ticket: int) -> int:
        more_urgent = sum(self._arrived[:priority]) - sum(self._left[:priority])
        return more_urgent + max(0, ticket - self._left[priority])

    def _refilled(self) -> float:
        now = asyncio.get_running_loop().time()
        self._allowance = min(BURST, self._allowance + (now - self._counted_at) * RATE)
        self._lately *= exp((self._counted_at - now) / BUSY_SECONDS)
        self._counted_at = now
        return self._allowance
