"""Games played one move at a time, for tests that look at every step."""

from typing import Any, NamedTuple

from engine.games.chance import Chance, derive_seed
from engine.games.game import visible
from engine.games.simulation import make_player

LONGEST_GAME = 5000


class Played(NamedTuple):
    seat: int | None  # None for the set-up
    move: str | None
    state: Any
    events: tuple


def play(game, edition, setup, kinds):
    """Every step of a game. Seats bid in any order, and now and then change a bid."""
    rules, chance = game.rules(edition, setup), Chance(derive_seed(f"order/{setup.seed}"))
    players = [
        make_player(game, kind, derive_seed(f"{seat}/{setup.seed}"))
        for seat, kind in enumerate(kinds)
    ]
    steps = [Played(None, None, *rules.start())]
    for count in range(LONGEST_GAME):
        _, _, state, events = steps[-1]
        if rules.outcome(state):
            return steps
        for seat, player in enumerate(players):
            player.observe(visible(events, seat))
        seats = rules.waiting(state)
        if count % 7 == 0:
            seats = [seat for seat in range(setup.seats) if rules.moves(state, seat)]
        seat = chance.pick(seats, "seat", count)
        move = players[seat].choose(rules.view(state, seat), rules.moves(state, seat)).move
        steps.append(Played(seat, move, *rules.apply(state, seat, move)))
    raise AssertionError(f"no end after {LONGEST_GAME} moves")


class Driver:
    """Holds a game's state, and the events of the latest call to `play`."""

    def __init__(self, rules):
        self.rules = rules
        self.state, self.events = rules.start()

    def play(self, *moves, seat=None):
        self.events = ()
        for move in moves:
            mover = self.waiting[0] if seat is None else seat
            self.state, events = self.rules.apply(self.state, mover, move)
            self.events += events
        return self

    def view(self, seat=None):
        return self.rules.view(self.state, seat)

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def waiting(self):
        return self.rules.waiting(self.state)

    @property
    def moves(self):
        return self.rules.moves(self.state, self.waiting[0])

    @property
    def outcome(self):
        return self.rules.outcome(self.state)
