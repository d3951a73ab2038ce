"""Pictures are pasted together from sprites, each rasterised once from its SVG or its font."""

from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from itertools import groupby
from typing import Literal

import resvg_py
from PIL import Image, ImageDraw, ImageFont

from bot.scenes.letters import KEPT_OF_A_NAME, LABEL_LETTERS, TITLE_LETTERS, composed, cut, shortest

# Twice the 400 px of a phone, so no text is smaller than 22.
WIDTH = 800
SMALLEST = 22
JPEG_QUALITY = 84
MOST_BYTES = 150_000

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
    """One line, made smaller if it is wider than `room`. Lines of one size share their middle."""
    text, font = _drawable(text, font)
    face = _font(font, size)
    if (length := face.getlength(text)) > room:
        face = _font(font, max(8, int(size * room / length)))
    stroke = _stroke(size, outline)
    width, height = int(face.getlength(text)) + 2 * stroke + 2, int(size * 1.4) + 2 * stroke
    # A Vietnamese capital can have two accents, which need more room above.
    height += 2 * max(0, stroke - int(face.getbbox(text, anchor="mm")[1]) - height // 2)
    image = Image.new("RGBA", (width, height))
    ImageDraw.Draw(image).text(
        (width / 2, height / 2), text, colour, face, "mm", stroke_width=stroke, stroke_fill=outline
    )
    return image


@lru_cache(maxsize=1024)
def name_lettering(
    name: str, size: int, room: int, colour: str = INK, outline: str | None = None
) -> Image.Image:
    """A seat's name, at most `room` wide: made smaller, down to `SMALLEST`, and then shortened.

    The letters that tell it from the other names are never cut, but squeezed if need be.
    """
    for smaller in range(size, SMALLEST - 1, -1):
        if _width(name, smaller, outline) <= room:
            return lettering(name, smaller, colour, "title", outline)
    cuts = (cut(name, kept) for kept in range(len(name) - 2, KEPT_OF_A_NAME, -1))
    shown = next((it for it in cuts if _width(it, SMALLEST, outline) <= room), shortest(name))
    image = lettering(shown, SMALLEST, colour, "title", outline)
    return image.resize((room, image.height)) if image.width > room else image


def text_width(text: str, size: int, font: Font = "label") -> int:
    """How wide its `lettering` is, without an outline."""
    return int(_font(font, size).getlength(text)) + 2


def _width(name: str, size: int, outline: str | None) -> int:
    return int(_font("title", size).getlength(name)) + 2 * _stroke(size, outline) + 2


def _stroke(size: int, outline: str | None) -> int:
    return max(2, size // 9) if outline else 0


def _drawable(text: str, font: Font) -> tuple[str, Font]:
    """So that no empty box is drawn. The title font has the most letters.

    Where it lacks some too, an ellipsis stands for words, and signs such as emoji are left out.
    """
    text = composed(text)
    if font == "label" and LABEL_LETTERS.issuperset(text):
        return text, font
    runs = ((has, "".join(run)) for has, run in groupby(text, TITLE_LETTERS.__contains__))
    kept = (run if has else "…" if any(map(str.isalnum, run)) else "" for has, run in runs)
    return "".join(kept), "title"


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
        """At a lower quality, if that is what it takes to stay within `MOST_BYTES`."""
        for quality in range(self.quality, 0, -10):
            output = BytesIO()
            self.image.save(output, "JPEG", quality=quality)
            if output.tell() <= MOST_BYTES:
                break
        return output.getvalue()
