"""People and the timer, with a turn that lasts half a second."""

import asyncio
import random
import time
from collections import Counter

from bot.screens.screen import Action
from engine.model import schedule
from tests.wire.house import open_house
from tests.wire.scene import Scene, until
from tests.wire.together import together

SHORT_TURNS = {
    "engine.model.schedule.TURN_LIMIT": {"live": 0.5},
    "bot.throttle.CLICKS": 1000,
    "bot.repeats.REPEAT_WITHIN": -1,  # so that every refusal can be read
}
OFFSETS = (-0.5, -0.02, -0.005, 0, 0.005)


@together
async def test_five_players_and_the_timer_at_once_make_one_legal_game(folder):
    async with open_house(folder, SHORT_TURNS) as bot, asyncio.timeout(120):
        scene, dice = Scene(bot, people=5), random.Random(1)
        await scene.party.begin("quest")
        clicks, makers = [], Counter()
        while makers["person"] < 15 or makers["timeout"] < 5:
            table = scene.table
            deadline = table.turn_at + scene.downtime + 0.5
            await asyncio.sleep(deadline + dice.choice(OFFSETS) - time.time())
            burst = [click for person in scene.people for click in clicks_of(scene, person)]
            await until(lambda burst=burst: all(click.acknowledged_at for click in burst))
            clicks += burst
            makers = Counter(maker for (maker,) in bot.sql("SELECT maker FROM moves"))
        for person in scene.people[1:]:
            scene.press(person, Action.RESIGN)
        await until(lambda: scene.channel.results and scene.is_current())
        scene.check_replay()
        assert any(click.said for click in clicks)
        assert not any("went wrong" in click.said for click in clicks)


def clicks_of(scene, person):
    """A move is clicked twice, as by an anxious player."""
    match = scene.match
    seat = match.seat_of(person.id)
    if match.table.seats[seat].away:
        return [scene.press(person, Action.BACK)]
    moves = match.rules.moves(match.state, seat) if schedule.is_running(match.table) else ()
    tag = match.table.decision_tag
    return [scene.press(person, Action.MOVE, tag, move) for move in moves[:1] * 2]


@together
async def test_an_overdue_player_resigns_only_if_discord_says_that_they_have_left(folder):
    async def overdue(**answer):
        scene = Scene(bot)
        ann = str(scene.ann.id)
        fault = bot.discord.inject(
            "member", times=None, when=lambda call: call.path["user_id"] == ann, **answer
        )
        await scene.party.begin("quest")
        await until(lambda: scene.table.result or scene.table.shut_out)
        assert 1 <= fault.hits <= 4
        return "waits" if scene.table.shut_out else scene.table.result.ending

    async with open_house(folder, SHORT_TURNS) as bot:
        endings = await asyncio.gather(
            overdue(status=404, code=10007),
            overdue(status=404, code=10013),
            overdue(status=503),
            overdue(status=403, code=50001),
        )
    assert endings == ["last_person", "last_person", "waits", "waits"]
