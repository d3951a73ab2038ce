"""How long games take at each pace, for simulated people: python -m benchmarks.pace

With --write it also renews the lobby's estimates. docs/timekeeping.md has the method.
"""

import random
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from statistics import mean
from typing import Literal, NamedTuple

from bot.screens.lobby import estimates
from engine.games.chance import derive_seed
from engine.games.edition import Shelf
from engine.games.game import Game, visible
from engine.games.quest.advance import ordered
from engine.games.registry import GAMES
from engine.model import beginning, play, presence, schedule
from engine.model.match import Match
from engine.model.schedule import DAY, HOUR, MINUTE
from engine.model.table import SLOW_PACES, Options, Pace, Person

ZONES = (-8, 1, 9, -5, 5.5)  # hours from UTC
LOOKS = (8, 13, 20)  # local hours, each up to an hour early or late
DAYS_OFF = 1 / 3  # the share on which someone who is often late does not look in at all
THINKING = (5, 25)  # seconds over a decision in a live game
ORDER = "odds:50"
GAMES_EACH = 20

Habit = Literal["asked", "answers", "orders"]


class Party(NamedTuple):
    """Who plays what, and how."""

    game: Game
    people: int = 4
    pace: Pace = "slow"
    is_short: bool = False
    habit: Habit = "asked"
    has_latecomer: bool = False


class Played(NamedTuple):
    """One game."""

    seconds: float
    scores: tuple[tuple[int, int], ...]
    missed: int  # turns
    looks: int = 0
    idle_looks: int = 0  # which found nothing to decide


class Sitting:
    """A seeded game on the bot's own table and clocks."""

    def __init__(self, party: Party, number: int) -> None:
        game, seed = party.game, derive_seed(f"pace/{number}")
        variants = (game.short_form,) if party.is_short and game.short_form else ()
        plan = beginning.Plan("pace", game, seed, Options(party.pace, variants))
        people = [Person(n, n, None) for n in range(1, party.people + 1)]
        self.match: Match = beginning.seat(plan, 1, 1, people, 0)
        beginning.begin(self.match, Shelf(), seed)
        self._habit = party.habit
        self._minds = [game.player("normal", seed) for _ in people]
        if party.habit == "orders":
            for person in people:
                play.give_order(self.match, person.id, ORDER)

    def decide(self, seat: int) -> None:
        match = self.match
        play.move(match, match.user_at(seat) or 0, match.table.decision_tag, self._choice(seat))
        self.run_until(match.now)

    def look_in(self, user: int) -> bool:
        """Do all that can be done, and say whether the table was waiting for any of it."""
        match, table = self.match, self.match.table
        seat, moves = match.seated(user), table.moves
        if table.seats[seat].away:
            presence.come_back(match, user)
        while table.status == "playing" and seat in table.waiting:
            self.decide(seat)
        advance = table.game.advance
        if self._habit == "answers" and table.status == "playing" and advance:
            view = match.rules.view(match.state, seat)
            if advance.offered(view):
                play.answer_in_advance(match, user, table.round_tag, ordered(ORDER, view, seat))
        return table.moves > moves

    def run_until(self, time: float) -> None:
        """Make the moves that nobody clicks for, each when it falls due."""
        match, table = self.match, self.match.table
        while table.status == "playing":
            if automatic := schedule.automatic_move(match, match.now):
                seat, maker = automatic
                play.move_automatically(match, table.decision_tag, seat, maker, self._choice(seat))
            elif (deadline := schedule.deadline(table)) is not None and deadline <= time:
                match.now = deadline
            else:
                match.now = time
                return

    def played(self, looks: int = 0, idle_looks: int = 0) -> Played:
        match = self.match
        outcome = match.rules.outcome(match.state)
        assert outcome
        missed = sum(seat.attendance.missed for seat in match.table.seats if seat.attendance)
        return Played(match.now, outcome.scores, missed, looks, idle_looks)

    def _choice(self, seat: int) -> str:
        """The same whatever the habit, so that a seed is one game and only its waits differ."""
        match, advance = self.match, self.match.table.game.advance
        events = [event for entry in match.unsaved for event in entry.events]
        match.unsaved.clear()
        for number, mind in enumerate(self._minds):
            mind.observe(visible(events, number))
        view = match.rules.view(match.state, seat)
        if advance and view.queue:
            return advance.carry_out(ordered(ORDER, view, seat), view)
        return self._minds[seat].choose(view, match.rules.moves(match.state, seat)).move


