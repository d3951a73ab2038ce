"""A bid: what is at stake, who is awaited, and one seat's cards."""

from bot.screens.markup import NO_BREAK
from bot.screens.names import SeatNames
from bot.screens.quest import terms
from bot.screens.reader import Phrase, Reader
from bot.screens.screen import Action, Button, Row
from engine.games.quest.parts import AbilityCard
from engine.games.quest.view import View

_PRIZES = {
    "highest": terms.PowerTexts(
        Phrase("The **highest** bid wins this Ability: it adds {symbols} and turns a die, once."),
        Phrase("The **highest** bid wins this Ability: it adds {symbols}, once."),
        Phrase("The **highest** bid wins this Ability: it turns a die, once."),
        Phrase("The **highest** bid wins this Ability: it does nothing, once."),
    ),
    "lowest": terms.PowerTexts(
        Phrase("The **lowest** bid wins this Ability: it adds {symbols} and turns a die, once."),
        Phrase("The **lowest** bid wins this Ability: it adds {symbols}, once."),
        Phrase("The **lowest** bid wins this Ability: it turns a die, once."),
        Phrase("The **lowest** bid wins this Ability: it does nothing, once."),
    ),
}


def has_third_card(view: View) -> bool:
    return len(view.dwarves) == 2 and not isinstance(view.event_card, AbilityCard)


def stakes(reader: Reader, view: View) -> str:
    """The spaces that this bid is for, or its Ability."""
    card = view.event_card
    if isinstance(card, AbilityCard):
        return f"✨ {_PRIZES[card.wins].of(reader, card.ability)}"
    rewards = " ".join(
        f"{place} {terms.effect(reader, space)}".replace(" ", NO_BREAK)
        for place, space in zip(terms.NUMBERS, view.coming_spaces, strict=False)
    )
    line = Phrase("From the lowest bid up: {spaces}")
    if has_third_card(view):
        line = Phrase("From the lowest bid up: {spaces}. A third card, from the deck, bids too.")
    return f"🥾 {reader.text(line, spaces=rewards)}"


def progress(reader: Reader, view: View, names: SeatNames) -> str:
    """Who has bid, and who has not."""
    if not any(view.has_bid):
        return reader.text("Everyone bids a card in secret.")
    done = names.of(seat for seat, has_bid in enumerate(view.has_bid) if has_bid)
    return reader.plural(
        "✅ {names} has bid. Waiting for {others}.",
        "✅ {names} have bid. Waiting for {others}.",
        len(done),
        names=done,
        others=names.of(seat for seat, has_bid in enumerate(view.has_bid) if not has_bid),
    )


def hand(view: View) -> Row:
    return tuple(
        Button(str(number), Action.MOVE, f"bid:{place}", "success", "✅", disabled=True)
        if place == view.bid
        else Button(str(number), Action.MOVE, f"bid:{place}", "primary")
        for place, number in enumerate(view.hand)
    )
