import asyncio
from types import SimpleNamespace

from bot.discord_api.limits import BURST, GLOBAL_LIMIT, SPARE_BURST, Ceiling, Limiter, Priority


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


async def test_hung_requests_hold_back_no_click_and_the_others_only_for_a_while(monkeypatch):
    monkeypatch.setattr("bot.discord_api.limits.LONGEST_COUNTED", 0.05)
    ceiling = Ceiling()

    def send(**headers):
        return ceiling.enter(None, SimpleNamespace(), SimpleNamespace(headers=headers))

    for _ in range(GLOBAL_LIMIT):
        await send(Authorization="Bot token")
    one_more = asyncio.create_task(send(Authorization="Bot token"))
    by_a_click = asyncio.create_task(send())
    await asyncio.sleep(0)

    assert by_a_click.done() and not one_more.done()
    await asyncio.wait_for(one_more, 5)
