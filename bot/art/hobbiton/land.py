"""The countryside under the pieces: where each hole lies, and all that never moves."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from PIL import Image

from bot.art.canvas import INK, WIDTH, Canvas, rasterise, sprite
from bot.scenes.hobbiton import Land, Places

_TOP, _BOTTOM, _MARGIN = 102, 634, 10
_ROOM_FOR_PATHS = 80  # more height, so that a path from one row to the next can be seen
_WIDEST_PLOT, _TALLEST_PLOT = 192, 190
_HILL_HEIGHT = 96
_DOORSTEP = 38  # below the middle of a door
_SCENERY = ("tree", "garden", "sheep", "pond", "haystack")
_VERGES = (
    ("tree", 96, 62, 146),
    ("tree", 68, 134, 158),
    ("sheep", 62, 330, 136),
    ("sheep", 78, 402, 158),
    ("haystack", 76, 610, 146),
    ("fence", 60, 672, 168),
    ("garden", 84, 130, 598),
    ("flowers", 52, 380, 612),
    ("pond", 92, 660, 596),
)


class Plots(NamedTuple):
    """The grid of plots, one for each hole or gap."""

    columns: int
    rows: int
    width: int
    height: int
    extra: int  # height added to the meadow

    def door(self, column: float, row: float) -> tuple[float, float]:
        return (
            WIDTH / 2 + (column - (self.columns - 1) / 2) * self.width,
            (_TOP + _BOTTOM + self.extra) / 2 + (row - (self.rows - 1) / 2) * self.height + 6,
        )

    @property
    def roomy(self) -> bool:
        return self.width >= 150

    @property
    def shallow(self) -> bool:
        return self.rows <= 2

    @property
    def on_paths(self) -> bool:
        return bool(self.extra)

    @property
    def signs_aside(self) -> bool:
        """Where a sign over the door would cover most of the path down to it."""
        return self.on_paths and not self.shallow

    @property
    def lane(self) -> int:
        """How far below the doors a path runs from side to side."""
        return 68 if self.shallow else 47


def art(name: str, width: int) -> Image.Image:
    return sprite(f"hobbiton/{name}", width)


def plots(land: Land) -> Plots:
    columns, rows = (max(axis) + 1 for axis in zip(*land.places, strict=True))
    width = min(_WIDEST_PLOT, (WIDTH - 2 * _MARGIN) // columns)
    extra = _ROOM_FOR_PATHS if land.paths or land.bridges else 0
    return Plots(columns, rows, width, min(_TALLEST_PLOT, (_BOTTOM + extra - _TOP) // rows), extra)


@lru_cache(maxsize=12)
def countryside(land: Land) -> Image.Image:
    grid = plots(land)
    canvas = Canvas(_meadow(grid.extra))
    _scenery(canvas, grid, land.places)
    for hole, place in enumerate(land.places):
        _hill(canvas, grid, *grid.door(*place), hole)
    _paths(canvas, grid, land)  # over the hills, right up to the doors
    for place in land.places:
        x, y = grid.door(*place)
        canvas.put(art("porch", 84), x, y + 4)
    for a, b in land.bridges:
        (left, top), (right, bottom) = sorted(grid.door(*land.places[end]) for end in (a, b))
        if top == bottom:
            bridge = art("bridge-across", 84 if grid.roomy else 68)
            canvas.put(bridge, (left + right) / 2, top + grid.lane - 5)
        else:
            canvas.put(
                art("bridge-down", 96), left, (top + bottom) / 2 + (14 if grid.shallow else 4)
            )
    if land.tent_aside:
        canvas.put(art("tent", 88), WIDTH - 166, _TOP - 2, "bottom")
    else:
        # The corner between four plots that is nearest the middle.
        x, y = grid.door(grid.columns // 2 - 0.5, grid.rows // 2 - 0.5)
        canvas.put(art("tent", 92 if grid.roomy else 58), x, y + 14)
    return canvas.image


def _meadow(extra: int) -> Image.Image:
    """Only the grass is stretched, between the sky and the shelf."""
    meadow = art("meadow", WIDTH)
    taller = Image.new("RGBA", (WIDTH, meadow.height + extra))
    taller.paste(meadow, (0, extra))
    taller.paste(meadow.crop((0, 0, WIDTH, _TOP)))
    grass = meadow.crop((0, _TOP, WIDTH, _BOTTOM))
    taller.paste(grass.resize((WIDTH, grass.height + extra)), (0, _TOP))
    return taller


def _scenery(canvas: Canvas, grid: Plots, places: Places) -> None:
    """In the gaps of the shape, and above and below a shallow one."""
    if grid.shallow:
        for name, width, across, down in _VERGES:
            canvas.put(art(name, width), across, down + (grid.extra if down > _BOTTOM / 2 else 0))
    for row, column in product(range(grid.rows), range(grid.columns)):
        if (column, row) not in places:
            x, y = grid.door(column, row)
            y += (column * 7 + row * 3) % 4 * 8 - 16
            name = _SCENERY[(column + 2 * row) % len(_SCENERY)]
            canvas.put(art(name, min(120, grid.width - 8)), x, y)


def _paths(canvas: Canvas, grid: Plots, land: Land) -> None:
    """As one stroke, so that paths join where they meet."""
    route = ""
    for link in (*land.paths, *land.bridges):
        (left, top), (right, bottom) = sorted(grid.door(*land.places[hole]) for hole in link)
        via = f"v{grid.lane}H{right}" if top == bottom else ""
        route += f"M{left} {top}{via}V{bottom}"
    strokes = (
        f'<path d="{route}" stroke="{INK}" stroke-width="24"/>'
        f'<path d="{route}" stroke="#f8e6b4" stroke-width="20"/>'
        f'<path d="{route}" stroke="#dcbd80" stroke-width="6" stroke-dasharray="4 15"/>'
    )
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {canvas.image.height}" '
        f'fill="none" stroke-linejoin="round" stroke-linecap="round">{strokes}</svg>'
    )
    canvas.put(rasterise(svg, WIDTH), 0, 0, "top_left")


def _hill(canvas: Canvas, grid: Plots, x: float, y: float, hole: int) -> None:
    width = grid.width - (18 if grid.roomy else 2)
    side = (1, -1, -1)[hole % 3]
    if grid.width > 120:
        canvas.put(art("chimney", 30), x + side * max(34, width * 0.26), y - 52)
    hill = art(f"hill-{(hole + hole // 4) % 2}", 360).resize((width, _HILL_HEIGHT))
    canvas.put(hill, x, y + _DOORSTEP + 2, "bottom")
    if grid.roomy:
        canvas.put(art("window", 30), x - 57, y + 6)
        canvas.put(art("window", 22), x + 54, y - 8)
    if not grid.on_paths:
        trim = art(("fence", "flowers", "flowers")[hole % 3], 52 if grid.roomy else 34)
        canvas.put(trim, x - width * 0.35, y + _DOORSTEP + 8, "bottom")
