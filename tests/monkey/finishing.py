"""The proof that a table can still be finished: its people finish it."""

from bot.screens.screen import Action
from tests.cogs.time.watch import HOUR
from tests.monkey.checks import ONWARD
from tests.monkey.hands import BrokenCheckError

# Giving up would end any table, and prove nothing.
GIVING_UP = (Action.LEAVE, Action.RESIGN, Action.END, Action.PAUSE)
MOST_MOVES = 3000
TRIES = 5
# Long enough for the click throttle, and too short for a deadline to move for someone.
BREATH = 11


async def finish_every_table(hands):
    for person in list(hands.world.gone):
        await hands.return_to_server(person)
    for channel, _ in hands.tables:
        await _finish(hands, channel)


async def _finish(hands, channel):
    for _ in range(MOST_MOVES):
        if hands.match_in(channel) is None:
            return
        await _move_on(hands, channel)
    raise BrokenCheckError(f"the game in {hands.world.place(channel.id)} never ends")


async def _move_on(hands, channel):
    before = _progress(hands, channel)
    for attempt in range(TRIES):
        async for _ in _efforts(hands, channel, attempt):
            if _progress(hands, channel) != before:
                return
    raise BrokenCheckError(f"the table in {hands.world.place(channel.id)} is frozen")


def _progress(hands, channel):
    match = hands.match_in(channel)
    return match and (match.table.status, match.table.moves)


async def _efforts(hands, channel, attempt):
    """Try one thing after another, pausing after each so that the caller can stop."""
    world, match = hands.world, hands.match_in(channel)
    if not match.table.stop:
        for person in world.awaited(match):
            yield await hands.move(person, channel)
    for person in world.seated(match):
        for widget in hands.board(channel).widgets:
            # If the usual buttons did not help, one that is new to the monkey may.
            if widget.action in ONWARD or (attempt and widget.action not in GIVING_UP):
                yield await hands.click(person, hands.board(channel), widget)
    is_unattended = match.table.status == "playing" and not world.seated(match)
    yield await hands.wait(48 * HOUR if is_unattended else BREATH)
