"""A row for each player: tracks, provisions, jewels, the Ring and Abilities."""

from functools import lru_cache

from PIL import Image

from bot.art.canvas import INK, WIDTH, Canvas, lettering, name_lettering
from bot.art.quest.pieces import (
    CREAM,
    GOLD,
    LOSS,
    POWER_ICONS,
    SMALL,
    STAGE_BOTTOM,
    art,
    plaque,
    shapes,
    side_by_side,
    spread,
)
from bot.scenes.quest import Adventure, Labels, Player, Scene
from engine.games.quest.parts import PROVISIONS_TO_ATTEMPT, TRACKS

_HEADING, _ROW = 30, 55
_TRACK_X, _TRACK_WIDTH = (196, 316, 436), 108
_PROVISIONS_X, _JEWELS_X, _ABILITIES_X = 538, 618, 727
_COLOURS = {
    "Balin": "#d8403a",
    "Bofur": "#3f86d4",
    "Dori": "#f08c24",
    "Gloin": "#9a5fd0",
    "Nori": "#f7cf3c",
}
_TRACK_COLOURS = ("#2f7136", "#6b3fa0", "#b0362a")
_TRACK_ICONS = ("shield", "reroll", "axe")


@lru_cache(maxsize=4)
def sheet(players: int, labels: Labels) -> Image.Image:
    """The whole picture's ground: a wooden table, with its headings."""
    canvas = Canvas(Image.new("RGB", (WIDTH, STAGE_BOTTOM + _HEADING + players * _ROW + 2)))
    canvas.put(art("table", WIDTH), 0, STAGE_BOTTOM, "top_left")
    y = STAGE_BOTTOM + 17
    for track, name, x in zip(TRACKS, labels.tracks, _TRACK_X, strict=True):
        side_by_side(canvas, [art(track, 22), lettering(name, SMALL, CREAM)], x, y, 0)
    canvas.put(lettering(labels.abilities, SMALL, CREAM), _ABILITIES_X, y)
    return canvas.image


def draw_company(canvas: Canvas, scene: Scene) -> None:
    turn = scene.phase.turn if isinstance(scene.phase, Adventure) else None
    for seat, player in enumerate(scene.players):
        top = _HEADING + seat * _ROW + 1
        row = _row(player, scene.tracks, scene.labels.ring, player.figure == turn, top)
        canvas.image.paste(row, (0, STAGE_BOTTOM + top))


@lru_cache(maxsize=48)
def _row(
    player: Player, tracks: tuple[tuple[bool, ...], ...], ring: str, lit: bool, top: int
) -> Image.Image:
    """With its strip of the table, so that it is pasted without blending."""
    canvas, y = Canvas(art("table", WIDTH).crop((0, top, WIDTH, top + _ROW))), _ROW // 2
    canvas.put(_scroll(_COLOURS[player.figure], lit), 0, y, "left")
    canvas.put(art(f"figure-{player.figure}", 54), 30, y)
    canvas.put(art("badge", 30), 47, y + 13)
    canvas.put(art(f"emblem-{player.figure}", 23), 47, y + 13)
    canvas.put(name_lettering(player.name, 24, 100), 62, y - (12 if player.ring else 0), "left")
    if player.ring:
        canvas.put(art("ring", 24), 75, y + 11)
        canvas.put(lettering(ring, SMALL), 87, y + 9, "left")
    for track, x in enumerate(_TRACK_X):
        canvas.put(_track(tracks[track], player.markers[track], track), x, y + 14)
        gives = [art(_TRACK_ICONS[track], 27), lettering(str(player.symbols[track]), 26)]
        side_by_side(canvas, gives, x, y - 10)
    _belongings(canvas, player, y)
    return canvas.image


def _belongings(canvas: Canvas, player: Player, y: int) -> None:
    hungry = player.provisions < PROVISIONS_TO_ATTEMPT
    for icon, number, x, colour in (
        ("bread", player.provisions, _PROVISIONS_X, LOSS if hungry else INK),
        ("jewel", player.jewels, _JEWELS_X, INK),
    ):
        size = 30 if number < 100 else SMALL
        side_by_side(canvas, [art(icon, size + 6), lettering(str(number), size, colour)], x, y, 1)
    powers = [(icon, n) for icon, n in zip(POWER_ICONS, player.powers, strict=True) if n]
    for (icon, number), at in zip(powers, spread(len(powers), 32, _ABILITIES_X), strict=True):
        canvas.put(plaque(34, 54, "#cfe8dd"), at, y + 1)
        canvas.put(art(icon, 24), at, y - 11)
        canvas.put(lettering(f"+{number}" if number < 10 else str(number), SMALL), at, y + 10)


@lru_cache(maxsize=10)
def _scroll(colour: str, lit: bool) -> Image.Image:
    edge = "M20 3Q200 1 400 3T790 3l5 9-3 7 4 9-4 9 3 8-5 7Q600 54 400 52T20 52Z"
    return shapes(
        WIDTH,
        _ROW,
        f'<linearGradient id="tint"><stop stop-color="{colour}" stop-opacity=".6"/>'
        f'<stop offset=".2" stop-color="{colour}" stop-opacity=".04"/>'
        '<stop offset="1" stop-color="#b07a30" stop-opacity=".2"/></linearGradient>'
        f'<path d="{edge}" fill="{"#fff3b8" if lit else "#f3e7ca"}"/>'
        f'<path d="{edge}" fill="url(#tint)" stroke="{GOLD if lit else INK}" '
        f'stroke-width="{4 if lit else 2}"/>',
    )


@lru_cache(maxsize=256)
def _track(printed: tuple[bool, ...], marker: int, track: int) -> Image.Image:
    """Beads on a cord. A space with a symbol is a large one, and the marker is the last filled."""
    colour, pitch = _TRACK_COLOURS[track], (_TRACK_WIDTH - 12) / (len(printed) - 1)
    body = f'<path d="M6 9H{_TRACK_WIDTH - 6}" stroke="#a8946c"/>'
    body += f'<path d="M6 9h{marker * pitch}" stroke="{colour}" stroke-width="5"/>'
    for space, symbol in enumerate(printed):
        fill, edge = (colour, colour) if space <= marker else (CREAM, "#8d7a55")
        body += (
            f'<circle cx="{6 + space * pitch}" cy="9" r="{4.2 if symbol else 2}" '
            f'fill="{fill}" stroke="{edge}" stroke-width="1.3"/>'
        )
    body += f'<path d="M{6 + marker * pitch} 1l5 8-5 8-5-8Z" fill="{colour}" stroke-width="1.5"/>'
    return shapes(_TRACK_WIDTH, 18, body)
