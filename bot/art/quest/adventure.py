"""In an Adventure: the card, whose turn it is, and the dice."""

from PIL import Image

from bot.art.canvas import Canvas, lettering
from bot.art.quest.pieces import (
    CREAM,
    GOLD,
    POWER_ICONS,
    SKY_HEIGHT,
    SMALL,
    STAGE_BOTTOM,
    WOOD,
    art,
    bid_cards,
    lines,
    plaque,
    side_by_side,
    spread,
)
from bot.scenes.quest import Adventure, Amounts, Labels, Throw

_CARD_X, _CARD_TOP = 150, SKY_HEIGHT + 16
_TRAY_X, _TRAY_Y = 540, STAGE_BOTTOM - 56


def draw_adventure(canvas: Canvas, adventure: Adventure, labels: Labels) -> None:
    _card(canvas, adventure, labels.wins)
    canvas.put(plaque(226, 54, GOLD), 182, _TRAY_Y + 8)
    canvas.put(art(f"figure-{adventure.turn}", 100), 62, _TRAY_Y)
    canvas.put(lettering(adventure.caption, 27, font="title"), 202, _TRAY_Y + 6)
    if adventure.throw:
        _tray(canvas, adventure.throw)
    elif adventure.bids:
        bid_cards(canvas, adventure.bids, labels.last_bids, _TRAY_X - 14, STAGE_BOTTOM - 24)
    else:
        canvas.put(art("dice-cup", 220), _TRAY_X, _TRAY_Y + 4)


def _card(canvas: Canvas, adventure: Adventure, wins: str) -> None:
    canvas.put(art("card", 272), _CARD_X, _CARD_TOP + 136)
    name = lines(adventure.title, 27, 226, 2, "title")
    for line, y in zip(name, spread(len(name), 29, _CARD_TOP + 47), strict=True):
        canvas.put(lettering(line, 27, CREAM, "title"), _CARD_X, y)
    places = spread(len(adventure.needs), 78, _CARD_X)
    for icon, number, x in zip(POWER_ICONS, adventure.needs, places, strict=False):
        canvas.put(art(icon, 56), x, _CARD_TOP + 124)
        canvas.put(lettering(str(number), 42), x, _CARD_TOP + 175)
    pays = [lettering(wins, 26, font="title"), lettering(str(adventure.jewels), 38)]
    side_by_side(canvas, [*pays, art("jewel", 42)], _CARD_X, _CARD_TOP + 229, 6)


def _tray(canvas: Canvas, throw: Throw) -> None:
    canvas.put(plaque(480, 104, WOOD), _TRAY_X + 4, _TRAY_Y + 2)
    for face, x in zip(throw.dice, spread(len(throw.dice), 91, _TRAY_X + 4), strict=True):
        _die(canvas, face, x, _TRAY_Y + 1)
    canvas.put(plaque(320 if throw.on_last_card else 230, 42), _TRAY_X + 4, _TRAY_Y - 59)
    caption = [art(f"emblem-{throw.figure}", 26), lettering(throw.caption, 24)]
    side_by_side(canvas, caption, _TRAY_X + 4, _TRAY_Y - 62)


def _die(canvas: Canvas, face: Amounts, x: float, y: float) -> None:
    canvas.put(art("die", 86), x, y)
    shown = [(icon, number) for icon, number in zip(POWER_ICONS, face, strict=False) if number]
    if sum(face) <= 2:
        icons = [icon for icon, number in shown for _ in range(number)]
        for icon, shift in zip(icons, spread(len(icons), 29, 0), strict=True):
            canvas.put(art(icon, 54 if len(icons) == 1 else 41), x + shift, y - shift - 3)
        return
    for (icon, number), row_y in zip(shown, spread(len(shown), 23, y - 3), strict=True):
        row: list[Image.Image] = [lettering(str(number), SMALL), art(icon, 24)]
        side_by_side(canvas, row, x, row_y)
