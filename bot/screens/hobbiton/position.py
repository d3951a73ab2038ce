"""Hobbiton's position in words. It names no token that has been turned back."""

from collections.abc import Iterator

from bot.screens.hobbiton.decision import decision
from bot.screens.hobbiton.lead import haul_name, hauls, lead_line
from bot.screens.hobbiton.panel import secret
from bot.screens.hobbiton.tokens import A_TOKEN, PILES, search_name
from bot.screens.names import SeatNames
from bot.screens.reader import Reader
from engine.games.hobbiton.parts import GAP, HOLES, Colour
from engine.games.hobbiton.paths import links
from engine.games.hobbiton.view import Phase, View


def position(reader: Reader, view: View, names: SeatNames) -> list[str]:
    players = (
        reader.text(
            "{name} is at {hole}, with {tokens}.",
            name=f"{names.badges[seat]} {names.bold[seat]}",
            hole=HOLES[view.figures[seat]],
            tokens=haul_name(reader, haul),
        )
        for seat, haul in enumerate(hauls(view))
    )
    return [
        *decision(reader, view, names).lines,
        f"{search_name(reader, view.missing)}. {lead_line(reader, view, names)}",
        *players,
        *([secret(reader, view)] if view.peek else []),
        *_holes(reader, view),
        *_land(reader, view),
    ]


def _holes(reader: Reader, view: View) -> Iterator[str]:
    def faces(holes: list[int]) -> str:
        return reader.series(
            reader.text("{what} at {hole}", what=A_TOKEN[face], hole=HOLES[hole])
            for hole in holes
            if (face := view.piles[hole].mark)
        )

    if lifted := faces([*view.lifted]):
        yield reader.text("Lifted: {list}.", list=lifted)
    if marked := faces([hole for hole in range(len(HOLES)) if hole not in view.lifted]):
        yield reader.text("Marked: {list}.", list=marked)
    if view.phase is Phase.MOVE and view.die != "map":
        reach = reader.series(move.partition(":")[2] for move in view.offer)
        yield reader.text("In reach: {list}.", list=reach)
    piles: dict[tuple[int, Colour | None], list[str]] = {}
    for name, pile in zip(HOLES, view.piles, strict=True):
        piles.setdefault((pile.height, pile.colour), []).append(name)
    for (height, colour), alike in piles.items():
        yield reader.text(PILES[colour], height=height, list=reader.series(alike))


def _land(reader: Reader, view: View) -> Iterator[str]:
    shape = view.edition.shapes[view.shape]
    # Translators: a place in a row of the board where there is no hole.
    gap = reader.text("gap")
    for number, row in enumerate(shape.rows, 1):
        places = row.split()
        while places and places[-1] == GAP:
            places.pop()
        holes = reader.series(gap if place == GAP else place for place in places)
        yield reader.text("Row {number}: {list}.", number=number, list=holes)
    if "paths" in view.variants:
        yield paths_line(reader, view)


def paths_line(reader: Reader, view: View) -> str:
    steps = sorted({*links(view.edition.paths + view.edition.shapes[view.shape].bridges)})
    paths = reader.series(f"{HOLES[a]}–{HOLES[b]}" for a, b in steps)
    return reader.text("Steps follow paths: {paths}", paths=paths)
