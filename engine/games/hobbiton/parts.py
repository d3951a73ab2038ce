"""Hobbiton's components, as an edition lists them."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.games.edition import BaseEdition, Name, Part

HOLES = tuple(f"{row}{column}" for row in "ABCD" for column in "1234")
HOLE_INDEX = {name: index for index, name in enumerate(HOLES)}
CORNERS = tuple(HOLE_INDEX[name] for name in ("A1", "D4", "A4", "D1"))
GAP = ".."
LONGEST_RUN = 4

Kind = Literal["dwarf", "hobbit", "rune", "food"]
Face = Kind | Literal["thorin", "bilbo"]
Colour = Literal["beige", "green"]
DieFace = Annotated[int, Meta(ge=1, le=6)] | Literal["map"]
Links = Annotated[tuple[str, ...], Meta(max_length=48)]
Count = Annotated[int, Meta(ge=0, le=len(HOLES))]

KINDS: tuple[Kind, ...] = ("dwarf", "hobbit", "rune", "food")
COLOURS: tuple[Colour, ...] = ("beige", "green")
KIND: dict[Face, Kind] = {
    "dwarf": "dwarf",
    "thorin": "dwarf",
    "hobbit": "hobbit",
    "bilbo": "hobbit",
    "rune": "rune",
    "food": "food",
}


class Layer(Part, frozen=True):
    """How many tokens of each kind have one colour."""

    dwarf: Count
    hobbit: Count
    rune: Count
    food: Count


class Tokens(Part, frozen=True):
    """How many of each kind are in each layer."""

    beige: Layer
    green: Layer


class Shape(Part, frozen=True):
    """One way to fold the board."""

    name: Name
    rows: Annotated[tuple[str, ...], Meta(min_length=1, max_length=4)]
    bridges: Links


class Edition(BaseEdition, frozen=True):
    """All of Hobbiton's components."""

    die: Annotated[tuple[DieFace, ...], Meta(min_length=6, max_length=6)]
    paths: Links
    tokens: Tokens
    shapes: Annotated[tuple[Shape, ...], Meta(min_length=2, max_length=4)]

    @property
    def dwarves(self) -> int:
        return self.tokens.beige.dwarf + self.tokens.green.dwarf

    def faces(self, colour: Colour, variants: tuple[str, ...]) -> list[Face]:
        layer = getattr(self.tokens, colour)
        faces: list[Face] = [kind for kind in KINDS for _ in range(getattr(layer, kind))]
        if colour == "beige" and "thorin" in variants:
            faces[faces.index("dwarf")] = "thorin"
        if colour == "beige" and "bilbo" in variants:
            faces[faces.index("hobbit")] = "bilbo"
        return faces
