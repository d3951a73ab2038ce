"""The Quest's AI."""

from collections.abc import Iterable, Sequence

from engine.chance import Chance
from engine.game import Choice, Event
from engine.quest import bidding
from engine.quest.challenge import Payment, challenge_for
from engine.quest.view import Phase, View
from engine.quest.worth import PRICES, Worth


class QuestPlayer:
    def __init__(self, level: str, seed: str) -> None:
        self._prices = PRICES[level]
        self._chance = Chance(seed)

    def observe(self, events: Iterable[Event]) -> None:
        """The view already holds all that is worth remembering."""

    def choose(self, view: View, moves: Sequence[str]) -> Choice:
        assert view.seat is not None
        if view.phase is Phase.BID:
            places = bidding.prizes(view, view.seat, self._prices)
            worths = [bidding.rough_worth(number, places) for number in view.hand]
            return Choice(max(moves, key=lambda move: worths[int(move.removeprefix("bid:"))]))
        card, dwarf = view.adventure_card, view.dwarves[view.seat]
        challenge = challenge_for(view.edition, card, dwarf, view.ring == view.seat)
        worth = Worth(view, view.seat, self._prices)
        if view.phase is Phase.OFFER:
            chance = challenge.odds().chance
            gain = chance * card.jewels + (1 - chance) * worth.dragon_tile()
            return Choice("attempt" if gain > 0 else "pass")
        if view.phase is Phase.REROLL:
            return Choice(challenge.ranked_rerolls(view.dice)[0].move)

        def cost(payment: Payment) -> float:
            used = (worth.ability(challenge.abilities[place]) for place in payment.abilities)
            return sum(used) + worth.provisions(payment.provisions)

        return Choice(min(challenge.payments(view.dice), key=cost).move)
