"""Time in which the real process could not hear its players is charged to nobody."""

import asyncio
import json
import re
import time

import pytest

from bot.screens.screen import Action
from tests.loopback import BotProcess, Limits, Loopback
from tests.wire.house import HURRIED, open_house
from tests.wire.scene import Scene, until
from tests.wire.together import together

LIMIT = 3
SHORT_TURNS = {"engine.model.schedule.TURN_LIMIT": {"live": LIMIT}}


def makers(bot):
    return [maker for (maker,) in bot.sql("SELECT maker FROM moves WHERE number ORDER BY number")]


async def begin_and_at_once(scene, trouble):
    """The trouble starts as the first turn is shown, however slow this machine is."""

    def on_first_turn(message):
        if message.audience is None and message.controls(Action.MORE):
            scene.discord.on_message.remove(on_first_turn)
            trouble()

    scene.discord.on_message.append(on_first_turn)
    await scene.party.begin("quest")


@together
async def test_the_time_of_a_suspended_process_is_given_back(folder):
    async with open_house(folder) as bot:
        scene = Scene(bot)
        await scene.begin()
        before = scene.downtime
        with bot.frozen():
            await asyncio.sleep(4)
        await scene.move()
        assert scene.downtime - before >= 4


@pytest.mark.parametrize("step", [86400, -86400])
@together
async def test_a_stepped_clock_takes_no_turn_and_the_timestamp_follows_it(folder, step):
    def seconds_left():
        return int(re.search(r"<t:(\d+):R>", scene.channel.board.text)[1]) - time.time() - step

    async with Loopback(Limits.off(deadline=60)) as discord, BotProcess(discord, folder) as bot:
        bot.arguments = ["-m", "tests.wire.stepped", json.dumps(HURRIED), "run"]
        await bot.start()
        scene = Scene(bot)
        await scene.begin()
        (folder / "next").write_text(str(step))
        (folder / "next").rename(folder / "step")

        await until(lambda: 0 < seconds_left() <= 121)

        await scene.move()
        assert makers(bot) == ["person"]


@together
async def test_a_deadline_on_a_quiet_but_sound_line_falls_without_waiting_for_a_heartbeat(folder):
    async with open_house(folder, SHORT_TURNS) as bot:
        await Scene(bot).party.begin("quest")
        await bot.discord.until(lambda: "timeout" in makers(bot), 30)


@together
async def test_a_click_made_in_time_on_a_line_that_has_gone_silent_counts(folder):
    async with open_house(folder, SHORT_TURNS) as bot:
        gateway, scene = bot.discord.gateway, Scene(bot)
        await begin_and_at_once(scene, gateway.go_silent)
        scene.click_a_move(on=scene.channel.board)

        await asyncio.sleep(LIMIT + 2)
        assert makers(bot) == []
        gateway.drop()

        assert (await until(lambda: makers(bot)))[0] == "person"


@together
async def test_no_time_runs_out_while_the_server_is_unavailable(folder):
    async with open_house(folder, SHORT_TURNS) as bot:
        gateway, guild, scene = bot.discord.gateway, bot.discord.guild, Scene(bot)
        outage = {"id": str(guild.id), "unavailable": True}
        await begin_and_at_once(scene, lambda: gateway.dispatch("GUILD_DELETE", outage))

        await asyncio.sleep(LIMIT + 3)
        assert makers(bot) == []
        gateway.dispatch("GUILD_CREATE", guild.json())

        await until(lambda: "timeout" in makers(bot))
