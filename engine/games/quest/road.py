"""What the open road tells anyone who looks past this bid."""

from collections.abc import Iterator

from engine.games.quest.parts import (
    AbilityCard,
    EventCard,
    Gift,
    GiftCard,
    Markers,
    Space,
    TravelCard,
    travellers,
)
from engine.games.quest.view import Phase, View


def later_bids(view: View) -> Iterator[tuple[Space | None, ...]]:
    """The spaces of each Travelling bid after this one; None is an Adventure space."""
    count, start = travellers(len(view.dwarves)), _after_this_bid(view)
    for leg in view.edition.legs[view.leg_number :]:
        for first in range(start, len(leg.spaces), count):
            spaces = leg.spaces[first : first + count]
            yield (*spaces, *[None] * (count - len(spaces)))
        start = 0


def steps_to_come(view: View) -> Markers:
    """What one player can expect to gain on each track between this bid and the Adventure."""
    if view.phase is not Phase.BID:
        return 0, 0, 0
    players = len(view.dwarves)
    count, spaces = travellers(players), view.leg.spaces[_after_this_bid(view) :]
    bids = -(-len(spaces) // count)
    in_time = bids / (bids + 1)  # that a Gift is turned before the leg's last Travelling card
    gifts = [gift for n in view.cards_left if (gift := _gift(view.leg.events[n], players))]
    a, b, c = (
        round(
            sum(space.steps[track] for space in spaces) / count
            + in_time * sum(gift.steps[track] + gift.lowest_advance / 2 for gift in gifts)
        )
        for track in range(3)
    )
    return a, b, c


def _after_this_bid(view: View) -> int:
    stays = isinstance(view.event_card, AbilityCard)
    return view.position + (0 if stays else travellers(len(view.dwarves)))


def _gift(card: EventCard, players: int) -> Gift | None:
    if isinstance(card, TravelCard) and players > card.max_players:
        return card.otherwise
    return card.gift if isinstance(card, GiftCard) else None
