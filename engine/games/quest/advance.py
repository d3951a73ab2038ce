"""Answering an Adventure card before one's turn comes."""

from engine.games.quest.ai import SENSIBLE
from engine.games.quest.attempts import by_best_odds, challenge_of
from engine.games.quest.parts import PROVISIONS_TO_ATTEMPT
from engine.games.quest.view import Phase, View
from engine.games.quest.worth import Worth

# The standing orders, each with the least chance at which it attempts, in percent. They are stored.
LEAST_ODDS = {f"odds:{percent}": percent for percent in (20, 30, 40, 50, 60, 70, 80, 90)}


def ordered(order: str, view: View, seat: int) -> str:
    """What an order makes of this card. It goes by the whole percent that its owner is shown."""
    chance = challenge_of(view, seat).odds().chance
    return "attempt" if round(100 * chance) >= LEAST_ODDS[order] else "pass"


class AdvanceAnswers:
    """A seat in line for a card may say early that it will attempt or pass."""

    orders = tuple(LEAST_ODDS)

    def offered(self, view: View) -> tuple[str, ...]:
        if view.seat is None or view.seat not in view.queue[1:]:
            return ()
        can_attempt = view.dwarves[view.seat].provisions >= PROVISIONS_TO_ATTEMPT
        return ("attempt", "pass") if can_attempt else ()

    def by_order(self, order: str, view: View) -> str | None:
        if view.phase is not Phase.OFFER:
            return None
        answer = ordered(order, view, view.queue[0])
        return None if answer == "pass" and view.pass_ends_game else answer

    def carry_out(self, answer: str, view: View) -> str:
        """An attempt takes the best reroll, and then the cheapest way to win."""
        assert view.seat is not None
        if view.phase is Phase.OFFER:
            return answer
        return by_best_odds(view, Worth(view, view.seat, SENSIBLE)).move
