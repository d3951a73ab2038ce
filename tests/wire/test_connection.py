"""Troubles that reach every table at once."""

import asyncio
import json
import random

from bot.run import TRY_LATER
from tests.loopback import BotProcess, Loopback
from tests.wire.house import REQUEST_TIMEOUT, open_house
from tests.wire.scene import Scene, until
from tests.wire.together import together


@together
async def test_clicks_made_while_the_gateway_is_down_count_once_after_a_resume(folder):
    async with open_house(folder) as bot:
        gateway, scene = bot.discord.gateway, Scene(bot)
        await scene.begin()
        await gateway.reconnect()
        await scene.move()
        await scene.caught_up()
        gateway.drop()
        await scene.move()
        await scene.caught_up()
        assert (gateway.identifies, gateway.resumes, scene.table.moves) == (1, 2, 2)

        downtime = scene.downtime
        await gateway.invalidate()
        await until(lambda: gateway.identifies == 2)
        await scene.move()
        await scene.caught_up()
        assert scene.downtime > downtime
        assert bot.discord.counts["commands"] == 1


@together
async def test_waits_that_outlast_the_timeout_leave_no_route_shut(folder):
    async with open_house(folder, {REQUEST_TIMEOUT: 1}) as bot:
        scene = Scene(bot)
        await scene.begin()
        scene.fail_board("edit", status=429, is_global=True, retry_after=1.5)
        await scene.move()
        await scene.caught_up()
        assert bot.discord.statuses[429] == 1
        await Scene(bot).begin()

        # Every table opens its DMs under one of discord.py's limits, so these queue up.
        bot.discord.inject("open_dm", hang=True)
        bot.discord.inject("open_dm", delay=0.1, times=None)
        await asyncio.gather(*(Scene(bot, people=5).begin() for _ in range(2)))


@together
async def test_both_games_reach_one_result_on_a_bad_network(folder):
    async with open_house(folder) as bot:
        dice, quest, hobbiton = random.Random(1), Scene(bot), Scene(bot)
        await asyncio.gather(quest.party.begin("quest"), hobbiton.party.begin("hobbiton"))
        troubles = [{"reset": True}, {"reset": True, "applied": True}, {"delay": 0.02}]
        faults = [
            bot.discord.inject("*", times=None, when=lambda _: dice.random() < 0.02, **trouble)
            for trouble in troubles
        ]
        for scene in (quest, hobbiton):
            scene.party.patience = 0.5
        await asyncio.gather(quest.party.play(), hobbiton.party.play())
        assert all(fault.hits for fault in faults)
        for scene in (quest, hobbiton):
            await scene.caught_up()
            assert (scene.table.result.ending, len(scene.channel.results)) == ("played", 1)
            scene.check_replay()


@together
async def test_a_login_that_hangs_is_given_up(folder):
    async with Loopback() as discord, BotProcess(discord, folder) as bot:
        discord.inject("me", hang=True)
        hurry = json.dumps({"bot.client.LOGIN_PATIENCE": 0.5})
        bot.arguments = ["-m", "tests.wire.hurried", hurry, "run"]
        await bot.start(wait=False)
        assert await bot.exited() == TRY_LATER
        assert "cannot be reached" in bot.log.splitlines()[-1]
