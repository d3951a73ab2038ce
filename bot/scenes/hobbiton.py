"""The picture of a game of Hobbiton."""

from msgspec import Struct

from engine.games.hobbiton.parts import Colour, DieFace, Face
from engine.games.hobbiton.paths import Link

Places = tuple[tuple[int, int], ...]  # each hole's column and row, from 0


class Land(Struct, frozen=True):
    """All that stays the same until the board is folded."""

    places: Places
    paths: tuple[Link, ...]
    bridges: tuple[Link, ...]
    tent_aside: bool


class Hole(Struct, frozen=True):
    """One hole, and what shows of its pile."""

    height: int
    colour: Colour | None
    in_reach: bool
    lifted: Face | None  # the top token, in the air or only just put back
    in_the_air: bool
    mark: Face | None  # the top token, as assisted memory recalls it
    kept: Face | None  # a token only just taken from here
    hidden: bool  # `lifted` is a Dwarf that Food has only just sent here


class Player(Struct, frozen=True):
    """A seat's figure, where it stands, and its score."""

    figure: str
    name: str
    hole: int
    dwarves: int
    pairs: int
    lead: str  # the tag of a player who leads, and otherwise empty


class Fold(Struct, frozen=True):
    """A shape that the board may be folded into."""

    name: str
    places: Places


class Scene(Struct, frozen=True):
    """The whole picture."""

    land: Land
    holes: tuple[Hole, ...]
    players: tuple[Player, ...]
    decider: int | None  # None, like the die, once the game is over
    die: DieFace | None
    caption: str  # under the decider's name
    missing: int  # Dwarves
    missing_caption: str
    folds: tuple[Fold, ...]
