"""The small things that every part of the Quest's picture is pasted from."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from bot.art.canvas import INK, PARCHMENT, WIDTH, Canvas, Font, lettering, rasterise, sprite
from bot.scenes.quest import Bid

SMALL = 22  # the least that reads on a phone
SKY_HEIGHT, STAGE_HEIGHT = 56, 400
STAGE_BOTTOM = SKY_HEIGHT + STAGE_HEIGHT
MIDDLE = WIDTH // 2

GOLD, WOOD, LOSS, CREAM = "#f3c64f", "#5d3d26", "#a3231b", "#fffaf0"
POWER_ICONS = ("shield", "axe", "bread", "turn")


def art(name: str, width: int) -> Image.Image:
    return sprite(f"quest/{name}", width)


def shapes(width: int, height: int, body: str) -> Image.Image:
    """SVG elements, outlined in ink."""
    return rasterise(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'stroke="{INK}" stroke-width="2.5" stroke-linejoin="round">{body}</svg>',
        width,
    )


@lru_cache(maxsize=64)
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
    (line,) = lines(text, 30, 600, 1, "title")
    words = lettering(line, 30, font="title")
    canvas.put(ribbon(words.width // 40 * 40 + 130), MIDDLE, y + 4)
    canvas.put(words, MIDDLE, y)


@lru_cache(maxsize=256)
def lines(text: str, size: int, room: int, most: int, font: Font) -> tuple[str, ...]:
    """Wrapped, and cut short if need be, since shrunken text could not be read."""
    end = len(text)
    while lettering(text[:end], size, font=font).width > room:
        space = text.rfind(" ", 1, end)
        end = space if space > 0 and most > 1 else end - 1
    if end == len(text):
        return (text,)
    if most == 1:
        return (text[: end - 2] + "…",)
    return (text[:end], *lines(text[end:].strip(), size, room, most - 1, font))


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


def bid_cards(canvas: Canvas, bids: Sequence[Bid], caption: str, middle: float, y: float) -> None:
    label, *places = spread(len(bids) + 1, 92, middle)
    canvas.put(lettering(caption, SMALL, CREAM, outline=INK), label - 8, y - 2)
    for bid, x in zip(bids, places, strict=True):
        canvas.put(plaque(86, 48, CREAM), x, y)
        emblem = art(f"emblem-{bid.figure or 'deck'}", 30)
        side_by_side(canvas, [emblem, lettering(str(bid.number), 28)], x, y - 2)
