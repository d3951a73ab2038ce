"""What happens in Hobbiton. `depth` counts from the bottom of a pile, from 0."""

from typing import Literal

from engine.games.game import Event, Secret
from engine.games.hobbiton.parts import Colour, DieFace, Face, Kind

Why = Literal["search", "match", "summon", "greed"]


class Rolled(Event, frozen=True):
    """A seat has rolled the die."""

    seat: int
    die: DieFace


class Folded(Event, frozen=True):
    """The board has taken another shape."""

    seat: int
    shape: int


class Moved(Event, frozen=True):
    """A figure has arrived at a hole."""

    seat: int
    hole: int


class Lifted(Event, frozen=True):
    """A token has been shown to everyone."""

    seat: int
    hole: int
    depth: int
    face: Face
    colour: Colour
    why: Why


class Kept(Event, frozen=True):
    """A seat has won the tokens that it lifted."""

    seat: int
    kind: Kind
    holes: tuple[int, ...]


class Missed(Event, frozen=True):
    """A turn ended with a try that came to nothing."""

    seat: int
    why: Literal["empty", "no_pair", "no_dwarf", "greedy", "too_early", "no_victim"]


class Looked(Event, frozen=True):
    """The public side of a peek: which hole."""

    seat: int
    hole: int


class Peeked(Secret, frozen=True):
    """The secret side of a peek: which token."""

    hole: int
    depth: int
    face: Face
    colour: Colour


class Accused(Event, frozen=True):
    """A pair of Food named the player who must put a Dwarf back."""

    seat: int
    victim: int


class Hid(Event, frozen=True):
    """A seat has put one of its Dwarves back."""

    seat: int
    hole: int
    depth: int
    colour: Colour


class Stole(Event, frozen=True):
    """Bilbo's theft has been settled."""

    seat: int
    victim: int | None  # None when the theft was declined


AnyEvent = (
    Rolled | Folded | Moved | Lifted | Kept | Missed | Looked | Peeked | Accused | Hid | Stole
)
