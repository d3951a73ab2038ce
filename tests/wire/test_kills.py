"""The short kill run. Its checks are in `tests.loopback.audit`, and raise when one fails."""

import sqlite3
from contextlib import closing

from bot.screens.screen import Action
from tests.loopback.kill_run import AIMED, kill_run
from tests.wire.house import REQUEST_TIMEOUT, open_house
from tests.wire.scene import Scene, dm_of, time_for_retries, until


async def test_games_lose_nothing_and_finish_though_the_bot_is_killed_five_times(tmp_path):
    figures = await kill_run(tmp_path, kills=5, tables=2, seed=1)

    assert figures["kills"].keys() >= set(AIMED) - {"repost"}
    assert sum(figures["kills"].values()) == 5
    assert figures["games"].keys() == {"hobbiton", "quest"}
    assert figures["private"].keys() >= {"practice", "daily", "lesson"}
    assert figures["moves"].keys() == {"person", "ai"}
    assert figures["screens_checked"] > figures["secret_screens"] > 0


async def test_a_dm_that_was_edited_just_before_a_kill_is_not_taken_on_trust(tmp_path):
    async with open_house(tmp_path, {REQUEST_TIMEOUT: 60}) as bot:
        scene = Scene(bot)
        await scene.begin()

        async def bid(place):
            moves, tag = scene.table.moves, scene.table.decision_tag
            scene.press(scene.ann, Action.MOVE, tag, f"bid:{place}", dm_of(scene.ann))
            await until(lambda: scene.table.moves > moves)

        await bid(0)
        await scene.caught_up()
        await time_for_retries()
        unanswered = scene.inject("edit_token", scene.ann.dm_channel, applied=True, hang=True)
        await bid(1)
        await until(lambda: unanswered.hits)
        await bid(0)  # so the buttons that it wants are the last that it knows it has shown
        await bot.kill()
        assert not scene.is_current()

        await bot.start()

        await scene.caught_up()


async def test_a_move_of_the_board_is_finished_though_the_result_came_first(tmp_path):
    async with open_house(tmp_path, {REQUEST_TIMEOUT: 60}) as bot:
        scene = Scene(bot)
        await scene.begin()
        unanswered = scene.inject("send", applied=True, hang=True)
        scene.ann.command(scene.channel, "table")
        await until(lambda: unanswered.hits)
        scene.press(scene.ann, Action.RESIGN)
        await until(lambda: scene.table.status == "over")
        await bot.kill()
        with closing(sqlite3.connect(bot.database)) as db, db:
            result = (scene.table.id, scene.channel.id)
            db.execute("INSERT INTO messages VALUES (?, 'result', ?, 1, 'live', -1)", result)

        await bot.start()

        await scene.caught_up()
