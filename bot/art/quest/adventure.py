"""In an Adventure: the card, whose turn it is, and the dice that they are deciding on."""

from bot.art.canvas import WIDTH, Canvas, lettering, name_lettering
from bot.art.quest import chips
from bot.art.quest.pieces import (
    CREAM,
    GOLD,
    POWER_ICONS,
    STAGE_BOTTOM,
    art,
    lines,
    plaque,
    side_by_side,
    spread,
    tag,
    words,
)
from bot.scenes.quest import Adventure, Labels, Player, Throw

_CARD_X, _CARD_TOP = 142, STAGE_BOTTOM - 284
_LEFT = 284  # of all that is beside the card
_TRAY_HEIGHT = 92


def draw_adventure(
    canvas: Canvas, adventure: Adventure, player: Player, labels: Labels, top: int
) -> None:
    _card(canvas, adventure, labels.wins)
    progress = tag(adventure.progress, 300)
    if adventure.throw:
        canvas.put(progress, 6, top + 26, "left")
        _tray(canvas, adventure.throw)
    else:
        canvas.put(progress, WIDTH - 4, top + 22, "right")
    y = STAGE_BOTTOM - 32 - (_TRAY_HEIGHT if adventure.throw else 0)
    canvas.put(plaque(WIDTH - _LEFT - 44, 52, GOLD), _LEFT + 40, y + 4, "left")
    canvas.put(art(f"figure-{player.figure}", 76), _LEFT + 38, y - 10)
    name = name_lettering(player.name, 28, 170)
    canvas.put(name, _LEFT + 82, y + 2, "left")
    left = _LEFT + 96 + name.width
    canvas.put(words(adventure.caption, WIDTH - 18 - left, 26), WIDTH - 18, y + 1, "right")


def _card(canvas: Canvas, adventure: Adventure, wins: str) -> None:
    canvas.put(art("card", 272), _CARD_X, _CARD_TOP + 136)
    name = lines(adventure.title, 27, 226, 2, "title")
    for line, y in zip(name, spread(len(name), 29, _CARD_TOP + 47), strict=True):
        canvas.put(lettering(line, 27, CREAM, "title"), _CARD_X, y)
    places = spread(len(adventure.needs), 78, _CARD_X)
    for icon, number, x in zip(POWER_ICONS, adventure.needs, places, strict=False):
        canvas.put(art(icon, 56), x, _CARD_TOP + 124)
        canvas.put(lettering(str(number), 42), x, _CARD_TOP + 175)
    pays = [words(wins, 110, 26, font="title"), lettering(str(adventure.jewels), 38)]
    side_by_side(canvas, [*pays, art("jewel", 42)], _CARD_X, _CARD_TOP + 229, 6)


def _tray(canvas: Canvas, throw: Throw) -> None:
    top = STAGE_BOTTOM - _TRAY_HEIGHT - 2
    canvas.put(plaque(WIDTH - _LEFT - 4, _TRAY_HEIGHT, "#e4d3ab"), _LEFT, top, "top_left")
    for face, x in zip(throw.dice, spread(len(throw.dice), 77, _LEFT + 200), strict=True):
        canvas.put(chips.die(face, 76), x, top + 45)
    chips.put_column(canvas, throw.tracks, 108, WIDTH - 66, top + 4)
