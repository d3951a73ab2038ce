"""The one timer. It wakes the jobs that are due, and knows nothing of what they do."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from math import inf

from engine.model.schedule import DAY, HOUR
from engine.model.table_time import TableClock
from engine.model.wake_up import Job, Time, WakeUp
from engine.storage import wake_ups
from engine.storage.database import Database
from engine.storage.errors import StorageError
from engine.tasks import Tasks

Handler = Callable[[str], Awaitable[None]]  # given the job's owner

SHUTDOWN_PATIENCE = 1
FIRST_RETRY, SLOWEST_RETRY = 10, 6 * HOUR
WALL_SLACK = 0.01  # a timer may ring this much early

log = logging.getLogger(__name__)


class Scheduler:
    """Runs each job's handler when it is due, one run at a time, and again if it fails.

    A stored wake-up stays until its handler moves or clears it. Done in the commit that does the
    work, that makes the work happen once, wherever a crash falls.
    """

    def __init__(self, database: Database, clock: TableClock) -> None:
        self.handlers: dict[str, Handler] = {}  # by the job's name
        self.on_expected: Callable[[WakeUp], None] = lambda wake_up: None
        self.is_closed = False
        self._database = database
        self._clock = clock
        self._tasks = Tasks()
        self._loop: asyncio.Task[None] | None = None
        self._nap: asyncio.Task[None] | None = None
        self._next: dict[Time, float] = {"table": inf, "wall": inf}
        self._running: set[Job] = set()
        self._wanted: set[Job] = set()  # woken since their last run began
        self._ended: set[Job] = set()  # since the loop began to read what is due
        self._timers: dict[Job, asyncio.TimerHandle] = {}
        self._failures: Counter[Job] = Counter()  # in a row
        clock.listeners.append(self._clock_changed)

    def expect(self, wake_up: WakeUp) -> None:
        """Call it after the commit that stored the wake-up."""
        self.on_expected(wake_up)
        if wake_up.due <= self._now()[wake_up.time] or wake_up.job in self._failures:
            self.wake(wake_up.job)  # the commit may have mended one that was failing
        else:
            self._look_by(wake_up.time, wake_up.due)

    def wake(self, job: Job) -> None:
        """Run the job now, or once more if it is running. Nothing is stored."""
        if timer := self._timers.pop(job, None):
            timer.cancel()
        self._wanted.add(job)
        if job not in self._running and not self.is_closed:
            self._running.add(job)
            self._tasks.start(self._do(job))

    def wake_in(self, seconds: float, job: Job) -> None:
        """For a job that a restart may forget. One that is already waiting keeps its time."""
        if job not in self._timers and not self.is_closed:
            self._timers[job] = asyncio.get_running_loop().call_later(seconds, self.wake, job)

    def look_again(self) -> None:
        """Read afresh what is due, as is needed when the wall clock has jumped."""
        self._look_by("wall", -inf)

    async def close(self) -> None:
        self.is_closed = True
        for waiting in (self._loop, self._nap, *self._timers.values()):
            if waiting:
                waiting.cancel()
        await self._tasks.finish(SHUTDOWN_PATIENCE)

    async def _run(self) -> None:
        while True:
            self._next = {"table": inf, "wall": inf}
            self._ended.clear()
            try:
                jobs, later = await self._database.read(wake_ups.due, self._now())
            except Exception as error:
                _log_failure("the timer", error)
                jobs, later = [], {"wall": self._clock.wall() + FIRST_RETRY}
            for job in jobs:
                # One that has ended meanwhile may have been read as it stood before its work.
                if not (job in self._running or job in self._ended or job in self._failures):
                    self.wake(job)
            for time, due in later.items():
                self._look_by(time, due)
            await self._sleep()

    async def _sleep(self) -> None:
        """Until the next wake-up. An earlier one cuts the nap short, and it is taken anew."""
        while True:
            table = self._next["table"] - self._clock.now() if self._clock.is_running else inf
            wait = min(table, self._next["wall"] - self._clock.wall(), DAY)
            self._nap = nap = asyncio.create_task(asyncio.sleep(wait))
            await asyncio.wait([nap])
            if not nap.cancelled():
                self._clock.reach(self._next["table"])
                return

    def _look_by(self, time: Time, due: float) -> None:
        if due < self._next[time]:
            self._next[time] = due
            if self._nap:
                self._nap.cancel()

    def _now(self) -> dict[Time, float]:
        return {"table": self._clock.now(), "wall": self._clock.wall() + WALL_SLACK}

    def _clock_changed(self) -> None:
        """The loop begins when the clock first runs, since jobs may need Discord."""
        self.look_again()
        if self._clock.is_running and not self.is_closed:
            self._loop = self._loop or self._tasks.start(self._run())
            for job in self._failures.keys() - self._running:  # the outage may have been why
                self.wake(job)

    async def _do(self, job: Job) -> None:
        try:
            while job in self._wanted and not self.is_closed:
                self._wanted.remove(job)
                await self.handlers[job.name](job.owner)
                del self._failures[job]
        except Exception as error:
            _log_failure(" ".join(job).strip(), error)
            self.wake_in(min(FIRST_RETRY * 2 ** self._failures[job], SLOWEST_RETRY), job)
            self._failures[job] += 1
        finally:
            self._running.remove(job)
            self._wanted.discard(job)
            self._ended.add(job)


def _log_failure(who: str, error: Exception) -> None:
    is_bug = not isinstance(error, StorageError)
    log.error("%s: cannot go on: %s", who, error, exc_info=is_bug)
