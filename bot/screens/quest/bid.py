"""A bid: what is at stake, who is awaited, and one seat's cards."""

from bot.screens.game import Cast
from bot.screens.quest import terms
from bot.screens.screen import Action, Button, Row
from bot.screens.words import NO_BREAK, listed
from engine.games.quest.parts import AbilityCard
from engine.games.quest.view import View

_PLACES = "①②③④⑤"


def has_third_card(view: View) -> bool:
    return len(view.dwarves) == 2 and not isinstance(view.event_card, AbilityCard)


def stakes(view: View, cast: Cast) -> list[str]:
    card = view.event_card
    if isinstance(card, AbilityCard):
        sign = "✨"
        prize = f"The **{card.wins}** bid wins this Ability: it {terms.power(card.ability)}, once."
    else:
        sign = "🥾"
        spaces = zip(_PLACES, map(terms.effect, view.coming_spaces), strict=False)
        rewards = (f"{place} {gain}".replace(" ", NO_BREAK) for place, gain in spaces)
        prize = f"From the lowest bid up: {' '.join(rewards)}"
        if has_third_card(view):
            prize += ". A third card, from the deck, bids too."
    return [f"{sign} {terms.title(card)}{terms.flavour(card, cast)}", prize]


def progress(view: View, cast: Cast) -> str:
    """Who has bid, once anyone has."""
    done = [cast.names[seat] for seat, has_bid in enumerate(view.has_bid) if has_bid]
    awaited = [cast.names[seat] for seat, has_bid in enumerate(view.has_bid) if not has_bid]
    verb = "has" if len(done) == 1 else "have"
    return f"✅ {listed(done)} {verb} bid. Waiting for {listed(awaited)}."


def hand(view: View) -> Row:
    return tuple(
        Button(str(number), Action.MOVE, f"bid:{place}", "success", "✅", disabled=True)
        if place == view.bid
        else Button(str(number), Action.MOVE, f"bid:{place}", "primary")
        for place, number in enumerate(view.hand)
    )
