"""Second taps. Discord shows no sign that a click was taken, so people tap again meanwhile."""

import asyncio
from collections.abc import Hashable
from itertools import takewhile

REPEAT_WITHIN = 5  # seconds


class Repeats:
    """Each user's last tap, for as long as the same again would be a repeat."""

    def __init__(self) -> None:
        self._last: dict[int, tuple[Hashable, float]] = {}  # the oldest first

    def note(self, user: int, tap: Hashable) -> bool:
        """Says whether it is a repeat."""
        now = asyncio.get_running_loop().time()
        for old in [*takewhile(lambda it: now - self._last[it][1] > REPEAT_WITHIN, self._last)]:
            del self._last[old]
        if user in self._last and self._last[user][0] == tap:
            return True
        self.forget(user)
        self._last[user] = tap, now
        return False

    def forget(self, user: int) -> None:
        """Their tap was refused, so the same again deserves its own answer."""
        self._last.pop(user, None)
