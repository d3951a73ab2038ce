"""A slow connection between the bot and Discord, as in most homes."""

import asyncio
import time
from dataclasses import dataclass


@dataclass
class Line:
    """All requests share one uplink, and take their turns on it."""

    round_trip: float  # seconds
    bits_a_second: float
    _free_at: float = 0

    async def carry_up(self, size):
        now = time.monotonic()
        self._free_at = max(self._free_at, now) + 8 * size / self.bits_a_second
        await asyncio.sleep(self._free_at - now + self.round_trip / 2)

    async def carry_down(self):
        await asyncio.sleep(self.round_trip / 2)
