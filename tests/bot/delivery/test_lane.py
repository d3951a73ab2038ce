import asyncio

from bot.delivery import lane
from bot.delivery.faults import DeliveryError, Fault
from engine.tasks import Tasks


async def test_requests_made_while_it_is_busy_become_one_more_run():
    runs = []

    async def work():
        runs.append(None)
        if len(runs) == 1:
            for _ in range(5):
                board.request()

    board = lane.Lane("board", work, Tasks(), lambda: None)
    board.request()
    await board.rested()
    assert len(runs) == 2


async def test_a_failure_that_asks_for_another_run_does_not_spin():
    runs = []

    async def work():
        runs.append(None)
        board.request()
        await asyncio.sleep(0)
        raise DeliveryError(Fault.PASSING, "HTTP 503")

    board = lane.Lane("board", work, Tasks(), lambda: None)
    board.request()
    await asyncio.wait_for(board.rested(), 30)
    board.stop()
    assert len(runs) == 1
    assert board.is_behind
