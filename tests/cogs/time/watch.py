"""What a table shows of its clock, and ways to let that clock run.

SimCord waits in real time for a timer due within 5 s, so tests stop `EARLY` short of one.
"""

import re

from bot.screens.screen import Action
from engine.model import schedule
from tests.club import controls, labels, text_of

MINUTE, HOUR, DAY = 60, 3600, 86400
LIMITS = {"live": 2 * MINUTE, "slow12": 12 * HOUR, "slow": DAY, "slow48": 2 * DAY}
RESERVE = 3 * DAY
EARLY = 7
STILL_LOOKING = 10 * MINUTE


def shown(club):
    return text_of(club.board())


def seconds_left(club, message=None):
    """Until the message's Discord timestamp, if it has one."""
    stamps = re.findall(r"<t:(\d+):R>", text_of(message or club.board()))
    return int(stamps[0]) - int(club.env.now().timestamp()) if stamps else None


def notices(club):
    return [m for m in club.public() if "Go to the table" in labels(m)]


def pinged(club):
    """Everyone whom a message has notified so far, once for each time."""
    posts = (r.json or {} for r in club.env.http_requests if r.method == "POST")
    users = (user for body in posts for user in body.get("allowed_mentions", {}).get("users", ()))
    return sorted(map(int, users))


def ids(members):
    return sorted(member.id for member in members)


def makers(club):
    """Who made each move so far: a person, an answer in advance, the AI or a timeout."""
    return [maker for (maker,) in club.sql("SELECT maker FROM moves ORDER BY number") if maker]


async def seat_of(club, member):
    match = await club.match()
    return match.table.seats[match.seat_of(member.id)]


async def finish_turn(club):
    turn = (await club.match()).table.turn
    await club.play(until=lambda match: match.table.turn != turn)


async def wait_only_for(club, member):
    await club.play(until=lambda match: match.seat_of(member.id) in match.awaited_people)
    for other in await club.awaited():
        if other is not member:
            await club.move(other)


async def miss(club, member):
    await wait_only_for(club, member)
    await club.env.advance_time(seconds_left(club) + 1)
    if "their reserve" in shown(club):
        await club.env.advance_time(seconds_left(club) + 1)


async def go_away(club, member):
    await miss(club, member)
    await miss(club, member)


async def fall_away(club, member):
    """Like `go_away`, whatever the table shows of the clock."""
    while not (await seat_of(club, member)).away:
        await wait_only_for(club, member)
        with club.env._bot_scope():  # or it would be the real clock
            now = club.bot.tables.clock.now()
        await club.env.advance_time(schedule.deadline((await club.match()).table) - now + 1)


async def move_on_offer(club, member):
    """Who would click, on which message, and what."""
    on_board = controls(club.board(), Action.MOVE)
    actor, message = (member, club.board()) if on_board else (member.user, club.dms(member)[-1])
    return actor, message, controls(message, Action.MOVE)[0].custom_id


async def ask_to_pause(club, member):
    await club.press(member, "More")
    return await club.press_private(member, "Ask to pause")


async def pause(club):
    await ask_to_pause(club, club.ann)
    await club.press(club.ben, "Agree to pause")
