"""The Quest's picture, from the top: what just happened, Smaug, the phase at hand, the company."""

from functools import lru_cache

from PIL import Image

from bot.art.canvas import INK, WIDTH, Canvas, lettering, name_lettering
from bot.art.quest.adventure import draw_adventure
from bot.art.quest.company import draw_company, sheet
from bot.art.quest.moment import band
from bot.art.quest.pieces import (
    BAND_HEIGHT,
    CREAM,
    GOLD,
    LOSS,
    SKY_HEIGHT,
    STAGE_BOTTOM,
    art,
    headline,
    plaque,
    side_by_side,
    spread,
    words,
)
from bot.art.quest.road import ROAD_Y, draw_road
from bot.art.quest.road_page import draw_road_page
from bot.scenes.quest import Adventure, Ending, Road, RoadPage, Scene

_TOWN, _MOUNTAIN = 270, 712  # the ends of Smaug's flight
_QUALITY = {2: 80, 3: 76, 4: 72, 5: 68}  # by players, so that one encoding is within 150 KB
_NEAR = 3  # steps at which the warning turns red
_BACKDROP_HEIGHT = 400
_PATH = 226  # how far down every road's backdrop has its path
_FEET = 300  # and every other backdrop the feet of whoever stands in it


def draw(scene: Scene | RoadPage) -> Canvas:
    if isinstance(scene, RoadPage):
        return draw_road_page(scene)
    players = len(scene.players)
    canvas = Canvas(sheet(players, scene.labels), _QUALITY[players])
    # Without a moment the land grows, so that the buttons under the picture stay where they were.
    sky = BAND_HEIGHT if scene.moment else 0
    top = sky + SKY_HEIGHT
    match phase := scene.phase:
        case Road():
            canvas.image.paste(_backdrop(f"road-{phase.land}", top, _PATH, ROAD_Y), (0, top))
            draw_road(canvas, phase, scene.labels, top)
        case Adventure():
            land = _backdrop(
                f"adventure-{phase.land}", top, _FEET, STAGE_BOTTOM - 36 - 80 * (not sky)
            )
            canvas.image.paste(land, (0, top))
            draw_adventure(canvas, phase, scene.players[phase.turn], scene.labels, top)
        case Ending():
            _ending(canvas, scene, phase.headline, top)
    canvas.image.paste(_flight(scene.smaug, scene.smaug_steps, scene.smaug_caption), (0, sky))
    if scene.moment:
        canvas.image.paste(band(scene.moment, scene.labels))
    draw_company(canvas, scene)
    return canvas


@lru_cache(maxsize=20)
def _backdrop(name: str, top: int, line: int, y: int) -> Image.Image:
    """Fills the stage from `top` down, with its own `line` at `y`. It is enlarged if need be."""
    scale = max(1, (y - top) / line, (STAGE_BOTTOM - y) / (_BACKDROP_HEIGHT - line))
    image = art(name, int(WIDTH * scale) + 2)
    left, upper = (image.width - WIDTH) // 2, max(0, int(line * scale) - (y - top))
    return image.crop((left, upper, left + WIDTH, upper + STAGE_BOTTOM - top)).convert("RGB")


@lru_cache(maxsize=16)
def _flight(left: int, steps: int, caption: tuple[str, ...]) -> Image.Image:
    canvas, pitch = Canvas(art("flight", WIDTH)), (_MOUNTAIN - _TOWN) / steps
    for step in range(1, steps + 1):
        mark = art("flame", 20) if step > left else art("stone", 20)
        canvas.put(mark, _TOWN + step * pitch, 50, "bottom")
    canvas.put(art("smaug", 92), _TOWN + left * pitch + 32, 28)
    for line, y in zip(caption, (15, 38), strict=False):
        canvas.put(words(line, 192, colour=LOSS if left <= _NEAR else INK), 99, y)
    return canvas.image


def _ending(canvas: Canvas, scene: Scene, text: str, top: int) -> None:
    land = _backdrop("poster" if scene.smaug else "burning", top, _FEET, STAGE_BOTTOM - 60)
    canvas.image.paste(land, (0, top))
    headline(canvas, text, top + 30)
    for player, x in zip(scene.players, spread(len(scene.players), 156), strict=True):
        canvas.put(art(f"figure-{player.figure}", 100), x, STAGE_BOTTOM - 124)
        canvas.put(plaque(152, 76, GOLD if player.leads else CREAM), x, STAGE_BOTTOM - 40)
        canvas.put(name_lettering(player.name, 24, 142), x, STAGE_BOTTOM - 59)
        score = [lettering(str(player.jewels), 28), art("jewel", 30)]
        side_by_side(canvas, score, x, STAGE_BOTTOM - 28)
