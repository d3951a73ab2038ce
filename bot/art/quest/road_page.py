"""The Road page: every leg, the tracks, and the Dwarf cards that have been played."""

from functools import lru_cache

from PIL import Image

from bot.art.canvas import INK, PARCHMENT, WIDTH, Canvas, lettering
from bot.art.quest import chips
from bot.art.quest.pieces import (
    CREAM,
    GOLD,
    MIDDLE,
    NIGHT,
    SMALL,
    TRACK_COLOURS,
    TRACK_ICONS,
    WOOD,
    art,
    joined,
    narrowed,
    plaque,
    spread,
    words,
)
from bot.scenes.quest import Chip, Leg, Player, RoadPage, Track
from engine.games.quest.parts import DWARF_CARDS, TRACKS

_QUALITY = 56
_MARGIN, _HEADING = 6, 32
_INNER = WIDTH - 2 * _MARGIN
_SPACES_IN_A_ROW, _CARDS_IN_A_ROW = 16, 20
_LANDS = ("#4d7a37", "#5a4474", "#2c5c47", "#3f6f7a")
_WALKED, _RULE = "#c9bd9f", "#c4ad80"


def draw_road_page(page: RoadPage) -> Canvas:
    strips = [_leg(leg, _LANDS[number]) for number, leg in enumerate(page.legs)]
    seats = tuple((player.figure, player.name) for player in page.players)
    strips.append(_key(seats, len(page.tracks[0].steps)))
    strips += [_track(track, n, _standing(page.players, n)) for n, track in enumerate(page.tracks)]
    strips.append(_played(page.played_caption, page.played))
    canvas, top = Canvas(Image.new("RGB", (WIDTH, sum(s.height for s in strips))), _QUALITY), 0
    for strip in strips:
        canvas.image.paste(strip, (0, top))
        top += strip.height
    return canvas


def _strip(height: int, colour: str) -> Canvas:
    """Parchment of this height, under a coloured heading."""
    canvas = Canvas(Image.new("RGB", (WIDTH, _HEADING + height), PARCHMENT))
    canvas.image.paste(colour, (0, 0, WIDTH, _HEADING))
    return canvas


