"""Refuses an edition of the Quest that could not be played to the end."""

from engine.edition import EditionError
from engine.quest.parts import (
    LARGEST_CHANGE,
    SEATS,
    TRACKS,
    AbilityCard,
    Edition,
    EventCard,
    TravelCard,
    travellers,
)

# Every way to spend them is weighed, and the cheapest must fit on a message's buttons.
MOST_ABILITIES = 12


def check_edition(edition: Edition) -> None:
    tracks = edition.tracks
    for name in TRACKS:
        if (length := len(getattr(tracks, name))) != len(tracks.points):
            cause = f"has {length} spaces, but points has {len(tracks.points)}"
            raise EditionError(f"tracks, {name}", cause)
    for number, leg in enumerate(edition.legs, 1):
        for place, card in enumerate(leg.events, 1):
            _check_gift(card, f"legs #{number}, events #{place}")
        for players in SEATS:
            cards = sum(isinstance(c, TravelCard) and players <= c.max_players for c in leg.events)
            if (steps := cards * travellers(players)) < len(leg.spaces):
                raise EditionError(
                    f"legs #{number}, events",
                    f"too few Travelling cards for {players} players: "
                    f"{cards} cards move Bilbo {steps} of {len(leg.spaces)} spaces",
                )
    abilities = sum(isinstance(card, AbilityCard) for leg in edition.legs for card in leg.events)
    if abilities > MOST_ABILITIES:
        raise EditionError(
            "legs", f"{abilities} Ability cards in all; the most is {MOST_ABILITIES}"
        )


def _check_gift(card: EventCard, place: str) -> None:
    """A Gift's gains are stored as an Effect, and a larger one would not load again."""
    if isinstance(card, AbilityCard):
        return
    gift = card.otherwise if isinstance(card, TravelCard) else card.gift
    if max(gift.steps) + gift.lowest_advance > LARGEST_CHANGE:
        raise EditionError(
            place, f"a Gift may give at most {LARGEST_CHANGE} steps, counting lowest_advance"
        )
