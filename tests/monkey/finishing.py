"""The proof that a table can still be finished: its people finish it."""

from bot.screens.screen import Action
from tests.cogs.time.watch import HOUR
from tests.monkey.checks import MOVES, ONWARD
from tests.monkey.hands import BrokenCheckError

# Giving up would end any table, and prove nothing.
GIVING_UP = (Action.LEAVE, Action.RESIGN, Action.END, Action.PAUSE)
MOST_MOVES = 3000
TRIES = 5
# Long enough for the click throttle, and too short for a deadline to move for someone.
BREATH = 11
# What brings back each kind of private table.
COMMANDS = {"practice": "hobbit practice", "lesson": "hobbit learn", "daily": "hobbit daily"}


async def finish_every_table(hands):
    for person in list(hands.world.gone):
        await hands.return_to_server(person)
    for channel, _ in hands.tables:
        await _finish(hands, channel)
    # One of each kind is played out. There are too many for more than a move at each of the rest.
    query = "SELECT 1 FROM tables WHERE private_kind = ? AND ending = 'played'"
    for table in [match.table for match in hands.private_tables]:
        moves = 1 if hands.club.sql(query, table.kind) else MOST_MOVES
        await _play_in_private(hands, table.id, moves)


async def _play_in_private(hands, table_id, moves):
    def find():
        return next((it for it in hands.private_tables if it.table.id == table_id), None)

    failures = 0
    while moves and (match := find()):
        (person,) = hands.world.seated(match)
        offers = [
            (version, widget)
            for version in hands.eyes.showing(person.id)
            for widget in version.offers(*MOVES)
            if widget.control.tag == match.table.decision_tag
        ]
        if offers:
            await hands.click(person, *hands.chance.choice(offers))
        else:
            await hands.command(person, COMMANDS[match.table.kind], hands.world.homes[0])
        if (after := find()) is None or after.table.moves > match.table.moves:
            moves, failures = moves - 1, 0
        elif (failures := failures + 1) > TRIES:
            raise BrokenCheckError(f"a private table is frozen: {match.table.kind}")
        elif failures > 1:
            await hands.wait(BREATH)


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
    yield await hands.wait(7 * 24 * HOUR if is_unattended else BREATH)  # a pause lasts a month
