"""The small things that every part of the Quest's picture is pasted from."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from bot.art.canvas import (
    INK,
    PARCHMENT,
    SMALLEST,
    WIDTH,
    Canvas,
    Font,
    lettering,
    rasterise,
    sprite,
    text_width,
)

SMALL = SMALLEST
BAND_HEIGHT, SKY_HEIGHT = 120, 56
STAGE_BOTTOM = 476
MIDDLE = WIDTH // 2

GOLD, WOOD, LOSS, CREAM, NIGHT = "#f3c64f", "#5d3d26", "#a3231b", "#fffaf0", "#1f2a44"
POWER_ICONS = ("shield", "axe", "bread", "turn")
TRACK_ICONS = ("shield", "reroll", "axe")  # what each track gives
TRACK_COLOURS = ("#2f7136", "#6b3fa0", "#b0362a")

_NARROWEST = 0.7  # of their width, at which letters are still read easily


def art(name: str, width: int) -> Image.Image:
    return sprite(f"quest/{name}", width)


def shapes(width: int, height: int, body: str) -> Image.Image:
    """SVG elements, outlined in ink."""
    return rasterise(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'stroke="{INK}" stroke-width="2.5" stroke-linejoin="round">{body}</svg>',
        width,
    )


@lru_cache(maxsize=256)
def plaque(width: int, height: int, fill: str = PARCHMENT, band: str | None = None) -> Image.Image:
    """A card with a shadow, and perhaps a coloured band for its heading."""
    box = f'x="2" width="{width - 4}" height="{height - 7}" rx="{min(10, width // 6)}"'
    body = (
        '<linearGradient id="age" x2=".2" y2="1"><stop offset=".4" stop-color="#a9712c" '
        'stop-opacity="0"/><stop offset="1" stop-color="#a9712c" stop-opacity=".24"/>'
        f'</linearGradient><rect {box} y="7" fill="{INK}" opacity=".4" stroke="none"/>'
        f'<rect {box} y="2" fill="{fill}"/><rect {box} y="2" fill="url(#age)"/>'
    )
    if band:
        body += f'<path d="M2 32V12Q2 2 12 2H{width - 12}q10 0 10 10V32Z" fill="{band}"/>'
    return shapes(width, height, body)


@lru_cache(maxsize=16)
def ribbon(width: int) -> Image.Image:
    tail = '<path d="M44 16H3l13 18L3 53q22-4 41 1Z" fill="#b5402f"/>'
    return shapes(
        width,
        58,
        f'{tail}<g transform="translate({width}) scale(-1 1)">{tail}</g>'
        f'<path d="M28 5Q{width / 2} 0 {width - 28} 5q4 21 0 42Q{width / 2} 43 28 47q-4-21 0-42Z" '
        f'fill="{PARCHMENT}"/>',
    )


def headline(canvas: Canvas, text: str, y: int) -> None:
    line = words(text, 380, 30, font="title")
    canvas.put(ribbon(line.width // 40 * 40 + 110), MIDDLE, y + 4)
    canvas.put(line, MIDDLE, y)


def tag(text: str, room: int, fill: str = PARCHMENT) -> Image.Image:
    """A few words on a plaque of their own."""
    line = words(text, room)
    image = plaque(line.width // 10 * 10 + 30, 38, fill).copy()
    image.alpha_composite(line, ((image.width - line.width) // 2, 2))
    return image


@lru_cache(maxsize=512)
def words(
    text: str, room: int, size: int = SMALL, colour: str = INK, font: Font = "label"
) -> Image.Image:
    """One line that keeps its height: too long for `room`, it is narrowed, and at last cut."""
    (line,) = lines(text, size, int(room / _NARROWEST), 1, font)
    return narrowed(lettering(line, size, colour, font, room=2 * WIDTH), room)


def narrowed(image: Image.Image, room: int) -> Image.Image:
    if image.width <= room:
        return image
    return image.resize((room, image.height), Image.Resampling.LANCZOS)


@lru_cache(maxsize=256)
def lines(text: str, size: int, room: int, most: int, font: Font) -> tuple[str, ...]:
    """Wrapped, and cut short if need be, since shrunken text could not be read."""
    end = len(text)
    while text_width(text[:end], size, font) > room:
        space = text.rfind(" ", 1, end)
        end = space if space > 0 and most > 1 else end - 1
    if end == len(text):
        return (text,)
    if most == 1:
        return (text[: end - 2] + "…",)
    return (text[:end], *lines(text[end:].strip(), size, room, most - 1, font))


def joined(images: Sequence[Image.Image], gap: int = 0) -> Image.Image:
    """Side by side, as one image."""
    height = max(image.height for image in images)
    row, left = Image.new("RGBA", (sum(one.width + gap for one in images) - gap, height)), 0
    for image in images:
        row.alpha_composite(image, (left, (height - image.height) // 2))
        left += image.width + gap
    return row


def side_by_side(
    canvas: Canvas, images: Sequence[Image.Image], x: float, y: float, gap: int = 3
) -> None:
    """Centred on x."""
    left = x - (sum(image.width + gap for image in images) - gap) / 2
    for image in images:
        canvas.put(image, left, y, "left")
        left += image.width + gap


def spread(count: int, pitch: float, middle: float = MIDDLE) -> list[float]:
    return [middle + (place - (count - 1) / 2) * pitch for place in range(count)]
