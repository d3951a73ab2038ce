"""Playing the daily game by clicks, and moving the club's calendar."""

from bot.screens.screen import Action
from engine.games.chance import derive_seed
from engine.model import daily
from engine.services.thinking import question_for, think
from tests import private
from tests.club import controls


def wall_time(club):
    with club.env.time_context():
        return club.bot.tables.clock.wall()


def until_midnight(club):
    return daily.DAY - wall_time(club) % daily.DAY


async def pass_midnight(club, by):
    """To this many seconds after the next midnight, or with a negative number before it."""
    await club.env.advance_time(until_midnight(club) + by)


async def begin(club, member):
    await club.command(member, "daily")
    return await private.match_of(club, member, "daily")


async def pars_move(club, match):
    question = question_for(match, 0, "hard", await club.bot.history.entries(match.table))
    return think(question._replace(seed=derive_seed(f"{match.hidden.seed}/par"))).move


async def play_like_par(club, member, moves=1000):
    """Press what the AI would that sets par, to the end or for so many moves."""
    for _ in range(moves):
        if (match := await private.match_of(club, member, "daily")) is None:
            return
        move = await pars_move(club, match)
        message = private.table_of(club, member)
        (control,) = (it for it in controls(message, Action.MOVE) if it.argument == move)
        await member.click(message, custom_id=control.custom_id)
