"""The Quest's AI levels, and the yardsticks that show whether choices matter."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.games.chance import Chance
from engine.games.game import Choice, Event
from engine.games.quest import attempts, bidding
from engine.games.quest.view import Phase, View
from engine.games.quest.worth import CountedWorth, Prices, Worth

SENSIBLE = Prices(steps=(0.02, 0.014, 0.02), provision=0.82, ring=0.135, ability=0.45)
COUNTED = Prices(steps=(0.019, 0.012, 0.019), provision=0.51, ring=0.22, ability=1.1)


class Style(NamedTuple):
    """How an AI level plays."""

    prices: Prices = SENSIBLE
    counts: bool = False  # cards, odds and provisions
    careless_bids: float = 0  # the share made at random
    careless_rerolls: float = 0  # the share taken from the best three without looking
    always_attempts: bool = False


STYLES = {
    "easy": Style(Prices((0.012,) * 3, 0.8, 0.012, 0.5), careless_bids=0.25, careless_rerolls=0.3),
    "normal": Style(),
    "hard": Style(COUNTED, counts=True),
    "random-bids": Style(careless_bids=1),
    "always-attempts": Style(always_attempts=True),
}
YARDSTICKS = ("random-bids", "always-attempts")


class QuestPlayer:
    """One AI seat in a Quest."""

    def __init__(self, level: str, seed: str) -> None:
        self._style = STYLES[level]
        self._chance = Chance(seed)

    def observe(self, events: Iterable[Event]) -> None:
        """The view already holds all that is worth remembering."""

    def choose(self, view: View, moves: Sequence[str]) -> Choice:
        assert view.seat is not None
        style = self._style
        worth = (CountedWorth if style.counts else Worth)(view, view.seat, style.prices)
        if view.phase is Phase.BID:
            if self._slips(style.careless_bids, view):
                return Choice(self._chance.pick(moves, "bid", view.decision))
            return bidding.best_bid(view, worth, moves, SENSIBLE if style.counts else None)
        if view.phase is Phase.OFFER and style.always_attempts:
            return Choice("attempt")
        # No level is careless with everybody's game.
        is_safe = "bitter" not in view.variants
        if view.phase is Phase.REROLL and is_safe and self._slips(style.careless_rerolls, view):
            ranked = attempts.challenge_of(view, view.seat).ranked_rerolls(view.dice)
            hopeful = [reroll.move for reroll in ranked[:3] if reroll.odds.chance]
            return Choice(self._chance.pick(hopeful, "reroll", view.decision))
        return (attempts.by_best_return if style.counts else attempts.by_best_odds)(view, worth)

    def _slips(self, share: float, view: View) -> bool:
        return share > 0 and self._chance.fraction("slip", view.decision) < share
