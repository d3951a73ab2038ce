"""Refuses an edition of Hobbiton that could not be played to the end."""

from collections.abc import Iterable

from engine.edition import EditionError
from engine.hobbiton.board import EVERY_HOLE, Board, boards, links, side_by_side
from engine.hobbiton.parts import COLOURS, GAP, HOLE_INDEX, HOLES, KINDS, DieFace, Edition, Shape

WIDEST_SHAPE = 8


def check_edition(edition: Edition) -> None:
    _check_tokens(edition)
    for number, shape in enumerate(edition.shapes, 1):
        _check_rows(shape, f"shapes #{number}, rows")
        _check_links(edition.paths, shape, "paths")
        _check_links(shape.bridges, shape, f"shapes #{number}, bridges")
    for on_paths, how in ((False, "with this die"), (True, "along the paths and bridges")):
        for number, board in enumerate(boards(edition, on_paths), 1):
            _check_reach(board, (1,), f"shapes #{number}", how if on_paths else "step by step")
            _check_reach(board, edition.die, "die", how)


def _check_tokens(edition: Edition) -> None:
    tokens = edition.tokens
    for kind in KINDS[1:]:
        count = getattr(tokens.beige, kind) + getattr(tokens.green, kind)
        if count % 2:
            raise EditionError("tokens", f"{count} {kind} tokens is an odd number; they must pair")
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
            raise EditionError(place, f"{name!r} is not a hole; use A1 to D4, or {GAP} for a gap")
    for name in HOLES:
        if names.count(name) != 1:
            raise EditionError(place, f"hole {name} appears {names.count(name)} times, not once")
    if max(len(row.split()) for row in shape.rows) > WIDEST_SHAPE:
        raise EditionError(place, f"a row may have at most {WIDEST_SHAPE} places")


def _check_links(names: Iterable[str], shape: Shape, place: str) -> None:
    neighbours = side_by_side(shape)
    for name in names:
        try:
            (link,) = links([name])
        except (KeyError, ValueError):
            raise EditionError(place, f'{name!r} should name two holes, like "A1-A2"') from None
        if link not in neighbours:
            raise EditionError(place, f"{name} are not side by side in the shape {shape.name}")


def _check_reach(board: Board, die: Iterable[DieFace], place: str, how: str) -> None:
    reached = {0}
    for _ in HOLES:
        reached |= {end for hole in reached for face in die for end in board.reach(hole, face)}
    if missing := [HOLES[hole] for hole in EVERY_HOLE if hole not in reached]:
        raise EditionError(place, f"hole {missing[0]} cannot be reached from A1 {how}")
