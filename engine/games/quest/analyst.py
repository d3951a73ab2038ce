"""Looking back at a Quest: the race for jewels, a seat's luck, and its costly decisions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.games.game import REVIEW_LEVEL, Choice, Decision, Event, Race, put
from engine.games.quest import attempts, bidding
from engine.games.quest import events as ev
from engine.games.quest.ai import SENSIBLE, STYLES
from engine.games.quest.shortcuts import KEEP
from engine.games.quest.view import Phase, View
from engine.games.quest.worth import DREAD, CountedWorth

COSTLY = 0.5  # jewels; below this, the AI's rules of thumb cannot tell two moves apart


class Slip(NamedTuple):
    """A move that the AI would not have made."""

    view: View
    move: str
    better: Choice
    cost: float  # in jewels
    is_in_advance: bool

    @property
    def risked_everything(self) -> bool:
        """Its cost stands for everybody losing, and so is no number of jewels."""
        return "bitter" in self.view.variants and self.view.smaug == 1 and self.cost > DREAD


class Luck(NamedTuple):
    """A seat's attempts, beside their odds."""

    attempts: int
    won: int
    promised: float  # wins, with the likeliest reroll and paying whatever it takes
    forgone: float  # of those, by another reroll or by giving up a roll that could win

    @property
    def by_the_dice(self) -> float:
        return self.won + self.forgone - self.promised


class Findings(NamedTuple):
    """The Quest's findings about one seat."""

    luck: Luck
    judged: int  # decisions
    slips: tuple[Slip, ...]  # every costly one, the costliest first


class QuestAnalyst:
    """The Quest's `Analyst`."""

    def race(self, events: Sequence[Event], view: View) -> Race:
        """A step is an Adventure card, and a stage an Adventure. Character Points come last."""
        scores, stages = [(0,) * len(view.dwarves)], []
        for event in events:
            now = scores[-1]
            if isinstance(event, ev.Arrived) and event.leg:
                stages.append(len(scores) - 1)
            elif isinstance(event, ev.CardRevealed):
                scores.append(now)
            elif isinstance(event, ev.Won):
                jewels = view.edition.legs[event.leg].cards[event.card].jewels
                scores[-1] = put(now, event.seat, now[event.seat] + jewels)
            elif isinstance(event, ev.PointsScored):
                stages.append(len(scores) - 1)
                scores.append(tuple(map(sum, zip(now, event.jewels, strict=True))))
        return Race(tuple(scores), tuple(stages))

    def findings(
        self, decisions: Sequence[Decision[View]], afterwards: Sequence[Event]
    ) -> Findings:
        judged = [*_judged(decisions)]
        slips = sorted((it for it in judged if it.cost >= COSTLY), key=lambda slip: -slip.cost)
        return Findings(_luck(decisions, afterwards), len(judged), tuple(slips))


def _judged(decisions: Sequence[Decision[View]]) -> Iterator[Slip]:
    """Keeping the dice and then paying, or giving up, is one press and so one decision."""
    kept = None
    for decision, following in zip(decisions, [*decisions[1:], None], strict=False):
        if not decision.is_own:
            continue
        slip = _weigh(decision)
        if kept and kept.cost:
            slip = kept._replace(move=slip.move, cost=kept.cost + slip.cost)
        goes_on = following and following.is_own and following.view.phase is Phase.PAY
        kept = slip if slip.move == KEEP and goes_on else None
        if not kept:
            yield slip


def _weigh(decision: Decision[View]) -> Slip:
    view = decision.view
    assert view.seat is not None
    worth = CountedWorth(view, view.seat, STYLES[REVIEW_LEVEL].prices)
    if view.phase is Phase.BID:
        better = bidding.best_bid(view, worth, decision.moves, SENSIBLE)
        worths = bidding.bid_worths(view, worth, SENSIBLE)
    else:
        better, worths = attempts.by_best_return(view, worth), attempts.move_worths(view, worth)
    cost = max(0, worths[better.move] - worths[decision.move])
    return Slip(view, decision.move, better, cost, decision.is_in_advance)


def _luck(decisions: Sequence[Decision[View]], afterwards: Sequence[Event]) -> Luck:
    """Of the attempts that the seat's person chose to make, and saw to their end."""
    luck = Luck(0, 0, 0, 0)
    promised: float | None = None  # for the attempt under way
    forgone = 0.0
    results = [*(decision.news for decision in decisions[1:]), afterwards]
    for decision, result in zip(decisions, results, strict=False):
        view, move = decision.view, decision.move
        if move == "attempt" and decision.is_own:
            promised, forgone = attempts.challenge_of(view, view.queue[0]).odds().chance, 0
        if promised is None:
            continue
        if view.phase is Phase.REROLL:
            ranked = attempts.challenge_of(view, view.queue[0]).ranked_rerolls(view.dice)
            chances = {reroll.move: reroll.odds.chance for reroll in ranked}
            forgone += max(chances.values()) - chances[move]
        forgone += move == "give_up"
        if end := next((event for event in result if isinstance(event, ev.Won | ev.Failed)), None):
            won = luck.won + isinstance(end, ev.Won)
            luck = Luck(luck.attempts + 1, won, luck.promised + promised, luck.forgone + forgone)
            promised = None
    return luck
