import asyncio

from bot.delivery import limiter
from bot.delivery.limiter import BURST, Limiter, Priority


async def test_tables_go_before_pings_that_came_first():
    gate, order = Limiter(), []

    async def pass_through(priority):
        await gate.turn(priority)
        order.append(priority)

    arrivals = [Priority.PING] * (BURST + 3) + [Priority.BOARD] * 3
    await asyncio.gather(*map(pass_through, arrivals))
    assert order[BURST:] == [Priority.BOARD] * 3 + [Priority.PING] * 3


async def test_it_is_busy_only_after_a_run_of_requests(monkeypatch):
    monkeypatch.setattr(limiter, "BURST", 1000)
    gate = Limiter()
    await gate.turn(Priority.BOARD)
    assert not gate.is_busy
    for _ in range(200):
        await gate.turn(Priority.BOARD)
    assert gate.is_busy


async def test_a_long_queue_is_pressure_before_any_of_it_has_gone():
    limiter = Limiter()
    assert not limiter.is_busy
    queue = [asyncio.create_task(limiter.turn(Priority.PANEL)) for _ in range(500)]
    await asyncio.sleep(0)
    assert limiter.is_busy
    for task in queue:
        task.cancel()
    await asyncio.wait(queue)
    assert not limiter.is_busy
