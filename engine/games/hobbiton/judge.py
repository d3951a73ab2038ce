"""What a move is worth to Hobbiton's AI, and why.

Every worth is measured in Dwarves gained on the other players.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from engine.games.hobbiton.memory import Memory, Odds, unseen_odds
from engine.games.hobbiton.motives import Code, Motive, PassedPair
from engine.games.hobbiton.parts import HOLE_INDEX, HOLES, KIND, LONGEST_RUN, Face, Kind
from engine.games.hobbiton.paths import Paths, paths_by_shape
from engine.games.hobbiton.view import Phase, View


class Skill(NamedTuple):
    """What an AI level remembers and thinks about."""

    span: float | None  # see Memory
    counts: bool  # what is left, and what a pair would uncover for the next player
    plans: bool  # where to put a Dwarf back, whom to rob, and where to stand after a fold
    folds: bool  # the board for a reason


PAIR = 0.12  # tokens break ties, and only pairs uncover the lower Dwarves
CURIOSITY = 0.03
FOOD = 0.3  # the victim often fetches the Dwarf back
THEFT = 1.5
UNCOVERED = 0.25  # the share of an uncovered Dwarf that goes to a rival
SHOWN = 0.5  # the share of a Dwarf, shown but not kept, that goes to a rival
NEARBY = 0.2  # the share of a Dwarf that comes of standing within a roll of him
WALK = 0.8  # what is left of a hole's worth for each further roll that it takes to get there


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

    def best(self, moves: Iterable[str]) -> list[str]:
        worth = {move: round(self.worth(move), 9) for move in moves}
        top = max(worth.values())
        return [move for move in worth if worth[move] == top]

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
                return self._match(view.lifted[0], hole)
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

    def sure_of(self, move: str) -> tuple[int, ...]:
        """The holes to lift for a remembered Dwarf or pair, if a search or a lift leads to one."""
        hole, view = HOLE_INDEX.get(move.partition(":")[2]), self.view
        if hole is None or hole not in self.known:
            return ()
        if view.phase is Phase.MATCH:
            return (hole,) if hole in self._twins(view.lifted[0]) else ()
        if self._dwarf(self.top[hole], len(view.lifted)):
            return (hole,)
        makes_pair = view.phase is Phase.MOVE and self._twins(hole)
        return (hole, self._best_twin(hole)) if makes_pair else ()

    def dwarves_after(self, hole: int) -> dict[int, float]:
        """Each hole's chance of a Dwarf on top, once we have gone to this one and searched."""
        taken = self._sure_dwarves(hole)
        if len(taken) == self.missing:
            return {}
        chances = {h: self._dwarf(odds, len(taken)) for h, odds in self.top.items()}
        if hole in self.top:
            chances[hole] *= self.below[hole]
        if self._twins(hole):
            taken += [hole, self._best_twin(hole)]
        return chances | {h: self.below[h] for h in taken}

    def _sure_dwarves(self, hole: int) -> list[int]:
        """The remembered Dwarves that a search of this hole will win."""
        dwarves = [h for h in self.known if self._dwarf(self.top[h])]
        if hole in dwarves:
            run = [hole, *(h for h in dwarves if h != hole)]
            if len(run) == self.missing - 1:
                run += [h for h, face in self.known.items() if face == "thorin"]
            return run[: LONGEST_RUN if "greed" in self.view.variants else 1]
        return dwarves[:1] if self._twins(hole) and self.known[hole] == "rune" else []

    def _twins(self, hole: int) -> list[int]:
        """The holes remembered to make a pair with this one."""
        kind = KIND[self.known.get(hole, "dwarf")]
        if kind == "dwarf":
            return []
        return [h for h, face in self.known.items() if h != hole and KIND[face] == kind]

    def _best_twin(self, hole: int) -> int:
        return max(self._twins(hole), key=lambda twin: self._match(hole, twin))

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
        return worth + self._position(hole)

    def _goal(self, hole: int) -> tuple[float, int]:
        """The worth of the best hole to make for from here, and that hole.

        With no Map to jump by, a player who looked only one roll ahead could pace for ever.
        """
        rolls = self.paths.rolls_from(hole, self.view.edition.die)
        return max((worth * WALK ** rolls[goal], goal) for goal, worth in self._searches.items())

    @cached_property
    def _searches(self) -> dict[int, float]:
        return {hole: self._search(hole) for hole in self.top}

    @cached_property
    def paths(self) -> Paths:
        return paths_by_shape(self.view.edition, "paths" in self.view.variants)[self.view.shape]

    def _position(self, hole: int) -> float:
        """The worth of being able to reach a known Dwarf from here on the next roll."""
        if not self.skill.counts:
            return 0
        dwarves = [h for h, face in self.known.items() if face == "dwarf" and h != hole]
        return NEARBY * max((self._reach(hole, dwarf) for dwarf in dwarves), default=0)

    def _match(self, first: int, hole: int) -> float:
        # A sure pair is given up only for a better pair, never just to see a token.
        weigh = self._pairing if self._twins(first) else self._second
        return weigh(first, self.known[first], hole)

    def _pairing(self, first: int, face: Face, hole: int) -> float:
        kind, worth = KIND[face], 0.0
        for other, chance in self.top[hole].items():
            if KIND[other] == kind:
                worth += chance * self._pair(kind, first, hole, "bilbo" in (face, other))
        return worth

    def _second(self, first: int, face: Face, hole: int) -> float:
        worth = self._curiosity(hole) + self._pairing(first, face, hole)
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
            worth += self._summons(a, b)
        elif self.has_victim and (kind == "food" or burglar):
            worth += THEFT if burglar else FOOD
        if self.skill.counts:
            worth -= UNCOVERED * min(PAIR, self.below[a] + self.below[b])
        return worth

    def _summons(self, a: int, b: int) -> float:
        """The best chance of a Dwarf, once the Runes in these two holes are gone."""
        others = [self._dwarf(odds) for h, odds in self.top.items() if h not in (a, b)]
        return max(self.below[a], self.below[b], *others)

    def _reach(self, start: int, hole: int) -> float:
        return sum(hole in self.paths.reach(start, face) for face in self.view.edition.die) / 6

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
        return self._why(move)._replace(passed=self._passed_pair(move))

    def _passed_pair(self, move: str) -> PassedPair | None:
        """The best remembered pair that this move gives up, and what counts against it."""
        view = self.view
        if view.phase not in (Phase.MOVE, Phase.MATCH):
            return None
        hole = HOLE_INDEX[move.partition(":")[2]]
        firsts = view.lifted or [h for h in self.known if f"go:{HOLES[h]}" in view.offer]
        pairs = [(first, twin) for first in firsts for twin in self._twins(first)]
        if not pairs or any(hole in pair for pair in pairs):
            return None
        a, b = max(pairs, key=lambda pair: self._match(*pair))
        if view.lifted:
            may_steal = self.has_victim and self.known[a] == "hobbit" and "bilbo" in self.top[hole]
            return PassedPair("hopes_for_bilbo" if may_steal else "as_likely_a_pair", a, b)
        if self._goes_for_position(hole, a):
            return PassedPair("worse_placed", a, b)
        if self.known[a] == "rune":
            return PassedPair("one_summons", a, b, self._summons(a, b))
        if self.has_victim and self.known[a] == "food":
            return PassedPair("only_lures", a, b)
        if self.has_victim and "bilbo" in (self.known[a], self.known[b]):
            return PassedPair("one_theft", a, b)
        return PassedPair("only_tokens", a, b)

    def _goes_for_position(self, hole: int, other: int) -> bool:
        """Whether only where it leaves our figure makes a hole better than the other."""
        lead = self._search(hole) - self._search(other)
        return 0 < round(lead, 9) <= round(self._position(hole) - self._position(other), 9)

    def _why(self, move: str) -> Motive:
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
        if self._twins(hole):
            return Motive("known_pair", face=seen, hole=self._best_twin(hole))
        return Motive("half_a_pair", face=seen)


_STOCK_MOTIVES: dict[str, Code] = {
    "hide": "fetch_first",
    "steal": "richest_rival",
    "accuse": "richest_rival",
    "decline": "nothing_to_gain",
    "fold": "any_shape",
}
