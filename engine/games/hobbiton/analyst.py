"""Looking back at Hobbiton: the race for Dwarves, and what a seat was shown and passed over."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.games.chance import Chance, derive_seed
from engine.games.game import REVIEW_LEVEL, Decision, Event, Race
from engine.games.hobbiton import events as ev
from engine.games.hobbiton.ai import SKILLS
from engine.games.hobbiton.judge import Judge
from engine.games.hobbiton.memory import Memory
from engine.games.hobbiton.parts import HOLE_INDEX, KIND, Kind
from engine.games.hobbiton.view import Phase, View

# In Dwarves. Less than a pair's worth, so a pair counts unless the move had as much in its favour.
COSTLY = 0.05
# Between two sure things, a better place for the figure is not worth a mention.
COSTLY_IF_SURE = 0.25
_SEARCHES = (Phase.MOVE, Phase.MATCH, Phase.SUMMON, Phase.GREED)


class Slip(NamedTuple):
    """A Dwarf or a pair that the seat had been shown, and could have taken."""

    turn: int
    phase: Phase
    chosen: int | None  # the hole; None for stopping a run
    kind: Kind
    holes: tuple[int, ...]  # in the order in which to lift them, less one that is in the air
    shown: int  # the latest turn on which any of them was seen
    cost: float  # in Dwarves


class Findings(NamedTuple):
    """Hobbiton's findings about one seat."""

    judged: int  # decisions
    slips: tuple[Slip, ...]  # the costliest first


class HobbitonAnalyst:
    """Hobbiton's `Analyst`."""

    def race(self, events: Sequence[Event], view: View) -> Race:
        """A step is a turn."""
        scores = [[0] * len(view.held)]
        for event in events:
            if isinstance(event, ev.Rolled):
                scores.append(scores[-1].copy())
            elif isinstance(event, ev.Kept) and event.kind == "dwarf":
                scores[-1][event.seat] += len(event.holes)
            elif isinstance(event, ev.Hid):
                scores[-1][event.seat] -= 1
            elif isinstance(event, ev.Stole) and event.victim is not None:
                scores[-1][event.seat] += 1
                scores[-1][event.victim] -= 1
        return Race(tuple(map(tuple, scores)))

    def findings(
        self, decisions: Sequence[Decision[View]], afterwards: Sequence[Event]
    ) -> Findings:
        skill = SKILLS[REVIEW_LEVEL]
        memory = Memory(skill.span, Chance(derive_seed("a memory that never fades")))
        shown: dict[tuple[int, int], int] = {}  # the turn, by hole and depth
        turn, judged, slips = 0, 0, []
        for decision in decisions:
            memory.observe(decision.news)
            for event in decision.news:
                turn += isinstance(event, ev.Rolled)
                if isinstance(event, ev.Lifted | ev.Peeked | ev.Hid):
                    shown[event.hole, event.depth] = turn
            view = decision.view
            if not decision.is_own or view.phase not in _SEARCHES:
                continue
            judge = Judge(view, memory, skill)
            sure = {move: holes for move in decision.moves if (holes := judge.sure_of(move))}
            judged += 1
            if not sure:
                continue
            best = max(sure, key=judge.worth)
            # The AI marks an empty hole down so as never to choose it, but it only gains nothing.
            cost = judge.worth(best) - max(0, judge.worth(decision.move))
            if cost >= (COSTLY_IF_SURE if decision.move in sure else COSTLY):
                holes = sure[best]
                seen = max(shown[hole, view.piles[hole].height - 1] for hole in holes)
                chosen = HOLE_INDEX.get(decision.move.partition(":")[2])
                kind = KIND[judge.known[holes[0]]]
                slips.append(Slip(turn, view.phase, chosen, kind, holes, seen, cost))
        return Findings(judged, tuple(sorted(slips, key=lambda slip: -slip.cost)))
