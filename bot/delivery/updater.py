"""Work on Discord that is done one attempt at a time, and tried again when it fails."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Enum, auto

from bot.discord_api.errors import Fault, RequestError
from engine.storage.errors import StorageError
from engine.tasks import Tasks

RETRY_DELAYS = (1, 6, 15, 30, 60, 120, 300, 600, 1800)

log = logging.getLogger(__name__)


class Activity(Enum):
    """Where an updater stands."""

    DONE = auto()
    RUNNING = auto()
    RETRYING = auto()  # waits for its timer, or for `request`
    FAILED = auto()  # waits for `request`
    BLOCKED = auto()  # waits for `prompt`, since Discord bans a bot that keeps being refused


class Updater(ABC):
    """Runs `work` on request. Requests that come while it runs become one more run."""

    def __init__(self, label: str, tasks: Tasks, on_rest: Callable[[], None]) -> None:
        self.activity = Activity.DONE
        self._label = label
        self._tasks = tasks
        self._on_rest = on_rest
        self._requests = self._prompts = self._failures = 0
        self._task: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None

    @abstractmethod
    async def work(self) -> None: ...

    def request(self) -> None:
        """Something has changed."""
        self._requests += 1
        if self.activity not in (Activity.RUNNING, Activity.BLOCKED):
            self._start()

    def prompt(self) -> None:
        """Whatever was in the way may be gone."""
        self._prompts += 1
        if self.activity not in (Activity.RUNNING, Activity.DONE):
            self._start()

    async def wait(self) -> None:
        """Until it is not running, whether or not it has succeeded."""
        if self._task:
            await asyncio.wait([self._task])

    def cancel_retry(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _start(self) -> None:
        self.cancel_retry()
        self.activity, self._task = Activity.RUNNING, self._tasks.run(self._run())

    async def _run(self) -> None:
        while True:
            self._requests = self._prompts = 0
            activity = await self._attempt()
            # A retry keeps its delay, or a failure that itself causes a change would spin.
            waiting = self._prompts if activity is Activity.BLOCKED else self._requests
            if activity is Activity.RETRYING or not waiting:
                break
        self._failures = self._failures + 1 if activity is Activity.RETRYING else 0
        if self._failures > len(RETRY_DELAYS):
            activity = Activity.FAILED
        elif self._failures:
            delay = RETRY_DELAYS[self._failures - 1]
            self._timer = asyncio.get_running_loop().call_later(delay, self._start)
        self.activity, self._task = activity, None
        self._on_rest()

    async def _attempt(self) -> Activity:
        try:
            await self.work()
        except (RequestError, StorageError) as error:
            log.warning("%s: %s", self._label, error)
            if isinstance(error, StorageError) or error.fault.is_passing:
                return Activity.RETRYING
            return Activity.BLOCKED if error.fault is Fault.BLOCKED else Activity.FAILED
        except Exception:
            log.exception("%s cannot be shown", self._label)
            return Activity.FAILED
        return Activity.DONE
