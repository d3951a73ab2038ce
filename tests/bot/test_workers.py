"""Real worker processes that die, hang or are only slow."""

import asyncio
import multiprocessing
import sys
import time
from functools import partial

import psutil
import pytest

from bot.workers import WorkerError, Workers
from tests.bot import jobs
from tests.bot.process import ending, python
from tests.wire.scene import PATIENCE, until

LIMIT = 0.7


@pytest.fixture
async def hire(monkeypatch):
    monkeypatch.setattr("bot.workers.TAKE_LIMIT", PATIENCE)
    hired = []

    def hire(count=1, time_limit=LIMIT):
        hired.append(Workers(count, time_limit=time_limit))
        return hired[-1]

    yield hire
    for workers in hired:
        await workers.close()


@pytest.fixture
def notes(tmp_path):
    return tmp_path / "notes"


def noted(notes):
    return [int(pid) for pid in notes.read_text().split()] if notes.exists() else []


async def test_jobs_behind_a_hung_one_share_one_replacement(hire, notes, caplog):
    workers = hire()
    queued = [workers.run(jobs.hang_once, notes), *(workers.run(jobs.pid, n) for n in range(5))]
    assert len(set(await asyncio.gather(*queued))) == 1
    assert not psutil.pid_exists(*noted(notes))
    assert caplog.messages == ["a worker hung during hang_once: replacing it"]


async def test_a_job_that_always_hangs_fails_after_one_retry_behind_the_others(hire, notes):
    workers = hire()
    error, other = await asyncio.gather(
        workers.run(jobs.hang, notes), workers.run(jobs.pid, None), return_exceptions=True
    )
    assert isinstance(error, WorkerError)
    assert noted(notes)[1:] == [other]
    assert await workers.run(abs, -1) == 1


async def test_a_job_that_kills_its_worker_fails_and_shows_no_secret(hire, caplog):
    with pytest.raises(WorkerError, match=r"^a worker died with exit code 3 during a job$"):
        await hire().run(partial(jobs.die), "a secret hand")
    assert caplog.messages == ["a worker died with exit code 3 during a job: replacing it"] * 2


async def test_a_jobs_own_error_is_passed_on_and_costs_no_worker(hire, caplog):
    workers = hire()
    before = await workers.run(jobs.pid, None)
    with pytest.raises(TypeError, match="In the worker: Traceback"):
        await workers.run(abs, None)
    assert await workers.run(jobs.pid, None) == before
    assert caplog.messages == []


async def test_a_long_queue_is_not_a_hang(hire, caplog):
    workers = hire()
    await asyncio.gather(*(workers.run(time.sleep, LIMIT / 20) for _ in range(30)))
    assert caplog.messages == []


async def test_a_cancelled_job_gives_its_answer_to_nobody_else(hire):
    workers = hire(time_limit=None)
    before = await workers.run(jobs.pid, None)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(workers.run(time.sleep, 0.2), 0.05)
    assert await workers.run(jobs.pid, None) == before


async def test_a_job_outlasts_the_death_of_every_idle_worker(hire):
    workers = hire(2, time_limit=None)
    others = set(multiprocessing.active_children())
    await asyncio.gather(*(workers.run(time.sleep, 0.1) for _ in range(4)))
    for process in set(multiprocessing.active_children()) - others:
        process.kill()
    assert await workers.run(abs, -1) == 1


async def test_a_worker_stopped_while_idle_cannot_block_a_large_job(hire, monkeypatch, caplog):
    workers = hire()
    stopped = psutil.Process(await workers.run(jobs.pid, None))
    stopped.suspend()
    monkeypatch.setattr("bot.workers.TAKE_LIMIT", LIMIT)
    # The replacement must not meet the short limit.
    monkeypatch.setattr("bot.workers.log.filters", [lambda _: monkeypatch.undo() or True])
    assert await workers.run(len, bytes(5_000_000)) == 5_000_000
    assert not stopped.is_running()
    assert caplog.messages == ["a worker hung before len: replacing it"]


async def test_a_worker_stopped_while_starting_is_replaced(hire, monkeypatch, caplog):
    monkeypatch.setattr("bot.workers.TAKE_LIMIT", LIMIT)
    spawned = multiprocessing.get_context("spawn").Process
    start, stopped = spawned.start, []

    def start_and_stop_the_first(process):
        start(process)
        if not stopped:
            stopped.append(psutil.Process(process.pid))
            stopped[0].suspend()

    monkeypatch.setattr(spawned, "start", start_and_stop_the_first)
    assert await hire().run(abs, -1) == 1
    assert not stopped[0].is_running()
    assert caplog.messages == ["a worker hung before abs: replacing it"]


async def test_a_start_that_is_slow_every_time_is_given_longer(hire, monkeypatch, caplog):
    monkeypatch.setattr("bot.workers.TAKE_LIMIT", 0.1)
    assert await hire().run(str, jobs.SlowToLoad(LIMIT * 1.2)) == "None"
    assert len(caplog.messages) == 1


async def test_closing_waits_for_no_job_even_with_no_time_limit(hire, notes, caplog):
    workers = hire(time_limit=None)
    queued = asyncio.gather(*(workers.run(jobs.hang, notes) for _ in "ab"), return_exceptions=True)
    (hung,) = await until(lambda: noted(notes))
    await asyncio.wait_for(workers.close(), PATIENCE)
    assert [type(error) for error in await queued] == [WorkerError] * 2
    assert not psutil.pid_exists(hung)
    assert caplog.messages == []
    with pytest.raises(WorkerError, match="closed"):
        await workers.run(abs, -1)


@pytest.mark.parametrize("arguments", [["script.py"], ["-m", "script"]])
async def test_no_worker_runs_the_main_script_again(tmp_path, arguments):
    script = """
import asyncio, sys
from bot.workers import Workers

async def main():
    workers = Workers(3)
    await asyncio.gather(*(workers.run(abs, n) for n in range(3)))
    await workers.close()

print("running", file=sys.stderr)
before = __spec__
asyncio.run(main())
assert __spec__ is before
"""
    (tmp_path / "script.py").write_text(script)
    async with python(tmp_path, *arguments) as process:
        assert await ending(process) == (0, "running\n")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can tie a process to its parent")
async def test_a_hung_worker_does_not_outlive_a_killed_parent(tmp_path, notes):
    script = """
import asyncio, pathlib
from bot.workers import Workers
from tests.bot.jobs import hang

asyncio.run(Workers(1).run(hang, pathlib.Path("notes")))
"""
    async with python(tmp_path, "-c", script) as parent:
        worker = psutil.Process((await until(lambda: noted(notes)))[0])
        parent.kill()
        try:
            assert await until(lambda: jobs.has_ended(worker))
        finally:
            if not jobs.has_ended(worker):
                worker.kill()
