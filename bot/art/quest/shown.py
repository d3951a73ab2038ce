"""The values that a Quest scene is made of. Players are named by their figures."""

from typing import NamedTuple

from msgspec import Struct

Amounts = tuple[int, int, int]  # shields, axes, provisions
Powers = tuple[int, int, int, int]  # those, and dice turned


class Bid(NamedTuple):
    number: int
    figure: str | None  # None for the deck's card


class Space(Struct, frozen=True):
    changes: tuple[int, int, int, int]  # Initiative, Cunning, Strength, provisions
    ring: bool


class Prize(Struct, frozen=True):
    wins: str  # highest or lowest
    powers: Powers


class Road(Struct, frozen=True):
    leg: int
    title: str
    position: int
    length: int
    stake: Prize | tuple[Space | None, ...]  # None is the Adventure space
    bids: tuple[Bid, ...]  # the last revealed, lowest first


class Throw(Struct, frozen=True):
    figure: str
    result: str  # rolled, won or failed
    dice: tuple[Amounts, ...]
    on_last_card: bool = False  # and not on the card shown beside it

    @property
    def caption(self) -> str:
        if self.on_last_card:
            return f"Last card: {self.figure} {self.result}"
        return f"{self.figure} {self.result}" + ("" if self.result == "rolled" else " with")


class Adventure(Struct, frozen=True):
    leg: int
    title: str
    needs: Amounts
    jewels: int
    turn: str
    throw: Throw | None
    bids: tuple[Bid, ...]  # those that ended the road, until there are dice to show


class Ending(Struct, frozen=True):
    """Smaug's distance tells which."""


Stage = Road | Adventure | Ending


class Player(Struct, frozen=True):
    figure: str
    markers: tuple[int, int, int]
    symbols: tuple[int, int, int]  # shields, rerolls and axes from the tracks
    provisions: int
    jewels: int
    ring: bool
    powers: Powers  # of all their Abilities together


class Scene(Struct, frozen=True):
    stage: Stage
    smaug: int
    smaug_steps: int
    tracks: tuple[tuple[bool, ...], ...]  # which spaces of each track show a symbol
    players: tuple[Player, ...]
