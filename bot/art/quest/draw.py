"""The Quest's picture: Smaug's flight above, the phase at hand large, the company below."""

from bot.art.canvas import INK, WIDTH, Canvas, lettering
from bot.art.quest.adventure import draw_adventure
from bot.art.quest.company import draw_company, sheet
from bot.art.quest.pieces import (
    CREAM,
    LOSS,
    SKY_HEIGHT,
    SMALL,
    STAGE_BOTTOM,
    art,
    headline,
    plaque,
    side_by_side,
    spread,
)
from bot.art.quest.road import draw_road
from bot.scenes.quest import Adventure, Ending, Road, Scene

_TOWN, _MOUNTAIN = 270, 712  # the ends of Smaug's flight
_QUALITY = {2: 82, 3: 78, 4: 73, 5: 68}  # by players: the busiest edition stays under 150 KB
_NEAR = 3  # steps at which the warning turns red


def draw(scene: Scene) -> Canvas:
    players = len(scene.players)
    canvas = Canvas(sheet(players, scene.labels), _QUALITY[players])
    match phase := scene.phase:
        case Road():
            _backdrop(canvas, f"road-{phase.land}")
            draw_road(canvas, phase, scene.labels)
        case Adventure():
            _backdrop(canvas, f"adventure-{phase.land}")
            draw_adventure(canvas, phase, scene.labels)
        case Ending():
            _ending(canvas, scene, phase.headline)
    _flight(canvas, scene.smaug, scene.smaug_steps, scene.smaug_caption)
    draw_company(canvas, scene)
    return canvas


def _backdrop(canvas: Canvas, name: str) -> None:
    canvas.image.paste(art(name, WIDTH), (0, SKY_HEIGHT))


def _flight(canvas: Canvas, left: int, steps: int, caption: tuple[str, ...]) -> None:
    canvas.image.paste(art("flight", WIDTH))
    pitch = (_MOUNTAIN - _TOWN) / steps
    for step in range(1, steps + 1):
        mark = art("flame", 20) if step > left else art("stone", 20)
        canvas.put(mark, _TOWN + step * pitch, 50, "bottom")
    canvas.put(art("smaug", 104), _TOWN + left * pitch + 36, 33)
    colour = LOSS if left <= _NEAR else INK
    for line, y in zip(caption, (15, 38), strict=False):
        canvas.put(lettering(line, SMALL, colour), 98, y)


def _ending(canvas: Canvas, scene: Scene, words: str) -> None:
    _backdrop(canvas, "poster" if scene.smaug else "burning")
    headline(canvas, words, SKY_HEIGHT + 38)
    for player, x in zip(scene.players, spread(len(scene.players), 132), strict=True):
        canvas.put(art(f"figure-{player.figure}", 108), x, STAGE_BOTTOM - 96)
        canvas.put(plaque(92, 46, CREAM), x, STAGE_BOTTOM - 26)
        score = [art("jewel", 30), lettering(str(player.jewels), 28)]
        side_by_side(canvas, score, x, STAGE_BOTTOM - 28)
