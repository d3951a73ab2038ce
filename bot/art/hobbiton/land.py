"""The countryside under the pieces: where each hole lies, and all that never moves."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from PIL import Image

from bot.art.canvas import WIDTH, Canvas, sprite
from bot.art.hobbiton.scene import Land, Places
from engine.hobbiton.board import Link

_TOP, _BOTTOM, _MARGIN = 102, 634, 10
_WIDEST_PLOT, _TALLEST_PLOT = 192, 176
_HILL_HEIGHT = 96
_DOORSTEP = 38  # below the middle of a door
_SCENERY = ("tree", "garden", "sheep", "pond", "haystack")


class Plots(NamedTuple):
    """The grid of plots, one for each hole or gap."""

    columns: int
    rows: int
    width: int
    height: int

    def door(self, column: float, row: float) -> tuple[float, float]:
        return (
            WIDTH / 2 + (column - (self.columns - 1) / 2) * self.width,
            (_TOP + _BOTTOM) / 2 + (row - (self.rows - 1) / 2) * self.height + 6,
        )

    @property
    def roomy(self) -> bool:
        return self.width >= 150


def art(name: str, width: int) -> Image.Image:
    return sprite(f"hobbiton/{name}", width)


def plots(places: Places) -> Plots:
    columns, rows = (max(axis) + 1 for axis in zip(*places, strict=True))
    width = min(_WIDEST_PLOT, (WIDTH - 2 * _MARGIN) // columns)
    return Plots(columns, rows, width, min(_TALLEST_PLOT, (_BOTTOM - _TOP) // rows))


@lru_cache(maxsize=12)
def countryside(land: Land) -> Image.Image:
    canvas = Canvas(art("meadow", WIDTH))
    grid = plots(land.places)
    _scenery(canvas, grid, land.places)
    for link in (*land.paths, *land.bridges):
        _path(canvas, grid, land.places, link)
    for hole, place in enumerate(land.places):
        _hill(canvas, grid, *grid.door(*place), hole, on_paths=bool(land.paths or land.bridges))
    for a, b in land.bridges:
        (left, top), (right, bottom) = sorted(grid.door(*land.places[end]) for end in (a, b))
        if top == bottom:
            bridge = art("bridge-across", min(84, grid.width // 2 + 6))
            canvas.put(bridge, (left + right) / 2, top + _DOORSTEP)
        else:
            canvas.put(art("bridge-down", 96), left, (top + bottom) / 2 - 10)
    if land.tent_aside:
        canvas.put(art("tent", 88), WIDTH - 50, _TOP - 2, "bottom")
    else:
        # The corner between four plots that is nearest the middle.
        x, y = grid.door(grid.columns // 2 - 0.5, grid.rows // 2 - 0.5)
        canvas.put(art("tent", 92 if grid.roomy else 58), x, y + 14)
    return canvas.image


def _scenery(canvas: Canvas, grid: Plots, places: Places) -> None:
    """In the gaps of the shape, and above and below a shallow one."""
    rows = range(-1, grid.rows + 1) if grid.rows <= 2 else range(grid.rows)
    for row, column in product(rows, range(grid.columns)):
        if (column, row) not in places:
            x, y = grid.door(column, row)
            y = min(max(y, _TOP + 40), _BOTTOM - 52) + (column * 7 + row * 3) % 4 * 8 - 12
            name = _SCENERY[(column + 2 * row) % len(_SCENERY)]
            canvas.put(art(name, min(120, grid.width - 8)), x, y)


def _path(canvas: Canvas, grid: Plots, places: Places, link: Link) -> None:
    (left, top), (right, bottom) = sorted(grid.door(*places[hole]) for hole in link)
    if top == bottom:
        path = art("path", 200).resize((grid.width + 34, 32))
        canvas.put(path, (left + right) / 2, top + _DOORSTEP + 7)
    else:
        path = art("path", 200).resize((grid.height, 46)).transpose(Image.Transpose.ROTATE_90)
        canvas.put(path, left, (top + bottom) / 2 + 20)


def _hill(canvas: Canvas, grid: Plots, x: float, y: float, hole: int, *, on_paths: bool) -> None:
    width = grid.width - (18 if grid.roomy else 2)
    side = (1, -1, -1)[hole % 3]
    canvas.put(art("chimney", 30), x + side * max(34, width * 0.26), y - 46)
    hill = art(f"hill-{(hole + hole // 4) % 2}", 360).resize((width, _HILL_HEIGHT))
    canvas.put(hill, x, y + _DOORSTEP + 2, "bottom")
    if grid.roomy:
        canvas.put(art("window", 30), x - 57, y + 6)
        canvas.put(art("window", 22), x + 54, y - 8)
    if not on_paths:
        trim = art(("fence", "flowers", "flowers")[hole % 3], 52 if grid.roomy else 34)
        canvas.put(trim, x - width * 0.35, y + _DOORSTEP + 8, "bottom")
    canvas.put(art("porch", 84), x, y + 4)
