"""The Quest's two pictures: the table's, and the Road page's."""

from typing import NamedTuple

from msgspec import Struct

MINUS = "\N{EN DASH}"  # the font's own is a speck
MOUNTAIN = 4  # the last of the lands, and Smaug's

Amounts = tuple[int, int, int]  # shields, axes, provisions
Powers = tuple[int, int, int, int]  # those, and dice turned


class Labels(Struct, frozen=True):
    """The words that are the same all through a game."""

    tracks: tuple[str, ...]
    abilities: str
    ring: str
    the_ring: str
    leads: str
    wins: str  # before a card's jewels
    turn_a_die: str
    once: str  # after an Ability's symbols
    no_power: str
    nothing: str
    roads_end: tuple[str, ...]  # a line each


class Chip(NamedTuple):
    """A few characters, and the symbol that they count."""

    text: str
    icon: str | None = None
    is_loss: bool = False


class Space(Struct, frozen=True):
    """What a space of the road, or a Dragon tile, gives."""

    changes: tuple[int, int, int, int]  # Initiative, Cunning, Strength, provisions
    ring: bool
    captions: tuple[str, ...]  # each track's change, with its name


class Prize(Struct, frozen=True):
    """An Ability that is bid for."""

    wins: str  # highest or lowest
    powers: Powers
    caption: str


class Road(Struct, frozen=True):
    """A bid."""

    leg: int
    land: int  # which backdrop, from 1 to MOUNTAIN
    title: str
    progress: str
    position: int
    length: int
    stake: Prize | tuple[Space | None, ...]  # None is the Adventure space
    ranks: tuple[str, ...]  # which bid takes each space
    later: tuple[tuple[Space, ...], ...]  # the rest of the leg, bid by bid


class Column(NamedTuple):
    """Chips under a caption."""

    caption: str
    chips: tuple[Chip, ...]


class Throw(Struct, frozen=True):
    """Dice, and what the thrower's tracks add to them."""

    dice: tuple[Amounts, ...]
    tracks: Column


class Adventure(Struct, frozen=True):
    """An Adventure card, and whose turn it is."""

    leg: int
    land: int
    title: str
    progress: str
    needs: Amounts
    jewels: int
    turn: int  # a seat
    caption: str
    throw: Throw | None  # only dice that are still being decided on


class Ending(Struct, frozen=True):
    """The game is over. Smaug's distance tells how."""

    headline: str


class Bid(NamedTuple):
    """A card that was revealed, and what it won."""

    number: int
    figure: str | None  # None for the deck's card
    name: str
    won: Space | Prize | None


class Reveal(Struct, frozen=True):
    """The last bid."""

    label: str
    headline: str
    bids: tuple[Bid, ...]  # lowest first


class Attempt(Struct, frozen=True):
    """The last attempt."""

    label: str
    headline: str
    figure: str
    needed: Column
    throw: Throw
    used: Column | None
    result: Column  # the jewels, or the Dragon tile
    is_won: bool


class Passes(Struct, frozen=True):
    """Nobody has rolled, and these let a card go by."""

    label: str
    headline: str
    figures: tuple[str, ...]
    outcome: str
    smaug_flew: bool


Moment = Reveal | Attempt | Passes


class Player(Struct, frozen=True):
    """All that lies open in front of one seat."""

    figure: str
    name: str
    markers: tuple[int, int, int]
    symbols: tuple[int, int, int]  # shields, rerolls and axes from the tracks
    provisions: int
    jewels: int
    leads: bool
    ring: bool
    powers: Powers  # of all their Abilities together


class Scene(Struct, frozen=True):
    """The table: what just happened, Smaug's flight, the phase at hand, and each player."""

    moment: Moment | None
    phase: Road | Adventure | Ending
    smaug: int
    smaug_steps: int
    smaug_caption: tuple[str, ...]  # a line each
    labels: Labels
    players: tuple[Player, ...]


class Leg(Struct, frozen=True):
    """One leg on the Road page."""

    title: str
    status: str
    bids: tuple[tuple[Space, ...], ...]
    walked: int  # spaces
    at_stake: int  # the spaces after those, which this bid is for
    is_here: bool
    adventure: str
    supplies: int
    cards: str  # how many there are
    needs: tuple[Chip, ...]  # the least and the most that they ask for
    pays: Chip


class Track(NamedTuple):
    """What each step gives, from the bottom up."""

    name: str
    caption: str
    steps: tuple[int, ...]


class RoadPage(Struct, frozen=True):
    """Every leg, the tracks, and the Dwarf cards that have been played."""

    legs: tuple[Leg, ...]
    tracks: tuple[Track, ...]  # the three, and then Character Points if they are in play
    players: tuple[Player, ...]
    played_caption: str
    played: tuple[int, ...]
