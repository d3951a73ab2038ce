"""Answering an Adventure card before one's turn comes."""

from engine.games.quest.ai import SENSIBLE
from engine.games.quest.attempts import by_best_odds
from engine.games.quest.parts import PROVISIONS_TO_ATTEMPT
from engine.games.quest.view import Phase, View
from engine.games.quest.worth import Worth


class AdvanceAnswers:
    """A seat in line for a card may say early that it will attempt or pass."""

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
        return by_best_odds(view, Worth(view, view.seat, SENSIBLE)).move
