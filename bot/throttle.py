"""A quick refusal for someone who hammers buttons."""

import asyncio

from bot.screens.replies import too_fast

CLICKS, SECONDS = 20, 10
TOO_FAST = too_fast(CLICKS, SECONDS)


class Throttle:
    """Counts each user's clicks over a sliding window, and keeps only those who clicked lately."""

    def __init__(self) -> None:
        self._clicks: dict[int, list[float]] = {}
        self._swept_at = 0.0

    def allows(self, user: int) -> bool:
        """Count a click, unless it is one too many."""
        now = asyncio.get_running_loop().time()
        if now - self._swept_at > SECONDS:
            self._swept_at = now
            self._clicks = {
                u: times for u, times in self._clicks.items() if now - times[-1] < SECONDS
            }
        recent = [time for time in self._clicks.get(user, ()) if now - time < SECONDS]
        if len(recent) >= CLICKS:
            return False
        self._clicks[user] = [*recent, now]
        return True

    def forgive(self, user: int) -> None:
        """Moves that the game was waiting for are never too fast."""
        self._clicks.pop(user, None)
