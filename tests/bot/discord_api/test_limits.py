import asyncio

from bot.discord_api.limits import BURST, SPARE_BURST, Limiter, Priority


async def test_tables_go_before_pings_that_came_first():
    gate, order = Limiter(), []

    async def pass_through(priority):
        await gate.turn(priority)
        order.append(priority)

    arrivals = [Priority.PING] * (BURST + 3) + [Priority.BOARD] * 3
    await asyncio.gather(*map(pass_through, arrivals))
    assert order[BURST:] == [Priority.BOARD] * 3 + [Priority.PING] * 3


async def test_spare_requests_run_out():
    gate = Limiter()
    assert all(gate.take_spare() for _ in range(SPARE_BURST))
    assert not all(gate.take_spare() for _ in range(SPARE_BURST))
