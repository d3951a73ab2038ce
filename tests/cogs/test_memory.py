import gc
import weakref

import pytest

from tests.club import is_over


@pytest.mark.parametrize("game", ["hobbiton", "quest"])
async def test_a_finished_table_is_freed_without_waiting_for_the_collector(club, game):
    await club.begin(game)
    await club.skip(is_over, short_by=1)
    stage = weakref.ref(club.bot.publisher.display(await club.match()).stage)
    await club.play()
    await club.env.advance_time(60)
    gc.collect()
    gc.disable()
    try:
        await club.command(club.ann, "start")
        assert stage() is None
    finally:
        gc.enable()
