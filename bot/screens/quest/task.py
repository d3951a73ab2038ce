"""The decision at hand in one sentence, for someone who is not looking at the table."""

from bot.screens.quest import terms
from bot.screens.reader import Phrase, Reader
from engine.games.quest.parts import AbilityCard
from engine.games.quest.view import Phase, View

_AT_A_CARD = {
    Phase.OFFER: Phrase("Attempt {card} for {jewels}💎, or pass."),
    Phase.REROLL: Phrase("Choose which dice to reroll for {card}."),
    Phase.PAY: Phrase("Spend to win {card} for {jewels}💎, or give up."),
}


def task(reader: Reader, view: View) -> str:
    if view.phase is not Phase.BID:
        card = view.adventure_card
        return reader.text(
            _AT_A_CARD[view.phase], card=terms.title(reader, card), jewels=card.jewels
        )
    if isinstance(view.event_card, AbilityCard):
        return reader.text(
            "Bid a card for the Ability {card}.", card=terms.title(reader, view.event_card)
        )
    return reader.text("Bid a card for your next space on the road.")
