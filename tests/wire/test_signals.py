"""SIGTERM to the bot, and SIGKILL to its workers."""

import asyncio

import psutil

from bot.client import RESTARTING
from bot.screens.screen import Action
from tests.wire.house import open_house
from tests.wire.scene import Scene, until
from tests.wire.together import together


@together
async def test_sigterm_finishes_the_work_in_flight_and_turns_new_clicks_away(folder):
    patient = {"bot.delivery.publisher.SHUTDOWN_PATIENCE": 60, "bot.throttle.CLICKS": 1000}
    async with open_house(folder, patient) as bot:
        scene = Scene(bot)
        await scene.begin()
        slow = scene.inject("edit_token", hang=True, when=lambda call: call.interaction.clicked)
        await scene.move()
        await until(lambda: slow.hits)
        await scene.move()
        bot.process.terminate()
        while await scene.press(scene.ann, Action.HELP).answered() != RESTARTING:
            await asyncio.sleep(0.02)
        assert not scene.is_current()
        slow.clear()
        assert await bot.exited() == 0
        assert scene.is_current()
        assert bot.sql("SELECT * FROM unpublished") == []


@together
async def test_a_killed_worker_is_replaced_and_none_outlives_the_bot(folder):
    async with open_house(folder, HOBBIT_WORKERS="2") as bot:

        def workers():
            children = psutil.Process(bot.process.pid).children()
            return [child for child in children if "--multiprocessing-fork" in child.cmdline()]

        async def let_the_ai_move(scene):
            before = ai_moves(scene)
            while ai_moves(scene) == before:
                await scene.move()
                await until(lambda: scene.table.waiting == tuple(scene.match.awaited_people))

        scenes = [Scene(bot, people=1) for _ in range(2)]
        await asyncio.gather(*(scene.begin(ai=2) for scene in scenes))
        for scene in scenes:
            await until(lambda scene=scene: ai_moves(scene) == 2)
        first = workers()
        first[0].kill()
        await let_the_ai_move(scenes[0])
        second = workers()
        assert set(second) - set(first)
        assert await bot.terminate() == 0
        assert not any(worker.is_running() for worker in first + second)


def ai_moves(scene):
    return sum(seat.moves for seat in scene.table.seats if seat.ai)
