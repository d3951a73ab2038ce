"""Answering an Adventure card before one's turn comes."""

from engine.quest.challenge import Payment, challenge_for
from engine.quest.parts import PROVISIONS_TO_ATTEMPT
from engine.quest.view import Phase, View
from engine.quest.worth import PRICES, Worth


class AdvanceAnswers:
    def offered(self, view: View) -> tuple[str, ...]:
        if view.seat is None or view.seat not in view.queue[1:]:
            return ()
        can_attempt = view.dwarves[view.seat].provisions >= PROVISIONS_TO_ATTEMPT
        return ("attempt", "pass") if can_attempt else ()

    def carry_out(self, answer: str, view: View) -> str:
        """An attempt takes the best reroll, and then the cheapest way to win."""
        assert view.seat is not None
        if view.phase is Phase.OFFER:
            return answer
        dwarf = view.dwarves[view.seat]
        challenge = challenge_for(view.edition, view.adventure_card, dwarf, view.ring == view.seat)
        if view.phase is Phase.REROLL:
            return challenge.ranked_rerolls(view.dice)[0].move
        worth = Worth(view, view.seat, PRICES["normal"])

        def cost(payment: Payment) -> float:
            used = (worth.ability(challenge.abilities[place]) for place in payment.abilities)
            return sum(used) + worth.provisions(payment.provisions)

        return min(challenge.payments(view.dice), key=cost).move
