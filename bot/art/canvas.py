"""Pictures are pasted together from sprites, each rasterised once from its SVG or its font."""

from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from typing import Literal

import resvg_py
from PIL import Image, ImageDraw, ImageFont

# Twice the 400 px of a phone, so no text is smaller than 22.
WIDTH = 800
SMALLEST = 22
JPEG_QUALITY = 84

INK, PARCHMENT = "#2b2118", "#f7eed7"

Font = Literal["title", "label"]
Anchor = Literal["centre", "left", "right", "top_left", "bottom"]

_FOLDER = files(__package__)
_FONTS = {"title": "Vollkorn-Bold.ttf", "label": "Cabin-Bold.otf"}
_ANCHORS = {
    "centre": (0.5, 0.5),
    "left": (0, 0.5),
    "right": (1, 0.5),
    "top_left": (0, 0),
    "bottom": (0.5, 1),
}


def rasterise(svg: str, width: int) -> Image.Image:
    png = resvg_py.svg_to_bytes(svg_string=svg, width=width, skip_system_fonts=True)
    return Image.open(BytesIO(png)).convert("RGBA")


@lru_cache(maxsize=512)
def sprite(name: str, width: int, colour: str = INK) -> Image.Image:
    """`name` is a path under svg/, without the suffix. `colour` is the SVG's currentColor."""
    svg = (_FOLDER / "svg" / f"{name}.svg").read_text(encoding="utf-8")
    return rasterise(svg.replace("currentColor", colour), width)


@lru_cache(maxsize=1024)
def lettering(
    text: str,
    size: int,
    colour: str = INK,
    font: Font = "label",
    outline: str | None = None,
    room: int = WIDTH,
) -> Image.Image:
    """One line, made smaller if it is wider than `room`. Its height does not depend on the text."""
    face = _font(font, size)
    if (length := face.getlength(text)) > room:
        face = _font(font, max(8, int(size * room / length)))
    stroke = max(2, size // 9) if outline else 0
    width, height = int(face.getlength(text)) + 2 * stroke + 2, int(size * 1.4) + 2 * stroke
    image = Image.new("RGBA", (width, height))
    ImageDraw.Draw(image).text(
        (width / 2, height / 2), text, colour, face, "mm", stroke_width=stroke, stroke_fill=outline
    )
    return image


@lru_cache(maxsize=1024)
def name_lettering(
    name: str, size: int, room: int, colour: str = INK, outline: str | None = None
) -> Image.Image:
    """A seat's name, at most `room` wide: made smaller, down to `SMALLEST`, and then shortened."""
    for smaller in range(size, SMALLEST, -1):
        if _width(name, smaller, outline) <= room:
            return lettering(name, smaller, colour, "title", outline)
    shown, end = name, len(name)
    while end and _width(shown, SMALLEST, outline) > room:
        end -= 1
        shown = name[:end].rstrip() + "…"
    return lettering(shown, SMALLEST, colour, "title", outline)


def _width(name: str, size: int, outline: str | None) -> int:
    stroke = max(2, size // 9) if outline else 0
    return int(_font("title", size).getlength(name)) + 2 * stroke + 2


@lru_cache(maxsize=64)
def _font(font: Font, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(_FOLDER / "fonts" / _FONTS[font]), size)


class Canvas:
    """A picture in the making."""

    def __init__(self, background: Image.Image, quality: int = JPEG_QUALITY) -> None:
        self.quality = quality
        self.image = background.convert("RGB")  # a copy, so a cached background stays clean

    def put(self, image: Image.Image, x: float, y: float, anchor: Anchor = "centre") -> None:
        across, down = _ANCHORS[anchor]
        corner = (round(x - image.width * across), round(y - image.height * down))
        self.image.paste(image, corner, image)

    def jpeg(self) -> bytes:
        output = BytesIO()
        self.image.save(output, "JPEG", quality=self.quality)
        return output.getvalue()
