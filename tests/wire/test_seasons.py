"""A season's end, across a real kill."""

import sqlite3
from contextlib import closing

from bot.screens.screen import Action
from engine.model.seasons import start_of
from tests.wire.house import REQUEST_TIMEOUT, open_house
from tests.wire.scene import Scene, until

LONG_AGO = "2025-03"
BACKDATE = f"""
    UPDATE tables SET ended_at = {start_of(LONG_AGO)};
    UPDATE standings SET period = '{LONG_AGO}' WHERE period != 'all';
    UPDATE seasons SET month = '{LONG_AGO}';
    UPDATE wake_ups SET owner = (SELECT guild || '/' || month FROM seasons), due = 0
        WHERE job = 'season';
"""


async def test_a_kill_between_the_announcement_and_its_record_does_not_repeat_it(tmp_path):
    async with open_house(tmp_path, {REQUEST_TIMEOUT: 60}) as bot:
        scene = Scene(bot)
        await scene.begin()
        while not all(seat.has_moved for seat in scene.table.seats):
            await scene.move()
        scene.press(scene.ann, Action.RESIGN)
        await until(lambda: bot.sql("SELECT 1 FROM messages WHERE slot = 'result'"))
        await bot.kill()
        with closing(sqlite3.connect(bot.database)) as db:
            db.executescript(BACKDATE)
        unanswered = scene.inject("send", applied=True, hang=True)
        await bot.start()
        await until(lambda: unanswered.hits)
        await bot.kill()
        posts = len(scene.requests("send"))

        await bot.start()

        await until(lambda: not bot.sql("SELECT 1 FROM wake_ups WHERE job = 'season'"))
        (posted,) = (it for it in scene.channel.public if it.controls(Action.HALL_OF_FAME))
        assert "**Ben** is the champion" in posted.text
        assert bot.sql("SELECT message FROM seasons") == [(posted.id,)]
        assert len(scene.requests("send")) == posts  # so it does not rest on the nonce
