"""Signals to the bot and to its workers, and workers that hang."""

import asyncio
import signal
import sqlite3
from contextlib import closing

import psutil
import pytest

from bot.screens import replies
from bot.screens.reader import ENGLISH
from bot.screens.screen import Action
from tests.bot.jobs import has_ended
from tests.wire.house import open_house
from tests.wire.scene import Scene, until
from tests.wire.together import together

STOP_LIMIT = "bot.watchdog.STOP_LIMIT"
TRAPS = {"tests.wire.traps.IS_LOADED": True}


@together
async def test_sigterm_finishes_the_work_in_flight_and_turns_new_clicks_away(folder):
    patient = {"bot.delivery.publisher.SHUTDOWN_PATIENCE": 60, "bot.throttle.CLICKS": 1000}
    patient[STOP_LIMIT] = 60
    async with open_house(folder, patient) as bot:
        scene = Scene(bot)
        await scene.begin()
        slow = scene.inject("edit_token", hang=True, when=lambda call: call.interaction.clicked)
        await scene.move()
        await until(lambda: slow.hits)
        await scene.move()
        bot.process.terminate()
        while await scene.press(scene.ann, Action.HELP).answered() != ENGLISH.text(
            replies.RESTARTING
        ):
            await asyncio.sleep(0.02)
        assert not scene.is_current()
        slow.clear()
        assert await bot.exited() == 0
        assert scene.is_current()
        assert bot.sql("SELECT * FROM unpublished") == []


@together
async def test_a_killed_worker_is_replaced_and_none_outlives_the_bot(folder):
    async with open_house(folder, HOBBIT_WORKERS="2") as bot:

        async def let_the_ai_move(scene):
            before = ai_moves(scene)
            while ai_moves(scene) == before:
                await scene.move()
                await until(lambda: scene.table.waiting == tuple(scene.match.awaited_people))

        scenes = [Scene(bot, people=1) for _ in range(2)]
        await asyncio.gather(*(scene.begin(ai=2) for scene in scenes))
        for scene in scenes:
            await until(lambda scene=scene: ai_moves(scene) == 2)
        first = workers(bot)
        for worker in first:
            worker.kill()
        await let_the_ai_move(scenes[0])
        second = workers(bot)
        assert set(second) - set(first)
        assert await bot.terminate() == 0
        assert not any(worker.is_running() for worker in first + second)


@together
async def test_a_stopped_worker_is_replaced_with_one_log_line(folder):
    async with open_house(folder, HOBBIT_WORKERS="1") as bot:
        first, second = Scene(bot, people=1), Scene(bot, people=1)
        await first.begin(ai=2)
        await until(lambda: ai_moves(first) == 2)
        (stopped,) = workers(bot)
        stopped.suspend()
        logged = len(bot.log)
        await second.begin(ai=2)
        await until(lambda: ai_moves(second) == 2)
        assert not stopped.is_running()
        assert complaints(bot, logged) == ["a worker hung before think: replacing it"]


@together
async def test_a_worker_that_hangs_on_a_picture_is_replaced_with_one_log_line(folder):
    async with open_house(folder, TRAPS, HOBBIT_WORKERS="1", HOBBIT_PICTURES="true") as bot:
        (folder / "paint.trap").touch()
        scene = Scene(bot, people=1)
        await scene.party.begin("quest", ai=2)
        await until(lambda: ai_moves(scene) == 2 and complaints(bot))
        await until(lambda: scene.channel.board.attachments)
        assert complaints(bot) == ["a worker hung during paint: replacing it"]


@pytest.mark.parametrize("count", ["0", "1"])
@together
async def test_sigterm_ends_a_bot_whose_ai_hangs(folder, count):
    async with open_house(folder, TRAPS | {STOP_LIMIT: 1}, HOBBIT_WORKERS=count) as bot:
        (folder / "think.trap").touch()
        # With no workers the loop is stuck, and the game's first board may never come.
        beginning = asyncio.create_task(Scene(bot, people=1).begin(ai=2))
        await until((folder / "think.sprung").exists)
        beginning.cancel()
        await check_that_sigterm_ends_it_all(bot)


@together
async def test_sigterm_ends_a_bot_while_discord_hangs_and_the_database_is_locked(folder):
    slow = {
        "bot.discord_api.inner_names.REQUEST_TIMEOUT": 600,
        "bot.delivery.publisher.SHUTDOWN_PATIENCE": 600,
        "engine.storage.database.BUSY_TIMEOUT": 600,
    }
    async with open_house(folder, slow | {STOP_LIMIT: 1}) as bot:
        scene = Scene(bot)
        await scene.begin()
        hanging = scene.inject("edit*", hang=True, times=None)
        await scene.move()
        await until(lambda: hanging.hits)
        with closing(sqlite3.connect(bot.database)) as db:
            db.execute("BEGIN IMMEDIATE")
            await check_that_sigterm_ends_it_all(bot)
        hanging.clear()
        assert "killing the bot" in bot.log
        await bot.start()
        await scene.caught_up()
        assert scene.table.moves == 1


async def check_that_sigterm_ends_it_all(bot):
    children = psutil.Process(bot.process.pid).children()
    assert await bot.terminate() in (0, -signal.SIGKILL)
    await until(lambda: all(has_ended(child) for child in children))


def complaints(bot, since=0):
    lines = bot.log[since:].splitlines()
    return [line.split(": ", 1)[1] for line in lines if " bot.workers: " in line]


def workers(bot):
    children = psutil.Process(bot.process.pid).children()
    # Unlike cmdline(), this does not raise for a child that has died and is not yet reaped.
    lines = {child: child.as_dict(["cmdline"])["cmdline"] or [] for child in children}
    return [child for child, line in lines.items() if "--multiprocessing-fork" in line]


def ai_moves(scene):
    query = "SELECT count(*) FROM moves WHERE table_id = ? AND maker = 'ai'"
    return scene.bot.sql(query, scene.table.id)[0][0]
