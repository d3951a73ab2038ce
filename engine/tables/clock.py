"""Table time: wall time less all the time that the bot was unable to play."""

from collections.abc import Callable, Hashable

Stamp = tuple[float, float]  # a table time, and the downtime until then


class TableClock:
    """Every deadline is in table time, so an outage moves them all without touching one row."""

    def __init__(self, wall: Callable[[], float], stamp: Stamp | None) -> None:
        self.wall = wall
        self._stopped_at, self._downtime = stamp or (wall(), 0.0)
        self._causes: set[Hashable] = {"offline"}

    @property
    def is_running(self) -> bool:
        return not self._causes

    @property
    def downtime(self) -> float:
        return self._downtime if self.is_running else self.wall() - self._stopped_at

    @property
    def stopped_for(self) -> float:
        return self.downtime - self._downtime

    def now(self) -> float:
        return self.wall() - self._downtime if self.is_running else self._stopped_at

    def is_stopped_by(self, cause: Hashable) -> bool:
        return cause in self._causes

    def stop(self, cause: Hashable) -> None:
        self._stopped_at = self.now()
        self._causes.add(cause)

    def start(self, cause: Hashable) -> None:
        downtime = self.downtime
        self._causes.discard(cause)
        if self.is_running:
            self._downtime = downtime

    def reach(self, time: float) -> None:
        """A timer has waited until `time`, even if the wall clock was set back meanwhile."""
        if self.is_running:
            self._downtime -= max(0, time + 1e-3 - self.now())
