"""A line for each seat's score, on parchment."""

from collections.abc import Sequence
from itertools import count, pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.art.canvas import (
    PARCHMENT,
    SMALLEST,
    WIDTH,
    Canvas,
    lettering,
    name_lettering,
    sprite,
)
from bot.scenes.race import RaceChart

_HEIGHT = 440
_LEFT, _RIGHT = 56, 530  # of the lines; the names stand beyond them
_ABOVE, _BELOW = 62, 40
_ROW = 38  # the height of one name
_FINE = 2  # Pillow's lines have hard edges, so they are drawn this much larger and reduced
_BAND, _RULE, _FAINT = "#eee0bd", "#d9c79e", "#6b5a43"
_COLOURS = ("#c0392b", "#2467b0", "#d9730d", "#7b3fb0", "#7d7a12")


class _Plot(NamedTuple):
    """Where a score falls in the picture."""

    bottom: int
    steps: int
    most: int

    def x(self, step: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * step / self.steps

    def y(self, score: int) -> float:
        return self.bottom - (self.bottom - _ABOVE) * score / self.most


def draw(scene: RaceChart, height: int = _HEIGHT) -> Canvas:
    runners = scene.runners
    most = max(1, *(max(runner.scores) for runner in runners))
    plot = _Plot(height - _BELOW, max(1, len(runners[0].scores) - 1), most)
    levels = _marks(plot.most, (plot.bottom - _ABOVE) // 44)
    rows = _spread([plot.y(runner.scores[-1]) for runner in runners], height - _ROW * 0.7)
    canvas = Canvas(_lines(scene, plot, levels, rows, height))
    canvas.put(lettering(scene.caption, 28, font="title", room=_RIGHT), 18, 26, "left")
    for score in levels:
        canvas.put(lettering(str(score), SMALLEST, _FAINT), _LEFT - 10, plot.y(score), "right")
    for step in _marks(plot.steps, 7):
        canvas.put(lettering(str(step), SMALLEST, _FAINT), plot.x(step), plot.bottom + 22)
    for runner, y in zip(runners, rows, strict=True):
        colour = _colour(runner.colour)
        canvas.put(sprite(f"{scene.game_id}/figure-{runner.figure}", _ROW - 2), _RIGHT + 48, y)
        name = name_lettering(runner.name, 26, 142, colour)
        canvas.put(name, _RIGHT + 70, y, "left")
        canvas.put(lettering(str(runner.scores[-1]), 28), _RIGHT + 80 + name.width, y, "left")
    return canvas


def _lines(
    scene: RaceChart, plot: _Plot, levels: range, rows: Sequence[float], height: int
) -> Image.Image:
    image = Image.new("RGB", (WIDTH * _FINE, height * _FINE), PARCHMENT)
    pen = ImageDraw.Draw(image)

    def line(points: Sequence[tuple[float, float]], colour: str, width: int) -> None:
        pen.line([(x * _FINE, y * _FINE) for x, y in points], colour, width * _FINE, "curve")

    for first, last in [*pairwise((0, *scene.stages, plot.steps))][::2]:
        box = (plot.x(first), _ABOVE - 10, plot.x(last), plot.bottom)
        pen.rectangle([edge * _FINE for edge in box], _BAND)
    for score in levels:
        line([(_LEFT, plot.y(score)), (_RIGHT, plot.y(score))], _RULE, 1)
    for seat, runner in sorted(enumerate(scene.runners), key=lambda it: it[1].stands_out):
        # A little apart, so that equal scores do not hide one another.
        apart, colour = 3 * (seat - (len(rows) - 1) / 2), _colour(runner.colour)
        points = [(plot.x(step), plot.y(score) + apart) for step, score in enumerate(runner.scores)]
        line(points, colour, 7 if runner.stands_out else 4)
        line([points[-1], (_RIGHT + 28, rows[seat])], colour, 2)
    return image.reduce(_FINE)


def _colour(number: int) -> str:
    return _COLOURS[number % len(_COLOURS)]


def _marks(most: int, room: int) -> range:
    """Round numbers from 0, with at most `room` gaps between them."""
    gaps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return range(0, most + 1, next(gap for gap in gaps if most // gap <= room))


def _spread(wanted: Sequence[float], lowest: float) -> list[float]:
    """Heights in the same order, and a row apart."""
    order, placed = sorted(range(len(wanted)), key=wanted.__getitem__), [*wanted]
    for above, below in pairwise(order):
        placed[below] = max(placed[below], placed[above] + _ROW)
    for rank, seat in enumerate(reversed(order)):
        placed[seat] = min(placed[seat], lowest - rank * _ROW)
    return placed
