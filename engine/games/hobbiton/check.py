"""Refuses an edition of Hobbiton that could not be played to the end."""

from collections.abc import Iterable

from engine.games.edition import EditionError, quoted
from engine.games.hobbiton.parts import (
    COLOURS,
    GAP,
    HOLE_INDEX,
    HOLES,
    KINDS,
    DieFace,
    Edition,
    Shape,
)
from engine.games.hobbiton.paths import EVERY_HOLE, Paths, links, paths_by_shape, side_by_side

WIDEST_SHAPE = 8
# The holes are like a chessboard's squares: an even number of steps stays on one colour.
_NEEDS_AN_ODD_FACE = 'with this die, so a game might never end; it needs an odd number or "map"'


def check_edition(edition: Edition) -> None:
    _check_tokens(edition)
    for number, shape in enumerate(edition.shapes, 1):
        _check_rows(shape, f"shapes #{number}, rows")
        _check_links(edition.paths, shape, "paths")
        _check_links(shape.bridges, shape, f"shapes #{number}, bridges")
    for on_paths, how in ((False, "step by step"), (True, "along the paths and bridges")):
        for number, paths in enumerate(paths_by_shape(edition, on_paths), 1):
            _check_reach(paths, (1,), f"shapes #{number}", how)
            _check_reach(paths, edition.die, "die", _NEEDS_AN_ODD_FACE)


def _check_tokens(edition: Edition) -> None:
    tokens = edition.tokens
    for kind in KINDS[1:]:
        count = getattr(tokens.beige, kind) + getattr(tokens.green, kind)
        if count % 2:
            raise EditionError("tokens", f"{count} {kind} tokens is an odd number; they must pair")
    if not edition.dwarves:
        raise EditionError("tokens", "there is no dwarf to find, so a game could never end")
    for colour in COLOURS:
        count = len(edition.faces(colour, ()))
        if count != len(HOLES):
            raise EditionError(f"tokens, {colour}", f"{count} tokens for {len(HOLES)} holes")
    if not (tokens.beige.dwarf and tokens.beige.hobbit):
        raise EditionError("tokens, beige", "needs a dwarf to be Thorin and a hobbit to be Bilbo")


def _check_rows(shape: Shape, place: str) -> None:
    names = [name for row in shape.rows for name in row.split() if name != GAP]
    for name in names:
        if name not in HOLE_INDEX:
            cause = f"{quoted(name)} is not a hole; use A1 to D4, or {GAP} for a gap"
            raise EditionError(place, cause)
    for name in HOLES:
        if names.count(name) != 1:
            raise EditionError(place, f"hole {name} appears {names.count(name)} times, not once")
    if max(len(row.split()) for row in shape.rows) > WIDEST_SHAPE:
        raise EditionError(place, f"a row may have at most {WIDEST_SHAPE} places")


def _check_links(names: Iterable[str], shape: Shape, place: str) -> None:
    neighbours = side_by_side(shape)
    for number, name in enumerate(names, 1):
        try:
            (link,) = links([name])
        except (KeyError, ValueError):
            cause = f'{quoted(name)} should name two holes, like "A1-A2"'
            raise EditionError(f"{place} #{number}", cause) from None
        if link not in neighbours:
            cause = f"the holes {quoted(name)} are not side by side in the shape {shape.name}"
            raise EditionError(f"{place} #{number}", cause)


def _check_reach(paths: Paths, die: Iterable[DieFace], place: str, how: str) -> None:
    reached = paths.rolls_from(0, die)
    if missing := [HOLES[hole] for hole in EVERY_HOLE if hole not in reached]:
        raise EditionError(place, f"hole {missing[0]} cannot be reached from A1 {how}")
