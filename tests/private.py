"""Finding and playing a member's private table, by clicks."""

from bot.screens.screen import Action
from tests.club import controls


def copies(club, member, channel=None):
    """The member's ephemeral messages that show a running private table, the newest last."""
    return [m for m in club.private(member, channel) if controls(m, Action.MORE)]


def table_of(club, member, channel=None):
    return copies(club, member, channel)[-1]


async def match_of(club, member, kind):
    """Their open table of this kind, or None."""
    return await club.bot.private_tables.find(club.guild.id, member.id, kind)


async def move(club, member, channel=None):
    """Press one of the moves on offer."""
    message = table_of(club, member, channel)
    control = club.random.choice(controls(message, Action.MOVE))
    return await member.click(message, custom_id=control.custom_id)


async def play(club, member, kind, until=lambda match: False):
    """To the end of the game, or until the match meets a condition."""
    for _ in range(3000):
        match = await match_of(club, member, kind)
        if match is None or until(match):
            return match
        await move(club, member)
    raise AssertionError("the game did not end")
