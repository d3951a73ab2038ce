"""What the tests of every game's screens share."""

import random

from bot.screens.names import SeatNames
from bot.screens.registry import SCREENS
from bot.screens.screen import ROW_WIDTH, Action, Select
from engine.games.chance import derive_seed
from engine.games.edition import built_in
from engine.games.game import Setup

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve")
LONG_NAMES = tuple(name.ljust(32, "w") for name in NAMES)


def names_for(game, names=NAMES):
    bold = tuple(f"**{name}**" for name in names)
    return SeatNames(bold, names, game.figures, SCREENS[game.id].badges, names)


def rules_for(game, seats, variants=(), seed=0, edition=None):
    setup = Setup(seats, derive_seed(f"faces/{seed}"), variants)
    return game.rules(edition or built_in(game), setup)


def random_game(rules, seed):
    """Each state of a whole game, with the events that led to it."""
    chance = random.Random(seed)
    state, events = rules.start()
    yield state, events
    while waiting := rules.waiting(state):
        seat = chance.choice(waiting)
        state, events = rules.apply(state, seat, chance.choice(rules.moves(state, seat)))
        yield state, events


def buttons(section):
    return [button for row in section.rows if not isinstance(row, Select) for button in row]


def pressable(section, action=Action.MOVE):
    return {b.argument for b in buttons(section) if b.action is action and not b.disabled}


def assert_fits(section):
    assert len(section.rows) <= 4
    assert all(isinstance(row, Select) or 1 <= len(row) <= ROW_WIDTH for row in section.rows)
    assert all(1 <= len(button.label) <= 80 for button in buttons(section))
    ids = [(button.action, button.argument) for button in buttons(section)]
    assert len(set(ids)) == len(ids)
    assert all(line and "\n" not in line for line in section.lines)
