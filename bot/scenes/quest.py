"""The picture of a Quest: Smaug's flight, the phase at hand, and a row for each player."""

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
    last_bids: str
    wins: str  # before a card's jewels
    turn_a_die: str
    once: str  # after an Ability's symbols
    no_power: str
    nothing: str
    roads_end: tuple[str, ...]  # a line each


class Bid(NamedTuple):
    """A card that was revealed."""

    number: int
    figure: str | None  # None for the deck's card


class Space(Struct, frozen=True):
    """What a space of the road gives."""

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
    position: int
    length: int
    stake: Prize | tuple[Space | None, ...]  # None is the Adventure space
    ranks: tuple[str, ...]  # which bid takes each space
    bids: tuple[Bid, ...]  # the last revealed, lowest first


class Throw(Struct, frozen=True):
    """The dice in the tray."""

    figure: str
    result: str  # rolled, won or failed
    dice: tuple[Amounts, ...]
    on_last_card: bool  # and not on the card shown beside it
    caption: str


class Adventure(Struct, frozen=True):
    """An Adventure card, and whose turn it is."""

    leg: int
    land: int
    title: str
    needs: Amounts
    jewels: int
    turn: str  # a figure
    caption: str
    throw: Throw | None
    bids: tuple[Bid, ...]  # those that ended the road, until there are dice to show


class Ending(Struct, frozen=True):
    """The game is over. Smaug's distance tells how."""

    headline: str


class Player(Struct, frozen=True):
    """All that lies open in front of one seat."""

    figure: str
    name: str
    markers: tuple[int, int, int]
    symbols: tuple[int, int, int]  # shields, rerolls and axes from the tracks
    provisions: int
    jewels: int
    ring: bool
    powers: Powers  # of all their Abilities together


class Scene(Struct, frozen=True):
    """The whole picture."""

    phase: Road | Adventure | Ending
    smaug: int
    smaug_steps: int
    smaug_caption: tuple[str, ...]  # a line each
    labels: Labels
    tracks: tuple[tuple[bool, ...], ...]  # which spaces of each track show a symbol
    players: tuple[Player, ...]
