"""Hobbiton's AI. Every worth is measured in Dwarves gained on the other players."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from engine.games.chance import Chance
from engine.games.game import Choice, Event
from engine.games.hobbiton.memory import Memory, Odds, unseen_odds
from engine.games.hobbiton.motives import Code, Motive
from engine.games.hobbiton.parts import HOLE_INDEX, KIND, Face, Kind
from engine.games.hobbiton.paths import Paths, paths_by_shape
from engine.games.hobbiton.view import Phase, View


class Skill(NamedTuple):
    """What an AI level remembers and thinks about."""

    span: float | None  # see Memory
    counts: bool  # what is left, and what a pair would uncover for the next player
    plans: bool  # where to put a Dwarf back, and whom to rob


SKILLS = {
    "easy": Skill(span=3, counts=False, plans=False),
    "normal": Skill(span=10, counts=False, plans=True),
    "hard": Skill(span=None, counts=True, plans=True),
}

PAIR = 0.12  # tokens break ties, and only pairs uncover the lower Dwarves
CURIOSITY = 0.03
FOOD = 0.3  # the victim often fetches the Dwarf back
THEFT = 1.5
UNCOVERED = 0.25  # the share of an uncovered Dwarf that goes to a rival
SHOWN = 0.5  # the share of a Dwarf, shown but not kept, that goes to a rival
WALK = 0.8  # what is left of a hole's worth for each further roll that it takes to get there


class HobbitonPlayer:
    def __init__(self, level: str, seed: str) -> None:
        self._skill = SKILLS[level]
        self._chance = Chance(seed)
        self._memory = Memory(self._skill.span, self._chance)

    def observe(self, events: Iterable[Event]) -> None:
        self._memory.observe(events)

    def choose(self, view: View, moves: Sequence[str]) -> Choice:
        judge = Judge(view, self._memory, self._skill)
        worth = {move: round(judge.worth(move), 9) for move in moves}
        top = max(worth.values())
        move = self._chance.pick([m for m in moves if worth[m] == top], "tie", view.decision)
        return Choice(move, judge.motive(move))


class Judge:
    """Weighs the moves of one decision."""

    def __init__(self, view: View, memory: Memory, skill: Skill) -> None:
        self.view = view
        self.skill = skill
        self.me = view.decider
        self.missing = view.missing
        known = memory.recall(view)
        unseen = unseen_odds(view, known.values(), counting=skill.counts)
        self.known: dict[int, Face] = {}
        self.top: dict[int, Odds] = {}
        self.below: dict[int, float] = {}  # the chance of a Dwarf under the top token
        for hole, pile in enumerate(view.piles):
            if pile.colour is None:
                continue
            if sighting := known.get((hole, pile.height - 1)):
                self.known[hole] = sighting.face
            self.top[hole] = {sighting.face: 1.0} if sighting else unseen[pile.colour]
            under = known.get((hole, pile.height - 2))
            odds: Odds = {under.face: 1.0} if under else unseen["beige"]
            self.below[hole] = self._dwarf(odds) if pile.height > 1 else 0.0
        self.rivals = [s for s in range(len(view.held)) if s != self.me]
        self.has_victim = any(view.dwarves(seat) for seat in self.rivals)

    def worth(self, move: str) -> float:
        verb, _, target = move.partition(":")
        hole = HOLE_INDEX.get(target, 0)
        view = self.view
        match verb:
            case "go" if "map" not in view.edition.die:
                return self._goal(hole)[0]
            case "go":
                return self._search(hole)
            case "lift" if view.phase is Phase.MATCH:
                return self._second(view.lifted[0], self.known[view.lifted[0]], hole)
            case "lift":
                run = len(view.lifted)
                return (run + 1) * self._dwarf(self.top[hole], run) + self._curiosity(hole)
            case "keep":
                return len(view.lifted)
            case "peek":
                return 0 if hole in self.known else 1 + self._dwarf(self.top[hole])
            case "hide" if self.skill.plans:
                return self._fetch_odds(hole)
            case "steal":
                return 1 + (view.dwarves(int(target)) if self.skill.plans else 0)
            case "accuse" if self.skill.plans:
                return view.dwarves(int(target))
        return 0

    def _dwarf(self, odds: Odds, run: int = 0) -> float:
        """The chance of a Dwarf that may be kept."""
        return odds.get("dwarf", 0) + (odds.get("thorin", 0) if self.missing - run == 1 else 0)

    def _curiosity(self, hole: int) -> float:
        return 0 if hole in self.known else CURIOSITY

    def _search(self, hole: int) -> float:
        if hole not in self.top:
            return -1
        worth = self._dwarf(self.top[hole]) + self._curiosity(hole)
        # Unknown holes alike in colour and height are one case.
        cases = {
            other if other in self.known else self.view.piles[other]: other
            for other in self.top
            if other != hole
        }
        for face, chance in self.top[hole].items():
            if KIND[face] != "dwarf":
                seconds = (self._second(hole, face, other) for other in cases.values())
                worth += chance * max(seconds, default=0)
        if self.skill.counts:
            worth += 0.2 * self._position(hole)
        return worth

    def _goal(self, hole: int) -> tuple[float, int]:
        """The worth of the best hole to make for from here, and that hole.

        With no Map to jump by, a player who looked only one roll ahead could pace for ever.
        """
        rolls = self._paths.rolls_from(hole, self.view.edition.die)
        return max((worth * WALK ** rolls[goal], goal) for goal, worth in self._searches.items())

    @cached_property
    def _searches(self) -> dict[int, float]:
        return {hole: self._search(hole) for hole in self.top}

    @cached_property
    def _paths(self) -> Paths:
        return paths_by_shape(self.view.edition, "paths" in self.view.variants)[self.view.shape]

    def _position(self, hole: int) -> float:
        """The chance of reaching a known Dwarf from here on the next roll."""
        dwarves = [h for h, face in self.known.items() if face == "dwarf" and h != hole]
        return max((self._reach(hole, dwarf) for dwarf in dwarves), default=0)

    def _second(self, first: int, face: Face, hole: int) -> float:
        kind = KIND[face]
        worth = self._curiosity(hole)
        for other, chance in self.top[hole].items():
            if KIND[other] == kind:
                worth += chance * self._pair(kind, first, hole, "bilbo" in (face, other))
        if self.skill.counts and hole not in self.known:
            worth -= SHOWN * self._dwarf(self.top[hole]) * self._exposure(hole)
        return worth

    def _exposure(self, hole: int) -> float:
        """How much likelier the next player is to get to a hole than we are after them."""
        figures = self.view.figures
        theirs = self._reach(figures[(self.me + 1) % len(figures)], hole)
        return theirs - (1 - theirs) * self._reach(figures[self.me], hole)

    def _pair(self, kind: Kind, a: int, b: int, burglar: bool) -> float:
        worth = PAIR
        if kind == "rune":
            others = [self._dwarf(odds) for h, odds in self.top.items() if h not in (a, b)]
            worth += max(self.below[a], self.below[b], *others)
        elif self.has_victim and (kind == "food" or burglar):
            worth += THEFT if burglar else FOOD
        if self.skill.counts:
            worth -= UNCOVERED * min(PAIR, self.below[a] + self.below[b])
        return worth

    def _reach(self, start: int, hole: int) -> float:
        return sum(hole in self._paths.reach(start, face) for face in self.view.edition.die) / 6

    def _fetch_odds(self, hole: int) -> float:
        """The chance that we get to a Dwarf put here before anyone else does."""
        figures = self.view.figures
        ours, still_there = 0.0, 1.0
        for step in range(1, len(figures) + 1):
            seat = (self.view.active + step) % len(figures)
            chance = self._reach(figures[seat], hole)
            ours += still_there * chance if seat == self.me else 0
            still_there *= 1 - chance
        return ours / (1 - still_there) if still_there < 1 else 0

    def motive(self, move: str) -> Motive:
        verb, _, target = move.partition(":")
        if verb in _STOCK_MOTIVES:
            return Motive(_STOCK_MOTIVES[verb])
        run = len(self.view.lifted)
        if verb == "keep":
            others = (odds for h, odds in self.top.items() if h not in self.view.lifted)
            return Motive("too_risky", max(self._dwarf(odds, run) for odds in others))
        hole = HOLE_INDEX[target]
        walks = verb == "go" and "map" not in self.view.edition.die
        if walks and (goal := self._goal(hole)[1]) != hole:
            return Motive("on_the_way", hole=goal)
        if hole not in self.top:
            return Motive("all_empty")
        if self.view.phase is Phase.MATCH:
            return self._why_match(hole)
        if hole not in self.known:
            chance = self._dwarf(self.top[hole], run)
            return Motive("maybe_dwarf" if chance else "unseen", chance)
        if verb == "peek":
            return Motive("all_seen")
        return self._why_known(hole, may_pair=verb == "go")

    def _why_match(self, hole: int) -> Motive:
        kind = KIND[self.known[self.view.lifted[0]]]
        chance = sum(c for face, c in self.top[hole].items() if KIND[face] == kind)
        if hole in self.known:
            return Motive("makes_pair" if chance else "gives_nothing_away", face=self.known[hole])
        return Motive("maybe_pair" if chance else "cannot_match", chance)

    def _why_known(self, hole: int, *, may_pair: bool) -> Motive:
        seen = self.known[hole]
        if self._dwarf(self.top[hole], len(self.view.lifted)):
            return Motive("known_dwarf", face=seen)
        if KIND[seen] == "dwarf" or not may_pair:
            return Motive("no_dwarf_in_reach")
        twins = [h for h, face in self.known.items() if h != hole and KIND[face] == KIND[seen]]
        if twins:
            return Motive("known_pair", face=seen, hole=twins[0])
        return Motive("half_a_pair", face=seen)


_STOCK_MOTIVES: dict[str, Code] = {
    "hide": "fetch_first",
    "steal": "richest_rival",
    "accuse": "richest_rival",
    "decline": "nothing_to_gain",
    "fold": "any_shape",
}
