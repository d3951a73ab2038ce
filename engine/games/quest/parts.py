"""The Quest's components, as an edition lists them."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from engine.games.edition import BaseEdition, Flavour, Name, Part

DWARF_CARDS = 60
HAND = 5
DICE = 5
STARTING_PROVISIONS = 3
PROVISIONS_TO_ATTEMPT = 2
LARGEST_CHANGE = 9
SEATS = range(2, 6)
STARTING_SPACE = {"first": 2, "standard": 1, "challenge": 0}
SHORT_ROAD = "short"  # the variant

TRACKS = ("initiative", "cunning", "strength")
INITIATIVE, CUNNING, STRENGTH = range(3)

Markers = tuple[int, int, int]  # in the order of TRACKS; the bottom space is 0
Change = Annotated[int, Meta(ge=-LARGEST_CHANGE, le=LARGEST_CHANGE)]
Amount = Annotated[int, Meta(ge=0, le=20)]
Track = Annotated[tuple[Annotated[int, Meta(ge=0, le=5)], ...], Meta(min_length=3, max_length=16)]


class Effect(Part, frozen=True):
    """A change to a player's provisions and tracks."""

    provisions: Change = 0
    initiative: Change = 0
    cunning: Change = 0
    strength: Change = 0

    @property
    def steps(self) -> Markers:
        return self.initiative, self.cunning, self.strength


class Space(Effect, frozen=True):
    """A space of the road."""

    ring: bool = False  # also costs one Cunning

    @property
    def steps(self) -> Markers:
        return self.initiative, self.cunning - self.ring, self.strength


class Tile(Effect, frozen=True):
    """A Dragon tile, drawn for a failed attempt."""

    smaug: bool = False
    count: Annotated[int, Meta(ge=1, le=24)] = 1


class Gift(Effect, frozen=True):
    """What an Event gives without a bid, and to whom."""

    to: Literal["everyone", "hungriest"] = "everyone"
    lowest_advance: bool = False


class Symbols(Part, frozen=True, cache_hash=True):  # the die is part of many cache keys
    """What a die shows, or a card asks for."""

    shields: Amount = 0
    axes: Amount = 0
    provisions: Amount = 0


class Ability(Symbols, frozen=True):
    """What an Ability card adds to one attempt."""

    turns_a_die: bool = False


class Card(Part, frozen=True):
    """What every card has printed on it."""

    name: Name
    flavour: Flavour


class TravelCard(Card, frozen=True, tag_field="kind", tag="travel"):
    """An Event that moves Bilbo by a bid, or is a Gift at a larger table."""

    max_players: Annotated[int, Meta(ge=2, le=5)] = 5
    otherwise: Gift = Gift()


class AbilityCard(Card, frozen=True, tag_field="kind", tag="ability"):
    """An Event whose Ability goes to one end of the bid."""

    wins: Literal["highest", "lowest"]
    ability: Ability


class GiftCard(Card, frozen=True, tag_field="kind", tag="gift"):
    """An Event that takes effect at once."""

    gift: Gift


EventCard = TravelCard | AbilityCard | GiftCard


class AdventureCard(Card, frozen=True):
    """A challenge for the dice, and its prize."""

    needs: Symbols
    jewels: Annotated[int, Meta(ge=1, le=20)]


class Leg(Part, frozen=True):
    """A road, and the Adventure at its end."""

    name: Name
    adventure: Name
    provisions: Amount  # shown on the Adventure space
    spaces: Annotated[tuple[Space, ...], Meta(min_length=1, max_length=20)]
    events: Annotated[tuple[EventCard, ...], Meta(min_length=1, max_length=16)]
    cards: Annotated[tuple[AdventureCard, ...], Meta(min_length=1, max_length=12)]


class Tracks(Part, frozen=True):
    """The symbols printed on each space, from the bottom up."""

    initiative: Track  # shields
    cunning: Track  # rerolls
    strength: Track  # axes
    points: Annotated[tuple[Amount, ...], Meta(min_length=3, max_length=16)]

    @property
    def top(self) -> int:
        return len(self.points) - 1

    def symbols(self, markers: Markers) -> Markers:
        """Shields, rerolls and axes at or below the markers."""
        return (
            sum(self.initiative[: markers[INITIATIVE] + 1]),
            min(DICE, sum(self.cunning[: markers[CUNNING] + 1])),
            sum(self.strength[: markers[STRENGTH] + 1]),
        )

    def moved(self, markers: Markers, steps: Markers) -> Markers:
        top = self.top
        a, b, c = markers[0] + steps[0], markers[1] + steps[1], markers[2] + steps[2]
        return _on_track(a, top), _on_track(b, top), _on_track(c, top)


def _on_track(space: int, top: int) -> int:
    return 0 if space < 0 else top if space > top else space


SmaugSteps = Annotated[int, Meta(ge=1, le=15)]
Tiles = Annotated[tuple[Tile, ...], Meta(min_length=1, max_length=48)]


class ShortRoad(Part, frozen=True):
    """What The Short Road has of its own. It shares the die and the tracks."""

    smaug_steps: SmaugSteps
    tiles: Tiles
    legs: Annotated[tuple[Leg, ...], Meta(min_length=2, max_length=2)]


class Edition(BaseEdition, frozen=True):
    """All of the Quest's components."""

    smaug_steps: SmaugSteps
    die: Annotated[tuple[Symbols, ...], Meta(min_length=6, max_length=6)]
    tracks: Tracks
    tiles: Tiles
    legs: Annotated[tuple[Leg, ...], Meta(min_length=4, max_length=4)]
    short: ShortRoad | None = None

    def in_play(self, variants: tuple[str, ...]) -> "Edition":
        """With the components of the chosen road in place, so that nothing else need ask which."""
        if SHORT_ROAD not in variants:
            return self
        if (short := self.short) is None:
            raise ValueError("This edition has no Short Road.")
        return replace(self, smaug_steps=short.smaug_steps, tiles=short.tiles, legs=short.legs)


def travellers(players: int) -> int:
    """How many spaces one Travelling card moves Bilbo."""
    return max(players, 3)
