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
