"""What a seat may know of a game of Hobbiton."""

from enum import StrEnum

from msgspec import Struct

from engine.games.game import Concealed
from engine.games.hobbiton.parts import KIND, Colour, DieFace, Edition, Face


class Phase(StrEnum):
    """Which decision the game waits for."""

    FOLD = "fold"
    MOVE = "move"
    GREED = "greed"
    MATCH = "match"
    SUMMON = "summon"
    PEEK = "peek"
    STEAL = "steal"
    ACCUSE = "accuse"
    HIDE = "hide"
    OVER = "over"


class Peek(Concealed, frozen=True):
    """What one seat saw in secret."""

    hole: int
    face: Face


class Pile(Struct, frozen=True):
    """What shows of the tokens in one hole."""

    height: int
    colour: Colour | None  # of the top token
    mark: Face | None  # the top token, if it is in the air now or memory is assisted


class View(Concealed, frozen=True):
    """What one seat, or a bystander, may know."""

    edition: Edition
    variants: tuple[str, ...]
    seat: int | None
    phase: Phase
    active: int
    decider: int
    decision: int
    die: DieFace
    shape: int
    piles: tuple[Pile, ...]
    figures: tuple[int, ...]
    held: tuple[tuple[tuple[Face, Colour], ...], ...]
    lifted: tuple[int, ...]
    offer: tuple[str, ...]  # the decider's moves, which follow from what everyone sees
    peek: Peek | None

    def dwarves(self, seat: int) -> int:
        return sum(KIND[face] == "dwarf" for face, _ in self.held[seat])

    @property
    def missing(self) -> int:
        return self.edition.dwarves - sum(map(self.dwarves, range(len(self.held))))
