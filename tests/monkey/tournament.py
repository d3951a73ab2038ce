"""A tournament that gets under way, which chance alone would hardly ever bring about."""

from bot.screens.screen import Action
from bot.screens.tournament.words import Verb

COMMAND = "hobbit tournament"
HELD = "a tournament's round"


async def hold(hands):
    """It ends any other first. From the start on, its tables and buttons are left to chance."""
    world, organiser = hands.world, hands.world.moderator
    for person in list(world.gone):
        await hands.return_to_server(person)
    await hands.wait(11)  # for the click throttle
    await hands.command(organiser, COMMAND, world.homes[0])
    if await _press(hands, organiser, Verb.ORGANISE, _answer(hands)):
        for verb in (Verb.ASK_TO_CANCEL, Verb.CANCEL):
            await _press(hands, organiser, verb, _answer(hands))
        await hands.command(organiser, COMMAND, world.homes[0])
    for player in world.players:
        await _press(hands, player, Verb.JOIN, hands.eyes.showing(None))
    await _press(hands, organiser, Verb.START, hands.eyes.showing(None))
    hands.used[HELD] += any(match.table.tournament for _, match in hands.tables)


def _answer(hands):
    return [hands.answer[1]] if hands.answer else []


async def _press(hands, person, verb, versions):
    offers = [
        (version, widget)
        for version in versions
        for widget in version.offers(Action.TOURNAMENT, Action.ORGANISE)
        if widget.control.argument == verb
    ]
    if offers:
        await hands.click(person, *offers[-1])
    return bool(offers)
