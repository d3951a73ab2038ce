"""The Quest's lesson: which idea the decision at hand calls for."""

from collections.abc import Sequence

from bot.screens.coach import Coach, Tip
from bot.screens.quest.terms import THRESHOLD
from bot.screens.reader import Phrase
from engine.games.game import Event, joined
from engine.games.quest import events as ev
from engine.games.quest.attempts import challenge_of
from engine.games.quest.shortcuts import KEEP
from engine.games.quest.view import Phase, View

_LINE = Phrase(
    "Most 💎 jewels wins, but first everyone **bids for a place in the line**: the lowest card "
    "takes space ①, the next ② and the highest ③. Space ② gives most 🍞 provisions, which help "
    "to win jewels later, so try your middle card."
)
_TRACKS = Phrase(
    "Spaces also raise your **tracks**, which help when you roll dice for jewels: Strength adds "
    "🪓 axes, and Cunning lets you reroll more. Your lowest card has the best chance of ①."
)
_INITIATIVE = Phrase(
    "The third track is **Initiative**: it adds 🛡️ shields, and its leader gets the first try. "
    "One rich Adventure is left, and your highest card has the best chance of ③."
)
_ATTEMPT = Phrase(
    "Press **Attempt** to roll five dice: if they and your tracks give what this card needs, you "
    "win its jewels, and if not, a Dragon tile hurts you. **Pass** risks nothing, but hands the "
    "card to the next player."
)
_SMAUG = Phrase(
    "**Pass** a card this hard. 🐉 **Smaug** flies a step on some Dragon tiles, and also when "
    "nobody tries a card. The game ends if he reaches Lake-town."
)
_LAST_CARD = Phrase(
    "The game ends after this card, and most 💎 jewels wins. Failing never costs jewels, "
    "so **Attempt** it."
)
_REROLL = Phrase(
    "The dice fall short, but Cunning gives you **one reroll**. The **Reroll** button picks the "
    "best dice to throw again, and shows your chance."
)
_REROLL_OR_SPEND = Phrase(
    "Only 🍞 is missing, and you can **Spend** your own provisions to make that up. That wins "
    "the card for certain, with no need to reroll."
)
_SPEND = Phrase(
    "Only 🍞 is missing, and you can **Spend** your own provisions to make that up. You need "
    "{least} left to attempt another card.",
    least=THRESHOLD,
)
_SPEND_AT_LAST = Phrase(
    "Only 🍞 is missing, and you can **Spend** your own provisions to make that up. Jewels win "
    "the game, and provisions only break a tie."
)
_BID_IS_IN = Phrase("Your bid stays secret until everyone has bid.")
_OTHERS = Phrase("A card goes round the table once, until somebody wins it.")


def tips(view: View, events: Sequence[Event]) -> list[Tip]:
    if view.phase is Phase.BID:
        return [_bid(view)]
    if view.queue[0] != view.seat:
        return [Tip("others", _OTHERS)]
    return [_offer(view, events) if view.phase is Phase.OFFER else _roll(view)]


def _bid(view: View) -> Tip:
    if view.bid is not None:
        return Tip("others", _BID_IS_IN)
    if view.leg_number:
        return Tip("initiative", _INITIATIVE, "bid:4")
    return Tip("tracks", _TRACKS, "bid:0") if view.position else Tip("line", _LINE, "bid:2")


def _offer(view: View, events: Sequence[Event]) -> Tip:
    if view.is_last_card:
        return Tip("last card", _LAST_CARD, "attempt")
    if sum(isinstance(event, ev.CardRevealed) for event in events) > 1:
        return Tip("smaug", _SMAUG, "pass")
    return Tip("attempt", _ATTEMPT, "attempt")


def _roll(view: View) -> Tip:
    challenge = challenge_of(view, view.queue[0])
    payments = challenge.payments(view.dice)
    if not payments:
        return Tip("reroll", _REROLL, challenge.ranked_rerolls(view.dice)[0].move)
    if view.phase is Phase.REROLL:
        return Tip("spend", _REROLL_OR_SPEND, joined(KEEP, payments[0].move))
    return Tip("spend", _SPEND_AT_LAST if view.is_last_card else _SPEND, payments[0].move)


COACH = Coach(
    tips,
    Phrase(
        "A real Quest has a longer road, where you can also win ✨ Abilities and the 💍 Ring to "
        "help your dice. **Help** explains each as it comes."
    ),
)
