"""Which shape to fold the board into: a race for the Dwarves, from now to our next turn."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from engine.games.hobbiton.judge import Judge
from engine.games.hobbiton.motives import Code, Motive
from engine.games.hobbiton.parts import HOLE_INDEX, HOLES
from engine.games.hobbiton.view import Phase, View

_EVERY_GO = tuple(f"go:{name}" for name in HOLES)


class Takings(NamedTuple):
    """The Dwarves that a side can expect."""

    total: float
    seen: dict[int, float]  # the chance of each remembered one, by hole


class Plan(NamedTuple):
    """What comes of following the Map to a hole, on one shape."""

    stand: int
    ours: Takings  # on our next turn
    theirs: Takings  # before it, all the rivals together
    lead: float  # over the average rival


def folded(view: View, move: str) -> View:
    """The decision that follows a fold."""
    shape = int(move.partition(":")[2])
    return replace(view, shape=shape, phase=Phase.MOVE, offer=_EVERY_GO, decision=view.decision + 1)


def best_plans(plans: Mapping[str, Plan]) -> list[str]:
    top = max(plan.lead for plan in plans.values())
    return [move for move, plan in plans.items() if plan.lead == top]


def best_stands(judge: Judge, moves: Iterable[str]) -> list[str]:
    """Of holes that are equally worth a search, those that the fold was planned for."""
    return best_plans({move: race(judge, move) for move in moves})


def why_fold(chosen: Plan, plans: Collection[Plan]) -> Motive:
    worst = min(plans, key=lambda plan: plan.lead)
    if chosen.lead == worst.lead:
        return Motive("any_shape")
    return _advantage(chosen, worst, plans)._replace(then=chosen.stand)


def _advantage(chosen: Plan, worst: Plan, plans: Collection[Plan]) -> Motive:
    """The thing in which no shape beats the chosen one, and the worst shape falls most short."""
    merits, lowest, every = _merits(chosen), _merits(worst), [_merits(plan) for plan in plans]
    gaps = {
        code: round(merit - lowest[code], 6)
        for code, merit in merits.items()
        if lowest[code] < merit == max(other[code] for other in every)
    }
    if not chosen.theirs.seen:  # there is no Dwarf to name
        gaps.pop("keeps_dwarf_away", None)
    if not gaps:
        return Motive("best_on_balance")
    code = max(gaps, key=gaps.__getitem__)
    if code == "brings_dwarf_near":
        return Motive(code, hole=max(chosen.ours.seen, key=chosen.ours.seen.__getitem__))
    if code == "keeps_dwarf_away":
        return Motive(code, hole=min(chosen.theirs.seen, key=chosen.theirs.seen.__getitem__))
    return Motive(code)


def _merits(plan: Plan) -> dict[Code, float]:
    """More is better. A remembered Dwarf makes the plainer reason, so those come first."""
    return {
        "brings_dwarf_near": round(sum(plan.ours.seen.values()), 6),
        "keeps_dwarf_away": -round(sum(plan.theirs.seen.values()), 6),
        "best_for_you": round(plan.ours.total, 6),
        "worst_for_rivals": -round(plan.theirs.total, 6),
    }


def race(judge: Judge, go: str) -> Plan:
    """Each rival rolls once, and then we do. We suppose that they know what we know."""
    stand, figures = HOLE_INDEX[go.partition(":")[2]], judge.view.figures
    chances = judge.dwarves_after(stand)
    left = {hole: 1.0 for hole in judge.known if chances.get(hole) == 1}
    guesses = {hole: chance for hole, chance in chances.items() if hole not in left}
    rivals = figures[judge.me + 1 :] + figures[: judge.me]
    theirs = _take_turns(judge, rivals, left, guesses)
    ours = _take_turns(judge, [stand], left, guesses)
    return Plan(stand, ours, theirs, round(ours.total - theirs.total / max(len(rivals), 1), 6))


def _take_turns(
    judge: Judge, starts: Iterable[int], left: dict[int, float], guesses: Mapping[int, float]
) -> Takings:
    """Each figure fetches a remembered Dwarf if it can, and otherwise makes the best guess.

    `left` has the chance that each remembered Dwarf is still there, and is brought up to date.
    """
    die, before, guessed = judge.view.edition.die, dict(left), 0.0
    for start in starts:
        there = dict(left)
        for face, count in Counter(die).items():
            reach, looking = judge.paths.reach(start, face), count / len(die)
            for hole in there:
                if hole in reach:
                    left[hole] -= looking * there[hole]
                    looking *= 1 - there[hole]
            guessed += looking * max(guesses.get(hole, 0) for hole in reach)
    seen = {hole: before[hole] - left[hole] for hole in left}
    total = guessed + sum(seen.values())
    return Takings(round(total, 9), {hole: round(chance, 9) for hole, chance in seen.items()})
