"""A daily game played to its end, which chance alone would hardly ever bring about."""

from tests.daily import pars_move, until_midnight
from tests.monkey.checks import MOVES
from tests.private import match_of

COMMAND = "hobbit daily"
MOST_MOVES = 200


async def play_across_midnight(hands, person):
    """Its result then offers both Share and the new day's game."""
    club, home = hands.club, hands.world.homes[0]
    await hands.command(person, COMMAND, home)
    await hands.wait(until_midnight(club) + 1)
    await hands.command(person, COMMAND, home)
    for _ in range(MOST_MOVES):
        if (match := await match_of(club, person, "daily")) is None:
            return
        wanted = match.table.decision_tag, await pars_move(club, match)
        offers = [
            (version, widget)
            for version in hands.eyes.showing(person.id)
            for widget in version.offers(*MOVES)
            if (widget.control.tag, widget.control.argument) == wanted
        ]
        await (hands.click(person, *offers[-1]) if offers else hands.wait(11))
