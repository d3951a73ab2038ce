"""Numbers with their symbols: what a space, a card or a die shows."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from bot.art.canvas import INK, Canvas, lettering
from bot.art.quest.pieces import LOSS, POWER_ICONS, SMALL, art, joined, narrowed, spread, words
from bot.scenes.quest import MINUS, Amounts, Chip, Column, Powers, Space
from engine.games.quest.parts import TRACKS

LINE = 25
_GAP = 4
_NAMED = 130  # the room that a track's name needs
_LONGEST = 190  # of a chip's words


@lru_cache(maxsize=512)
def chip(shown: Chip, size: int = SMALL, room: int = _LONGEST) -> Image.Image:
    images = [art(shown.icon, 38 if shown.icon == "smaug" else size)] if shown.icon else []
    if shown.text:
        room -= sum(image.width for image in images)
        images.insert(0, words(shown.text, room, size, LOSS if shown.is_loss else INK))
    return joined(images)


def changes(space: Space, *, named: bool = False) -> tuple[Chip, ...]:
    """The symbols of a space, perhaps with each track's name."""
    kinds = zip(space.changes, (*TRACKS, "bread"), (*space.captions, ""), strict=True)
    return (
        *[Chip("", "ring")] * space.ring,
        *(
            Chip(caption if named and caption else f"{n:+}".replace("-", MINUS), icon, n < 0)
            for n, icon, caption in kinds
            if n
        ),
    )


def powers(numbers: Powers) -> tuple[Chip, ...]:
    return tuple(Chip(f"+{n}", icon) for n, icon in zip(numbers, POWER_ICONS, strict=True) if n)


@lru_cache(maxsize=512)
def flowed(chips: tuple[Chip, ...], room: int, most: int = 2, size: int = SMALL) -> Image.Image:
    """In at most `most` centred rows, which are narrowed if they are crowded."""
    rows: list[list[Image.Image]] = []
    for image in (chip(one, size, room) for one in chips):
        if not rows or sum(one.width + _GAP for one in rows[-1]) + image.width > room:
            rows.append([])
        rows[-1].append(image)
    if len(rows) > most:
        images, each = [image for row in rows for image in row], -(-len(chips) // most)
        rows = [images[first : first + each] for first in range(0, len(images), each)]
    return stacked([narrowed(joined(row, _GAP), room) for row in rows], size + 3)


def stacked(rows: Sequence[Image.Image], pitch: int = LINE) -> Image.Image:
    width = max((row.width for row in rows), default=1)
    block = Image.new("RGBA", (width, pitch * len(rows) + 20))
    for row, y in zip(rows, spread(len(rows), pitch, block.height / 2), strict=True):
        block.alpha_composite(row, ((width - row.width) // 2, round(y - row.height / 2)))
    return block


def effects(space: Space, room: int, nothing: str, the_ring: str) -> Image.Image:
    """At most two rows. A crowded space keeps its symbols and loses their names."""
    named = changes(space, named=True)
    if not named:
        return words(nothing, room)
    if len(named) == 1 and (room < _NAMED or named[0].icon == "bread"):
        return flowed(changes(space), room, size=32)
    if len(named) > 2 or room < _NAMED:
        return flowed(changes(space), room)
    rows = [one if one.text else Chip(f"{the_ring} ", "ring") for one in named]
    return stacked([chip(one, SMALL, room) for one in rows])


def put_column(
    canvas: Canvas, column: Column, room: int, x: float, top: float, size: int = SMALL
) -> None:
    canvas.put(words(column.caption, room, colour="#6b5536"), x, top + 14)
    canvas.put(flowed(column.chips, room, 2, size), x, top + 50)


@lru_cache(maxsize=64)
def die(face: Amounts, size: int) -> Image.Image:
    image, middle = art("die", size).copy(), size / 2

    def put(mark: Image.Image, x: float, y: float) -> None:
        image.alpha_composite(mark, (round(x - mark.width / 2), round(y - mark.height / 2)))

    shown = [(icon, number) for icon, number in zip(POWER_ICONS, face, strict=False) if number]
    if sum(face) <= 2:
        icons = [icon for icon, number in shown for _ in range(number)]
        width = round(size * (0.68 if len(icons) == 1 else 0.5))
        for icon, shift in zip(icons, spread(len(icons), size / 3, 0), strict=True):
            put(art(icon, width), middle + shift, middle - shift - 2)
        return image
    pitch = min(23, (size - 6) // len(shown))
    for (icon, number), y in zip(shown, spread(len(shown), pitch, middle - 1), strict=True):
        put(joined([lettering(str(number), SMALL), art(icon, pitch)]), middle, y)
    return image


@lru_cache(maxsize=512)
def stepping_stone(space: Space, width: int, rows: int) -> Image.Image:
    """A space's symbols, a row each. Those for which there is no row become an ellipsis."""
    shown = changes(space)
    if len(shown) > rows:
        shown = (*shown[: rows - 1], Chip("…"))
    return stacked([narrowed(chip(one), width) for one in shown])
