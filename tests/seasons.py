"""A season's end, as tests bring it about and see it."""

from bot.screens.screen import Action
from engine.model.seasons import end_of, month_of
from tests.club import controls


def until_the_month_ends(club):
    with club.env.time_context():
        now = club.bot.tables.clock.wall()
    return end_of(month_of(now)) - now


def announcements(club, channel=None):
    return [
        message
        for message in club.public(channel)
        if any(control.tag for control in controls(message, Action.HALL_OF_FAME))
    ]