def looks(party: Party, number: int) -> Iterator[tuple[float, int]]:
    """Each visit's time and user, in order. The game begins at a random hour."""
    chance = random.Random(number)
    start = 2 * DAY + chance.uniform(0, DAY)
    coming: list[tuple[float, int]] = []
    for day in count():
        is_off = chance.random() < DAYS_OFF and party.has_latecomer
        for user, zone in enumerate(ZONES[: party.people], 1):
            hours = [hour - zone + chance.uniform(-1, 1) for hour in LOOKS]
            if not (is_off and user == 1):
                coming += [(day * DAY + hour * HOUR - start, user) for hour in hours]
        coming.sort()
        while coming and coming[0][0] < day * DAY - start:  # no later day's can come before it
            if (look := coming.pop(0))[0] >= 0:
                yield look


def play_slowly(party: Party, number: int) -> Played:
    sitting, found = Sitting(party, number), []
    table, visits = sitting.match.table, looks(party, number)
    while table.status == "playing":
        time, user = next(visits)
        sitting.run_until(time)
        if table.status == "playing":
            found.append(sitting.look_in(user))
    return sitting.played(len(found), found.count(False))


def play_live(party: Party, number: int) -> Played:
    """Those who must decide together also think together."""
    sitting, chance = Sitting(party, number), random.Random(number)
    match = sitting.match
    while match.table.status == "playing":
        since = match.now
        for wait, seat in sorted((chance.uniform(*THINKING), it) for it in match.table.waiting):
            match.now = since + wait
            sitting.decide(seat)
    return sitting.played()


def sample(party: Party) -> list[Played]:
    run = play_live if party.pace == "live" else play_slowly
    return [run(party, number) for number in range(GAMES_EACH)]


def mean_length(party: Party, unit: int) -> float:
    return mean(game.seconds for game in sample(party)) / unit


def estimate(game: Game, is_short: bool, people: int, pace: Pace) -> tuple[int, int]:
    """The brisk and the slow end: in minutes for a live game, and otherwise in days."""
    party = Party(game, people, pace, is_short)
    if pace == "live":
        minutes = 5 * max(1, round(mean_length(party, MINUTE) / 5))
        return minutes, minutes
    brisk = party._replace(habit="orders" if game.advance else "asked")
    return round(mean_length(brisk, DAY)), round(
        mean_length(party._replace(has_latecomer=True), DAY)
    )


def cases() -> Iterator[tuple[Game, bool, int, Pace]]:
    paces: tuple[Pace, ...] = ("live", *SLOW_PACES)
    for game in GAMES.values():
        for is_short in (False, True) if game.short_form else (False,):
            for people in game.seats:
                yield from ((game, is_short, people, pace) for pace in paces)


def write_estimates() -> None:
    path = Path(estimates.__file__)
    head = path.read_text(encoding="utf-8").partition("= {")[0]
    rows = (f'    ("{g.id}", {s}, {n}, "{p}"): {estimate(g, s, n, p)},\n' for g, s, n, p in cases())
    path.write_text(f"{head}= {{\n{''.join(rows)}}}\n", encoding="utf-8")


def main() -> None:
    habits: tuple[Habit, ...] = ("asked", "answers", "orders")
    for has_latecomer in (False, True):
        days = {}
        for habit in habits:
            games = sample(Party(GAMES["quest"], habit=habit, has_latecomer=has_latecomer))
            days[habit] = [game.seconds / DAY for game in games]
            idle = sum(game.idle_looks for game in games) / sum(game.looks for game in games)
            shares = [mine / base for mine, base in zip(days[habit], days["asked"], strict=True)]
            print(
                f"{'one often late' if has_latecomer else 'punctual'}, {habit}: "
                f"{mean(days[habit]):.1f} days ({min(days[habit]):.1f} to {max(days[habit]):.1f}), "
                f"{mean(days[habit]) / mean(days['asked']):.0%} of those when asked "
                f"(at worst {max(shares):.0%}); {idle:.0%} of looks idle; "
                f"{sum(game.missed for game in games)} turns missed",
                flush=True,
            )
    if "--write" in sys.argv:
        write_estimates()


if __name__ == "__main__":
    main()
