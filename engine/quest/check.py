"""Refuses an edition of the Quest that could not be played to the end."""

from engine.edition import EditionError
from engine.quest.parts import SEATS, TRACKS, AbilityCard, Edition, TravelCard, travellers

# Every way to spend them is weighed, and the cheapest must fit on a message's buttons.
MOST_ABILITIES = 12


def check_edition(edition: Edition) -> None:
    tracks = edition.tracks
    for name in TRACKS:
        if (length := len(getattr(tracks, name))) != len(tracks.points):
            cause = f"has {length} spaces, but points has {len(tracks.points)}"
            raise EditionError(f"tracks, {name}", cause)
    for number, leg in enumerate(edition.legs, 1):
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
