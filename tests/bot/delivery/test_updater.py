import asyncio

import pytest

from bot.delivery.updater import Activity, Updater
from bot.discord_api.errors import Fault, RequestError
from engine.tasks import Tasks


class Scripted(Updater):
    """Each run takes the next step: it calls a method five times, and then meets a fault."""

    def __init__(self, *steps):
        super().__init__("board", Tasks(), lambda: None)
        self.steps, self.runs = list(steps), 0

    async def work(self):
        self.runs += 1
        meanwhile, fault = self.steps.pop(0) if self.steps else (None, None)
        for _ in range(5 if meanwhile else 0):
            getattr(self, meanwhile)()
        await asyncio.sleep(0)
        if fault:
            raise RequestError(fault, "scripted")

    async def after(self, call):
        call()
        await self.wait()
        self.cancel_retry()
        return self.runs, self.activity


@pytest.mark.parametrize(
    ("meanwhile", "fault", "runs", "activity"),
    [
        ("request", None, 2, Activity.DONE),
        ("prompt", None, 1, Activity.DONE),
        ("request", Fault.PASSING, 1, Activity.RETRYING),
        ("request", Fault.REJECTED, 2, Activity.DONE),
        ("request", Fault.BLOCKED, 1, Activity.BLOCKED),
        ("prompt", Fault.BLOCKED, 2, Activity.DONE),
    ],
)
async def test_what_comes_while_it_runs_is_one_more_run_or_none(meanwhile, fault, runs, activity):
    updater = Scripted((meanwhile, fault))
    assert await updater.after(updater.request) == (runs, activity)


async def test_a_blocked_updater_runs_again_only_when_it_is_prompted():
    updater = Scripted((None, Fault.BLOCKED))
    await updater.after(updater.request)
    assert await updater.after(updater.request) == (1, Activity.BLOCKED)
    assert await updater.after(updater.prompt) == (2, Activity.DONE)
