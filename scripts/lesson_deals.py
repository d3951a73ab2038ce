"""Finds a seed for a game's lesson.toml: `python -m scripts.lesson_deals GAME [SEEDS]`.

A deal must teach every idea to someone who takes its advice, and let them win. Of those that do,
the best does so most often for someone who takes it only three times in four.
"""

import random
import sys
from collections.abc import Iterator
from typing import NamedTuple

from bot.screens.coach import Tip
from bot.screens.registry import tips_for
from engine.games.chance import Chance, derive_seed
from engine.games.edition import Shelf
from engine.games.game import Game
from engine.games.hobbiton.events import Kept, Missed
from engine.games.lesson import Lesson, lesson_of
from engine.games.quest.events import CardLost, Stepped
from engine.games.registry import GAMES
from engine.model import beginning, play, schedule
from engine.model.lessons import plan_for
from engine.model.match import Match, TableView
from engine.model.table import Person
from engine.services.thinking import question_for, think

LEARNER = Person(1, 1, "Ann")
# What each lesson is to teach, in order. Nothing comes before the first two.
IDEAS = {
    "hobbiton": ("move", "lift", "remember", "pair", "action"),
    "quest": ("line", "tracks", "attempt", "reroll", "smaug", "initiative", "last card", "spend"),
}
LONGEST = 12  # decisions, for someone who takes the advice
TRIALS = 40


class Moment(NamedTuple):
    """A lesson as its learner finds it after a move."""

    match: Match  # it goes on changing
    seen: TableView
    tips: list[Tip]


def walk(game: Game, lesson: Lesson, chance: random.Random, heeds: float) -> Iterator[Moment]:
    """Play a lesson to its end. `heeds` is how often the learner takes the advice."""
    plan = plan_for(game, lesson)
    match = beginning.seat(plan, 1, 1, [LEARNER, *lesson.rivals], 0)
    beginning.begin(match, Shelf(), plan.seed)
    table = match.table
    while True:
        seen = match.view_for(LEARNER.user, 0, 0)
        if table.status == "over":
            yield Moment(match, seen, [])
            return
        tips = tips_for(seen)
        yield Moment(match, seen, tips)
        if due := schedule.automatic_move(match, 0):
            seat, maker = due
            question = question_for(match, seat, table.seats[seat].ai or "", match.unsaved)
            play.move_automatically(match, table.decision_tag, seat, maker, think(question).move)
            continue
        assert seen.seat is not None
        assert LEARNER.user is not None
        moves = match.rules.moves(match.state, seen.seat)
        if game.shortcuts:
            moves += game.shortcuts.in_one_press(seen.view)
        advice = tips[-1].advises if chance.random() < heeds else ""
        play.move(match, LEARNER.user, table.decision_tag, advice or chance.choice(moves))


def teaches_all(game: Game, lesson: Lesson, chance: random.Random, heeds: float) -> bool:
    """Whether this walk meets every idea, and is soon won."""
    ideas, wanted = [], IDEAS[game.id]
    for match, seen, tips in walk(game, lesson, chance, heeds):
        if match.awaited_people:
            ideas.append(tips[-1].idea)
        first = tuple(dict.fromkeys(ideas))[:2]
        if first != wanted[: len(first)] or seen.seat != 0 or match.table.decisions > LONGEST:
            return False
    result = match.table.result
    assert result is not None
    rest, winners = iter(ideas), [seat for seat, it in enumerate(result.placings) if it.won]
    return all(idea in rest for idea in wanted) and winners == [0]


def advice_comes_true(game: Game, lesson: Lesson) -> bool:
    """In Hobbiton, no pair is wasted, and no Dwarf lies under one that was just won.

    In the Quest, each bid takes the space that it was meant for, and a pass moves Smaug.
    """
    *_, last = walk(game, lesson, random.Random(0), 1)
    events = [event for entry in last.match.unsaved for event in entry.events]
    if game.id == "hobbiton":
        won = [it.holes for it in events if isinstance(it, Kept) and it.kind == "dwarf"]
        misses = {it.why for it in events if isinstance(it, Missed) and it.seat == 0}
        return len(set(won)) == len(won) and misses == {"no_pair"}
    spaces = [it.space for it in events if isinstance(it, Stepped) and it.seat == 0]
    return spaces == [1, 3, 2] and any(isinstance(it, CardLost) and not it.tried for it in events)


def main(game: Game, seeds: int) -> None:
    best = -1
    for number in range(seeds):
        lesson = lesson_of(game)._replace(seed=derive_seed(f"lesson {number}"))
        chance = random.Random(0)
        if Chance(lesson.seed).shuffled(range(1 + len(lesson.rivals)), "seat order")[0]:
            continue  # the learner is to go first
        if not teaches_all(game, lesson, chance, 1):
            continue
        if advice_comes_true(game, lesson):
            score = sum(teaches_all(game, lesson, chance, 0.75) for _ in range(TRIALS))
            if score > best:
                best = score
                sys.stdout.write(f'seed = "{lesson.seed}"  # {score} of {TRIALS}\n')


if __name__ == "__main__":
    main(GAMES[sys.argv[1]], int(sys.argv[2]) if sys.argv[2:] else 5000)
