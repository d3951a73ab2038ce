"""The question in front of the table, and the moves that answer it."""

import re
from collections.abc import Sequence

from bot.screens.game import Cast, Section
from bot.screens.quest import adventure, bid, terms
from bot.screens.words import escape
from engine.games.quest.attempts import challenge_of
from engine.games.quest.challenge import reroll_move
from engine.games.quest.parts import DICE, PROVISIONS_TO_ATTEMPT
from engine.games.quest.view import Phase, View

_PICKED_DIE = re.compile(rf"([0-5])\.([0-{DICE - 1}])")


def decision(view: View, cast: Cast) -> Section:
    if view.phase is Phase.OVER:
        return Section(())
    if view.phase is Phase.BID:
        who = bid.progress(view, cast) if any(view.has_bid) else "Everyone bids a card in secret."
        return Section([*bid.stakes(view, cast), f"{who} Press **My hand** to bid."])
    (card, *lines), rows = adventure.turn(view, cast)
    later = [s for s in view.queue[1:] if view.dwarves[s].provisions >= PROVISIONS_TO_ATTEMPT]
    if later:
        tip = " (answer early in My hand)" if set(later) - set(cast.played_by_ai) else ""
        card += f" Next: {', '.join(cast.names[seat] for seat in later)}{tip}."
    return Section([card, *lines], rows)


def picked(values: Sequence[str]) -> str:
    """Anything but distinct dice spells the empty move, which is never legal."""
    found = [match for value in values if (match := _PICKED_DIE.fullmatch(value))]
    if not values or len({match[2] for match in found}) != len(values):
        return ""
    return reroll_move(tuple(sorted(int(match[1]) for match in found)))


def name_move(view: View, move: str) -> str:
    verb, _, target = move.partition(":")
    match verb:
        case "bid":
            return f"Bid {view.hand[int(target)]}"
        case "reroll":
            return f"Reroll {terms.faces(view, map(int, target))}" if target else "Keep the dice"
        case "win":
            payments = challenge_of(view, view.queue[0]).payments(view.dice)
            payment = next(payment for payment in payments if payment.move == move)
            return f"Spend {escape(adventure.cost(view, payment))} to win"
    return {"attempt": "Attempt", "pass": "Pass", "give_up": "Give up"}[move]
