"""The board's shapes, drawn in text."""

from engine.games.hobbiton.parts import GAP, Shape
from engine.games.hobbiton.paths import positions

_BLANK_BRAILLE = 0x2800
_DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))  # by column, then row


def outline(shape: Shape) -> str:
    """A dot for each hole. A Braille cell is four dots high, so any shape fits in one line."""
    places = positions(shape).values()
    cells = [_BLANK_BRAILLE] * (max(column for column, _ in places) // 2 + 1)
    for column, row in places:
        cells[column // 2] |= _DOTS[column % 2][row]
    return "".join(map(chr, cells))


def plan(shape: Shape) -> str:
    """A code block with each hole's name in its place."""
    rows = (" ".join(row.split()).replace(GAP, "  ").rstrip() for row in shape.rows)
    return "\n".join(["```", *rows, "```"])
