"""One run of the monkey, from its seed to what it covered."""

import logging
import random
from collections import Counter
from contextlib import asynccontextmanager

from bot.screens.screen import Action
from engine.games.registry import GAMES
from tests.monkey import secrecy, tournament
from tests.monkey.checks import BugLog
from tests.monkey.finishing import finish_every_table
from tests.monkey.hands import Hands
from tests.monkey.whims import SEASONS_END, Whims, commands_of
from tests.monkey.world import open_world

FINISH_EVERY = 300
LAST_STEPS = 30
EVENTS = ("stale click", "wait", "restart", "leave the server", "return to the server")


class MonkeyError(AssertionError):
    """A run failed. The text has its seed and its last steps."""


@asynccontextmanager
async def open_monkey(database, seed):
    log = BugLog()
    logging.getLogger().addHandler(log)
    try:
        async with open_world(database, seed) as world:
            hands = Hands(world, random.Random(seed), log)
            try:
                yield hands
            except Exception as error:
                steps = [f"{n:6} {line}" for n, line in enumerate(hands.trail, 1)][-LAST_STEPS:]
                text = "\n".join([f"seed {seed}: {error}", "Last steps:", *steps])
                raise MonkeyError(text) from error
    finally:
        logging.getLogger().removeHandler(log)


async def roam(hands, steps, until=lambda: False):
    """Follow whims, until either limit. Every table is finished now and then, and at the end."""
    whims = Whims(hands)
    for number in range(1, steps + 1):
        await whims.step()
        if number % FINISH_EVERY == 0:
            await finish_every_table(hands)
        if number % 50 == 0 and until():
            break
    await finish_every_table(hands)


def endings(hands):
    return Counter(ending for (ending,) in hands.club.sql("SELECT ending FROM tables") if ending)


def not_covered(hands):
    """What a run should have met, and has not yet."""
    club = hands.club
    steps = [*Action, *(f"/{name}" for name in commands_of(club.bot)), *EVENTS, SEASONS_END]
    missing = [repr(step) for step in steps if not hands.used[step]]
    missing += [f"a {kind}" for kind in secrecy.KINDS if not hands.secrecy.seen_by_owner[kind]]
    played = club.sql("SELECT game, channel FROM tables WHERE ending = 'played'")
    missing += [f"a whole {game}" for game in GAMES if game not in {row[0] for row in played}]
    for home in hands.world.homes:
        if home.id not in {row[1] for row in played}:
            missing.append(f"a whole game in {hands.world.place(home.id)}")
    if not hands.used[tournament.HELD]:
        missing.append(tournament.HELD)
    if not club.sql("SELECT 1 FROM moves WHERE maker = 'timeout' LIMIT 1"):
        missing.append("a missed deadline")
    return missing
