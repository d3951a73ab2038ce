"""Hobbiton's whole position in words."""

from bot.screens.hobbiton.decision import decision
from bot.screens.hobbiton.panel import panel
from bot.screens.hobbiton.tokens import TOKEN_NAMES
from bot.screens.names import SeatNames
from bot.screens.reader import Phrase, Reader
from engine.games.hobbiton.parts import HOLES, Colour
from engine.games.hobbiton.view import View

_PILES: dict[Colour | None, Phrase] = {
    "green": Phrase("{height} high, green on top: {list}."),
    "beige": Phrase("{height} high, beige on top: {list}."),
    None: Phrase("Empty: {list}."),
}


def position(reader: Reader, view: View, names: SeatNames) -> list[str]:
    lines = [*decision(reader, view, names).lines]
    lines += [
        reader.plural(
            "{name} stands at {hole} with {n} Dwarf.",
            "{name} stands at {hole} with {n} Dwarves.",
            view.dwarves(seat),
            name=names.bold[seat],
            hole=HOLES[hole],
        )
        for seat, hole in enumerate(view.figures)
    ]
    piles: dict[tuple[int, Colour | None], list[str]] = {}
    marks = []
    for hole, pile in zip(HOLES, view.piles, strict=True):
        piles.setdefault((pile.height, pile.colour), []).append(hole)
        if pile.mark:
            marks.append(reader.text("{what} at {hole}", what=TOKEN_NAMES[pile.mark], hole=hole))
    for (height, colour), alike in piles.items():
        lines.append(reader.text(_PILES[colour], height=height, list=reader.series(alike)))
    if marks:
        lines.append(reader.text("Marked: {list}.", list=reader.series(marks)))
    return [*lines, *(panel(reader, view, names, None).lines if view.seat is not None else ())]
