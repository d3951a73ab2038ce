"""Refuses an edition of the Quest that could not be played to the end."""

from engine.games.edition import EditionError, room
from engine.games.quest.parts import (
    LARGEST_CHANGE,
    SEATS,
    TRACKS,
    AbilityCard,
    Edition,
    EventCard,
    Leg,
    TravelCard,
    travellers,
)

# Every way to spend them is weighed, and the cheapest must fit on a message's buttons.
MOST_ABILITIES = 12
# One player may hold them all, and their hand lists each with its power in a single message.
ROOM_FOR_ABILITIES = 500


def check_edition(edition: Edition) -> None:
    tracks = edition.tracks
    for name in TRACKS:
        if (length := len(getattr(tracks, name))) != len(tracks.points):
            cause = f"has {length} spaces, but points has {len(tracks.points)}"
            raise EditionError(f"tracks, {name}", cause)
    _check_legs(edition.legs, "legs")
    if edition.short:
        _check_legs(edition.short.legs, "short, legs")


def _check_legs(legs: tuple[Leg, ...], key: str) -> None:
    for number, leg in enumerate(legs, 1):
        for place, card in enumerate(leg.events, 1):
            _check_gift(card, f"{key} #{number}, events #{place}")
        for players in SEATS:
            cards = sum(isinstance(c, TravelCard) and players <= c.max_players for c in leg.events)
            if (steps := cards * travellers(players)) < len(leg.spaces):
                raise EditionError(
                    f"{key} #{number}, events",
                    f"too few Travelling cards for {players} players: "
                    f"they move Bilbo {steps} of {len(leg.spaces)} spaces",
                )
    _check_abilities([c for leg in legs for c in leg.events if isinstance(c, AbilityCard)], key)


def _check_abilities(cards: list[AbilityCard], key: str) -> None:
    if len(cards) > MOST_ABILITIES:
        raise EditionError(key, f"{len(cards)} Ability cards in all; the most is {MOST_ABILITIES}")
    if (needed := sum(map(_room_in_a_hand, cards))) > ROOM_FOR_ABILITIES:
        raise EditionError(
            key,
            f"a hand with every Ability would be too long for Discord, at {needed} characters "
            f"of {ROOM_FOR_ABILITIES}; shorten the Ability cards' names, or have fewer",
        )


def _room_in_a_hand(card: AbilityCard) -> int:
    ability = card.ability
    symbols = sum(map(bool, (ability.shields, ability.axes, ability.provisions)))
    return room(card.name) + 12 + 6 * symbols + 16 * ability.turns_a_die


def _check_gift(card: EventCard, place: str) -> None:
    """A Gift's gains are stored as an Effect, and a larger one would not load again."""
    if isinstance(card, AbilityCard):
        return
    gift = card.otherwise if isinstance(card, TravelCard) else card.gift
    if max(gift.steps) + gift.lowest_advance > LARGEST_CHANGE:
        raise EditionError(
            place, f"a Gift may give at most {LARGEST_CHANGE} steps, counting lowest_advance"
        )