@lru_cache(maxsize=16)
def _leg(leg: Leg, colour: str) -> Image.Image:
    size, spaces = len(leg.bids[0]), [space for bid in leg.bids for space in bid]
    in_a_row = len(spaces) if len(spaces) <= _SPACES_IN_A_ROW else _SPACES_IN_A_ROW // size * size
    lines = max(2, *(len(chips.changes(space)) for space in spaces))
    height, rows = lines * chips.LINE + 14, -(-len(spaces) // in_a_row)
    gap = 4
    pitch = min(80, (_INNER - gap * -(-in_a_row // size)) // in_a_row)
    canvas = _strip(rows * height + 38, colour)
    canvas.put(words(leg.title, 500, 24, CREAM, "title"), _MARGIN + 2, 16, "left")
    if leg.status:
        status = words(leg.status, 240, colour=GOLD if leg.is_here else CREAM)
        canvas.put(status, WIDTH - _MARGIN - 2, 16, "right")
        if leg.is_here:
            canvas.put(art("bilbo", 24), WIDTH - _MARGIN - 6 - status.width, 16, "right")
    for number, bid in enumerate(leg.bids):
        first = number * size
        row, column = divmod(first, in_a_row)
        x, y = _MARGIN + column * pitch + column // size * gap, _HEADING + 4 + row * height
        fill = _WALKED if first < leg.walked else CREAM
        fill = GOLD if leg.at_stake and first == leg.walked else fill
        canvas.put(plaque(len(bid) * pitch + 4, height, fill), x, y, "top_left")
        for place, space in enumerate(bid):
            left = x + 2 + place * pitch
            if place:
                canvas.image.paste(_RULE, (left, y + 7, left + 1, y + height - 10))
            stone = chips.stepping_stone(space, pitch - 3, lines)
            canvas.put(stone, left + pitch / 2, y + height / 2 - 2)
    y = canvas.image.height - 19
    supplies = [chips.chip(Chip(f"+{leg.supplies}", "bread"))] * bool(leg.supplies)
    name = words(leg.adventure, 250, font="title")
    canvas.put(joined([art("banner", 20), name, *supplies], 6), _MARGIN + 2, y, "left")
    cards = joined([chips.chip(one) for one in (Chip(leg.cards), *leg.needs)], 8)
    pays = joined([cards, art("leads-to", 20), chips.chip(leg.pays)], 6)
    canvas.put(narrowed(pays, 440), WIDTH - _MARGIN, y, "right")
    return canvas.image


@lru_cache(maxsize=16)
def _key(seats: tuple[tuple[str, str], ...], steps: int) -> Image.Image:
    """Whose emblem is which, and the numbers of the tracks' steps."""
    canvas, width = Canvas(Image.new("RGB", (WIDTH, 70), NIGHT)), _INNER // len(seats)
    for (figure, name), x in zip(seats, spread(len(seats), width), strict=True):
        key = [art(f"emblem-{figure}", 26), words(name, width - 36, SMALL, CREAM, "title")]
        canvas.put(joined(key, 2), x, 20)
    canvas.image.paste(PARCHMENT, (0, 40, WIDTH, 70))
    for step, x in enumerate(spread(steps, _INNER // steps)):
        canvas.put(lettering(str(step), SMALL), x, 55)
    return canvas.image


def _standing(players: tuple[Player, ...], track: int) -> tuple[tuple[str, int], ...]:
    """Each figure's step. Character Points go by the lowest marker."""
    return tuple(
        (one.figure, one.markers[track] if track < len(TRACKS) else min(one.markers))
        for one in players
    )


@lru_cache(maxsize=16)
def _track(track: Track, number: int, standing: tuple[tuple[str, int], ...]) -> Image.Image:
    """A box for each step: what it gives, and who stands on it."""
    pitch = _INNER // len(track.steps)
    crowds = [[figure for figure, at in standing if at == step] for step in range(len(track.steps))]
    abreast = max(2, pitch // 20)
    height = 38 + 24 * -(-max(map(len, crowds)) // abreast)
    is_points = number >= len(TRACKS)
    canvas = _strip(height, WOOD if is_points else TRACK_COLOURS[number])
    heading = [
        art("jewel" if is_points else TRACKS[number], 26),
        words(track.name, 280, 24, CREAM, "title"),
        words(track.caption, 450, colour=CREAM),
    ]
    canvas.put(joined(heading, 8), _MARGIN, 16, "left")
    icon = "jewel" if is_points else TRACK_ICONS[number]
    for step, x in enumerate(spread(len(track.steps), pitch)):
        left, gives = round(x - pitch / 2), track.steps[step]
        if gives:
            canvas.image.paste("#ffe9a8", (left, _HEADING, left + pitch, _HEADING + height))
        if step:
            canvas.image.paste(_RULE, (left - 1, _HEADING, left + 1, _HEADING + height))
        if gives:
            mark = chips.chip(Chip(str(gives) if is_points else f"+{gives}", icon), 26)
            canvas.put(narrowed(mark, pitch - 4), x, _HEADING + 18)
        for row, first in enumerate(range(0, len(crowds[step]), abreast)):
            figures = crowds[step][first : first + abreast]
            for figure, at in zip(figures, spread(len(figures), 20, x), strict=True):
                canvas.put(art(f"emblem-{figure}", 25), at, _HEADING + 47 + row * 24)
    return canvas.image


@lru_cache(maxsize=8)
def _played(caption: str, played: tuple[int, ...]) -> Image.Image:
    """Every number, so that those still to come can be read off too."""
    pitch, height = _INNER // _CARDS_IN_A_ROW, 36
    canvas = _strip(DWARF_CARDS // _CARDS_IN_A_ROW * height + 8, NIGHT)
    canvas.put(words(caption, _INNER, 24, CREAM), MIDDLE, 16)
    places = spread(_CARDS_IN_A_ROW, pitch)
    for number in range(1, DWARF_CARDS + 1):
        row, column = divmod(number - 1, _CARDS_IN_A_ROW)
        x, y = places[column], _HEADING + 22 + row * height
        if number in played:
            canvas.put(plaque(pitch, height + 2, NIGHT), x, y + 2)
        canvas.put(lettering(str(number), SMALL, CREAM if number in played else INK), x, y)
    return canvas.image
