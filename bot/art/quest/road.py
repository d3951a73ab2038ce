"""On the road: Bilbo, the rest of the leg in front of him, and what this bid is for."""

from PIL import Image

from bot.art.canvas import WIDTH, Canvas, lettering
from bot.art.quest import chips
from bot.art.quest.pieces import (
    CREAM,
    GOLD,
    MIDDLE,
    POWER_ICONS,
    SMALL,
    STAGE_BOTTOM,
    art,
    headline,
    joined,
    narrowed,
    plaque,
    side_by_side,
    spread,
    tag,
    words,
)
from bot.scenes.quest import Labels, Prize, Road, Space

ROAD_Y = STAGE_BOTTOM - 132
_SIGN_TOP, _SIGN_HEIGHT = STAGE_BOTTOM - 98, 98
_START, _GATE = 56, 762  # Bilbo stands before the one, and the Adventure's banner at the other
_LIT, _WIDEST, _GAP = 38, 58, 2  # a space of this bid, a later one, and what parts two bids


def draw_road(canvas: Canvas, road: Road, labels: Labels, top: int) -> None:
    headline(canvas, road.title, top + 30)
    canvas.put(tag(road.progress, 118), 4, top + 28, "left")
    _path(canvas, road)
    if isinstance(road.stake, Prize):
        _prize(canvas, road.stake, labels)
    else:
        _signs(canvas, road.stake, road.ranks, labels)


def _path(canvas: Canvas, road: Road) -> None:
    """Laid from the Adventure backwards, so that Bilbo moves right as the leg runs out."""
    lit = 0 if isinstance(road.stake, Prize) else sum(space is not None for space in road.stake)
    room = _GATE - _START - lit * _LIT - len(road.later) * _GAP
    pitch = min(_WIDEST, room // max(1, sum(map(len, road.later))))
    x = _GATE
    canvas.put(art("banner", 54), _GATE + 18, ROAD_Y + 22, "bottom")
    for bid in reversed(road.later):
        x -= len(bid) * pitch + _GAP
        canvas.put(plaque(len(bid) * pitch + 2, 64), x, ROAD_Y, "left")
        for place, space in enumerate(bid):
            left = x + 1 + place * pitch
            if place:
                canvas.image.paste("#c4ad80", (left, ROAD_Y - 25, left + 1, ROAD_Y + 22))
            canvas.put(chips.stepping_stone(space, pitch - 3, 2), left + pitch / 2, ROAD_Y - 2)
    for number in range(lit, 0, -1):
        x -= _LIT
        _lit_stone(canvas, number, x + _LIT / 2, ROAD_Y + 2)
    behind = min(road.position, (x - _START) // 32)
    for place in range(behind):
        canvas.put(art("stone", 26), (place + 0.5) * (x - _START) / behind, ROAD_Y + 4)
    canvas.put(art("bilbo", 76), x - 28, ROAD_Y + 16, "bottom")


def _lit_stone(canvas: Canvas, number: int, x: float, y: float) -> None:
    canvas.put(art("stone-lit", 40), x, y)
    canvas.put(lettering(str(number), SMALL), x, y - 3)


def _prize(canvas: Canvas, prize: Prize, labels: Labels) -> None:
    width = 540 if sum(map(bool, prize.powers)) <= 2 else 680
    canvas.put(plaque(width, _SIGN_HEIGHT, band="#27605f"), MIDDLE, _SIGN_TOP + _SIGN_HEIGHT / 2)
    for x in spread(2, width):
        canvas.put(art("rosette", 72), x, _SIGN_TOP + 48)
    heading = words(prize.caption, width - 110, 24, CREAM)
    side_by_side(canvas, [art(prize.wins, 26), heading], MIDDLE, _SIGN_TOP + 17, 8)
    parts: list[Image.Image] = []
    for icon, number in zip(POWER_ICONS, prize.powers, strict=True):
        if number:
            text, size = (labels.turn_a_die, 26) if icon == "turn" else (f"+{number}", 34)
            parts += [lettering(text, size), art(icon, 48)]
    if len(parts) <= 4:
        parts.append(lettering(f" {labels.once}" if parts else labels.no_power, 26))
    canvas.put(narrowed(joined(parts, 3), width - 80), MIDDLE, _SIGN_TOP + 62)


def _signs(
    canvas: Canvas, spaces: tuple[Space | None, ...], ranks: tuple[str, ...], labels: Labels
) -> None:
    width = min(220, (WIDTH - 4) // len(spaces))
    for place, x in enumerate(spread(len(spaces), width)):
        canvas.put(plaque(width, _SIGN_HEIGHT, CREAM, GOLD), x, _SIGN_TOP + _SIGN_HEIGHT / 2)
        canvas.put(words(ranks[place], width - 46), x + 17, _SIGN_TOP + 17)
        _lit_stone(canvas, place + 1, x - width / 2 + 21, _SIGN_TOP + 17)
        if space := spaces[place]:
            gives = chips.effects(space, width - 12, labels.nothing, labels.the_ring)
        else:
            gives = chips.stacked([words(line, width - 12) for line in labels.roads_end])
        canvas.put(gives, x, _SIGN_TOP + 62)
