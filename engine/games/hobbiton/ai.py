"""Hobbiton's AI levels, and the yardstick that shows whether the board's shape matters."""

from collections.abc import Iterable, Sequence

from engine.games.chance import Chance
from engine.games.game import Choice, Event
from engine.games.hobbiton.folding import Plan, best_plans, best_stands, folded, race, why_fold
from engine.games.hobbiton.judge import Judge, Skill
from engine.games.hobbiton.memory import Memory
from engine.games.hobbiton.view import Phase, View

SKILLS = {
    "easy": Skill(span=3, counts=False, plans=False, folds=False),
    "normal": Skill(span=10, counts=False, plans=True, folds=True),
    "hard": Skill(span=None, counts=True, plans=True, folds=True),
}
SKILLS["random-folds"] = SKILLS["normal"]._replace(folds=False)
YARDSTICKS = ("random-folds",)


class HobbitonPlayer:
    """Hobbiton's `Player`."""

    def __init__(self, level: str, seed: str) -> None:
        self._skill = SKILLS[level]
        self._chance = Chance(seed)
        self._memory = Memory(self._skill.span, self._chance)

    def observe(self, events: Iterable[Event]) -> None:
        self._memory.observe(events)

    def choose(self, view: View, moves: Sequence[str]) -> Choice:
        if view.phase is Phase.FOLD and self._skill.folds:
            return self._fold(view, moves)
        judge = Judge(view, self._memory, self._skill)
        move = self._best_move(judge, moves)
        return Choice(move, judge.motive(move))

    def _best_move(self, judge: Judge, moves: Sequence[str]) -> str:
        view, best = judge.view, judge.best(moves)
        has_folded = view.phase is Phase.MOVE and view.die == "map" and "tent" in view.variants
        if has_folded and self._skill.plans:
            best = best_stands(judge, best)
        return self._chance.pick(best, "tie", view.decision)

    def _fold(self, view: View, moves: Sequence[str]) -> Choice:
        plans = {move: self._plan(folded(view, move)) for move in moves}
        move = self._chance.pick(best_plans(plans), "tie", view.decision)
        return Choice(move, why_fold(plans[move], plans.values()))

    def _plan(self, view: View) -> Plan:
        judge = Judge(view, self._memory, self._skill)
        return race(judge, self._best_move(judge, view.offer))
