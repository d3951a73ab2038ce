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
from bot.scenes.quest import MINUS, Labels, Prize, Road, Space
from engine.games.quest.parts import TRACKS

_START, _GATE = 44, 748
_ROAD_Y = SKY_HEIGHT + 226  # every road backdrop has its path here
_SIGN_TOP, _SIGN_HEIGHT = SKY_HEIGHT + 252, 100


def draw_road(canvas: Canvas, road: Road, labels: Labels) -> None:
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
        _prize(canvas, road.stake, labels, top)
    else:
        _signs(canvas, road.stake, road.ranks, labels, top)
    if road.bids:
        bid_cards(canvas, road.bids, labels.last_bids, MIDDLE, STAGE_BOTTOM - 24)


def _prize(canvas: Canvas, prize: Prize, labels: Labels, top: int) -> None:
    width = 500 if sum(map(bool, prize.powers)) <= 2 else 640
    canvas.put(plaque(width, _SIGN_HEIGHT, band="#27605f"), MIDDLE, top + _SIGN_HEIGHT / 2)
    for x in spread(2, width):
        canvas.put(art("rosette", 76), x, top + 52)
    heading = lettering(prize.caption, 24, CREAM)
    side_by_side(canvas, [art(prize.wins, 26), heading], MIDDLE, top + 17, 8)
    parts: list[Image.Image] = []
    for icon, number in zip(POWER_ICONS, prize.powers, strict=True):
        if number:
            words = (
                lettering(labels.turn_a_die, 26) if icon == "turn" else lettering(f"+{number}", 34)
            )
            parts += [words, art(icon, 48)]
    if len(parts) <= 4:
        parts.append(lettering(f" {labels.once}" if parts else labels.no_power, 26))
    side_by_side(canvas, parts, MIDDLE, top + 63)


def _signs(
    canvas: Canvas,
    spaces: tuple[Space | None, ...],
    ranks: tuple[str, ...],
    labels: Labels,
    top: int,
) -> None:
    width = min(190, 790 // len(spaces))
    for place, x in enumerate(spread(len(spaces), width)):
        canvas.put(plaque(width - 2, _SIGN_HEIGHT, band=WOOD), x, top + _SIGN_HEIGHT / 2)
        canvas.put(lettering(ranks[place], SMALL, CREAM), x + 12, top + 17)
        canvas.put(art("stone-lit", 42), x - width / 2 + 24, top + 15)
        canvas.put(lettering(str(place + 1), SMALL), x - width / 2 + 24, top + 12)
        rows = _effects(spaces[place], labels)
        for row, y in zip(rows, spread(len(rows), 29, top + 63), strict=True):
            side_by_side(canvas, row, x, y, 2 if len(row) == 2 else -1)


def _effects(space: Space | None, labels: Labels) -> list[list[Image.Image]]:
    """At most two rows. A crowded space keeps its symbols and loses their names."""
    if space is None:
        return [[lettering(line, SMALL)] for line in labels.roads_end]
    kinds = zip(space.changes, (*TRACKS, "bread"), (*space.captions, ""), strict=True)
    changes = [kind for kind in kinds if kind[0]]
    crowded = len(changes) + space.ring > 2
    rows = [
        [art("ring", 26), lettering("" if crowded else f" {labels.the_ring}", SMALL)]
    ] * space.ring
    for number, icon, caption in changes:
        words = caption if caption and not crowded else f"{number:+}".replace("-", MINUS)
        size = 30 if icon == "bread" and not crowded else SMALL
        label = lettering(words, size, LOSS if number < 0 else INK)
        rows.append([art(icon, size + 4), label])
    if crowded:
        images = [image for row in rows for image in row]
        return [images[:-4], images[-4:]]
    return rows or [[lettering(labels.nothing, SMALL)]]
