"""Table time: the time in which the bot was able to play."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

Stamp = tuple[float, float]  # a table time, and the downtime until then

PULSE = 1  # seconds
LONGEST_STALL = 3
_TIMER_SLACK = 0.01


class TableClock:
    """Every deadline is in table time, so an outage moves them all without touching one row.

    It counts on `steady`, a monotonic clock, so setting the wall clock moves no deadline.
    """

    def __init__(
        self, wall: Callable[[], float], steady: Callable[[], float], stamp: Stamp | None
    ) -> None:
        self.wall = wall
        self.listeners: list[Callable[[], None]] = []  # told when it stops, starts or goes back
        self._steady = steady
        self._stopped_at, self.stamped_downtime = stamp or (wall(), 0.0)
        self._causes: set[Hashable] = {"offline"}
        self._behind_steady = 0.0
        self._pulsed_at: float | None = None

    @property
    def is_running(self) -> bool:
        return not self._causes

    @property
    def downtime(self) -> float:
        """Add it to a table time to get wall time."""
        return self.wall() - self.now()

    def now(self) -> float:
        if not self.is_running:
            return self._stopped_at
        if self._pulsed_at is not None:
            self.pulse()
        return self._steady() - self._behind_steady

    def pulse(self) -> None:
        """Once called, it must be called every `PULSE`: a longer gap is a suspended process."""
        before, self._pulsed_at = self._pulsed_at, self._steady()
        if before is not None and self._pulsed_at - before > LONGEST_STALL:
            self._behind_steady += self._pulsed_at - before

    def is_stopped_by(self, cause: Hashable) -> bool:
        return cause in self._causes

    def stop(self, cause: Hashable) -> None:
        """It stands still until every cause has been taken away by `start`."""
        if cause not in self._causes:
            self._stopped_at = self.now()
            self._causes.add(cause)
            self._announce()

    def start(self, cause: Hashable) -> None:
        if cause in self._causes:
            now = self.now()
            self._causes.remove(cause)
            self._set(now)
            self._announce()

    @contextmanager
    def stopped_for(self, cause: Hashable) -> Iterator[None]:
        self.stop(cause)
        try:
            yield
        finally:
            self.start(cause)

    def go_back_to(self, time: float) -> None:
        """For an outage that began before it was noticed."""
        self._set(min(time, self.now()))
        self._announce()

    def reach(self, time: float) -> None:
        """A timer has waited until `time`, though rounding may say that it is a little early."""
        if self.is_running and -_TIMER_SLACK < time - self.now() < _TIMER_SLACK:
            self._set(max(self.now(), time + 1e-3))

    def _set(self, time: float) -> None:
        if self._pulsed_at is not None:
            self.pulse()
        self._stopped_at, self._behind_steady = time, self._steady() - time

    def _announce(self) -> None:
        for listener in self.listeners:
            listener()
