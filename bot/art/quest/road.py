"""On the road: Bilbo on his stepping stones, what the bid is for, and the last bids."""

from PIL import Image

from bot.art.canvas import INK, Canvas, lettering
from bot.art.quest.pieces import (
    CREAM,
    LOSS,
    MIDDLE,
    POWER_ICONS,
    SKY_HEIGHT,
    SMALL,
    STAGE_BOTTOM,
    WOOD,
    art,
    bid_cards,
    headline,
    plaque,
    side_by_side,
    spread,
)
from bot.art.quest.shown import Prize, Road, Space
from bot.screens.words import ordinal
from engine.games.quest.parts import TRACKS

_START, _GATE = 44, 748
_ROAD_Y = SKY_HEIGHT + 226  # every road backdrop has its path here
_SIGN_TOP, _SIGN_HEIGHT = SKY_HEIGHT + 252, 100


def draw_road(canvas: Canvas, road: Road) -> None:
    coming = () if isinstance(road.stake, Prize) else road.stake
    pitch = (_GATE - _START) / (road.length + 1)
    for place in range(1, road.length + 1):
        x, ahead = _START + place * pitch, place - road.position
        if 0 < ahead <= len(coming):
            canvas.put(art("stone-lit", 42), x, _ROAD_Y)
            canvas.put(lettering(str(ahead), SMALL), x, _ROAD_Y - 3)
        else:
            canvas.put(art("stone", 28), x, _ROAD_Y + 2)
    canvas.put(art("banner", 60), _GATE + 6, _ROAD_Y + 14, "bottom")
    canvas.put(art("bilbo", 84), _START + road.position * pitch - 4, _ROAD_Y + 8, "bottom")
    headline(canvas, road.title, SKY_HEIGHT + 36)
    # Without bids beneath them, the signs stand lower and show more of the land.
    top = _SIGN_TOP if road.bids else _SIGN_TOP + 22
    if isinstance(road.stake, Prize):
        _prize(canvas, road.stake, top)
    else:
        _signs(canvas, road.stake, top)
    if road.bids:
        bid_cards(canvas, road.bids, MIDDLE, STAGE_BOTTOM - 24)


def _prize(canvas: Canvas, prize: Prize, top: int) -> None:
    width = 500 if sum(map(bool, prize.powers)) <= 2 else 640
    canvas.put(plaque(width, _SIGN_HEIGHT, band="#27605f"), MIDDLE, top + _SIGN_HEIGHT / 2)
    for x in spread(2, width):
        canvas.put(art("rosette", 76), x, top + 52)
    heading = lettering(f"{prize.wins.title()} bid wins this Ability", 24, CREAM)
    side_by_side(canvas, [art(prize.wins, 26), heading], MIDDLE, top + 17, 8)
    parts: list[Image.Image] = []
    for icon, number in zip(POWER_ICONS, prize.powers, strict=True):
        if number:
            words = lettering("Turn a die", 26) if icon == "turn" else lettering(f"+{number}", 34)
            parts += [words, art(icon, 48)]
    if len(parts) <= 4:
        parts.append(lettering(" once" if parts else "No power", 26))
    side_by_side(canvas, parts, MIDDLE, top + 63)


def _signs(canvas: Canvas, spaces: tuple[Space | None, ...], top: int) -> None:
    width = min(190, 790 // len(spaces))
    ranks = ["Lowest", *map(ordinal, range(2, len(spaces))), "Highest"]
    for place, x in enumerate(spread(len(spaces), width)):
        canvas.put(plaque(width - 2, _SIGN_HEIGHT, band=WOOD), x, top + _SIGN_HEIGHT / 2)
        canvas.put(lettering(ranks[place], SMALL, CREAM), x + 12, top + 17)
        canvas.put(art("stone-lit", 42), x - width / 2 + 24, top + 15)
        canvas.put(lettering(str(place + 1), SMALL), x - width / 2 + 24, top + 12)
        rows = _effects(spaces[place])
        for row, y in zip(rows, spread(len(rows), 29, top + 63), strict=True):
            side_by_side(canvas, row, x, y, 2 if len(row) == 2 else -1)


def _effects(space: Space | None) -> list[list[Image.Image]]:
    """At most two rows. A crowded space keeps its symbols and loses their names."""
    if space is None:
        return [[lettering("Road's end:", SMALL)], [lettering("nothing", SMALL)]]
    kinds = zip(space.changes, (*TRACKS, "bread"), strict=True)
    changes = [kind for kind in kinds if kind[0]]
    crowded = len(changes) + space.ring > 2
    rows = [[art("ring", 26), lettering("" if crowded else " The Ring", SMALL)]] * space.ring
    for number, icon in changes:
        words = f"{number:+}".replace("-", "\N{EN DASH}")  # the font's minus is a speck
        if icon != "bread" and not crowded:
            words += f" {icon.title()}"
        size = 30 if icon == "bread" and not crowded else SMALL
        label = lettering(words, size, LOSS if number < 0 else INK)
        rows.append([art(icon, size + 4), label])
    if crowded:
        images = [image for row in rows for image in row]
        return [images[:-4], images[-4:]]
    return rows or [[lettering("Nothing", SMALL)]]
