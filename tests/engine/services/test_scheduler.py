"""On the real event loop and real clocks, with waits of a few hundredths of a second."""

import asyncio
import time

import pytest

from engine.model.table_time import TableClock
from engine.model.wake_up import Job, WakeUp
from engine.services.scheduler import Scheduler
from engine.storage import wake_ups
from engine.storage.errors import StorageError
from engine.storage.rows import fetch_all

SOON = 0.05


class Seasons:
    """An owner that is not a table. Its handler clears its wake-up."""

    def __init__(self, database):
        self.database = database
        self.clock = TableClock(time.time, time.monotonic, None)
        self.scheduler = Scheduler(database, self.clock)
        self.scheduler.handlers["season"] = self.end
        self.ended = asyncio.Queue()

    async def end(self, owner):
        await self.database.write(wake_ups.clear, Job("season", owner))
        self.ended.put_nowait(owner)

    async def store(self, owner, wait, in_time):
        now = self.clock.now() if in_time == "table" else self.clock.wall()
        wake_up = WakeUp(Job("season", owner), now + wait, in_time)
        await self.database.write(wake_ups.put, wake_up)
        return wake_up

    async def plan(self, owner, wait, in_time):
        self.scheduler.expect(await self.store(owner, wait, in_time))

    async def next(self):
        return await asyncio.wait_for(self.ended.get(), 10)


@pytest.fixture
async def seasons(database):
    seasons = Seasons(database)
    yield seasons
    await seasons.scheduler.close()


@pytest.mark.parametrize("in_time", ["table", "wall"])
async def test_what_an_earlier_process_stored_is_done_once_and_not_early(seasons, in_time):
    for owner, wait in (("missed", -1000), ("soon", 4 * SOON), ("far off", 1000)):
        await seasons.store(owner, wait, in_time)

    seasons.clock.start("offline")

    assert {await seasons.next(), await seasons.next()} == {"missed", "soon"}
    await seasons.scheduler.close()
    assert seasons.ended.empty()
    assert await seasons.database.read(fetch_all, "SELECT owner FROM wake_ups") == [("far off",)]


async def test_an_earlier_wake_up_cuts_the_sleep_short(seasons):
    seasons.clock.start("offline")
    await seasons.plan("far off", 1000, "wall")
    await seasons.plan("soon", SOON, "table")
    assert await seasons.next() == "soon"


async def test_wall_time_goes_on_while_table_time_is_stopped(seasons):
    seasons.clock.start("offline")
    with seasons.clock.stopped_for("an outage"):
        await seasons.plan("in table time", SOON, "table")
        await seasons.plan("in wall time", 3 * SOON, "wall")
        assert await seasons.next() == "in wall time"
    assert await seasons.next() == "in table time"


async def test_a_job_that_fails_is_tried_again_and_holds_up_no_other(seasons, monkeypatch, caplog):
    monkeypatch.setattr("engine.services.scheduler.FIRST_RETRY", SOON)
    errors = [StorageError("The disk is full.")] * 2

    async def fail_at_first(owner):
        if owner == "unlucky" and errors:
            raise errors.pop()
        await seasons.end(owner)

    seasons.scheduler.handlers["season"] = fail_at_first
    await seasons.store("unlucky", -2, "wall")
    await seasons.store("lucky", -1, "wall")
    seasons.clock.start("offline")

    assert [await seasons.next(), await seasons.next()] == ["lucky", "unlucky"]
    assert caplog.messages == ["season unlucky: cannot go on: The disk is full."] * 2


async def test_a_job_that_is_woken_as_it_runs_runs_once_more_afterwards(seasons):
    steps, job = [], Job("season")

    async def work(owner):
        steps.append("begin")
        if len(steps) == 1:
            seasons.scheduler.wake(job)
            seasons.scheduler.wake(job)
        await seasons.end(owner)
        steps.append("end")

    seasons.scheduler.handlers["season"] = work
    seasons.scheduler.wake(job)
    await seasons.next()
    await seasons.next()
    await seasons.scheduler.close()

    assert steps == ["begin", "end"] * 2


async def test_a_job_that_ends_while_the_timer_reads_is_not_done_again(seasons, monkeypatch):
    due, job, first = wake_ups.due, Job("season", "spring"), asyncio.Future()

    async def due_as_the_job_ends(db, now):
        monkeypatch.setattr(wake_ups, "due", due)
        found = await due(db, now)
        seasons.scheduler.wake(job)
        first.set_result(await seasons.next())
        return found

    monkeypatch.setattr(wake_ups, "due", due_as_the_job_ends)
    await seasons.store("spring", -2, "wall")
    await seasons.store("summer", -1, "wall")
    seasons.clock.start("offline")

    assert [await first, await seasons.next()] == ["spring", "summer"]
    await seasons.scheduler.close()
    assert seasons.ended.empty()
