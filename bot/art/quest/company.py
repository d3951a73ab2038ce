"""A row for each player: tracks, provisions, jewels, the lead, the Ring and Abilities."""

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
    TRACK_COLOURS,
    TRACK_ICONS,
    art,
    joined,
    narrowed,
    plaque,
    shapes,
    side_by_side,
    spread,
    words,
)
from bot.scenes.quest import Adventure, Labels, Player, Scene
from engine.games.quest.parts import PROVISIONS_TO_ATTEMPT, TRACKS

_HEADING, _ROW = 28, 52
_NAME_X, _NAME_WIDTH = 62, 152
_TRACK_X, _TRACK_WIDTH = (268, 378, 488), 104
_PROVISIONS_X, _JEWELS_X, _ABILITIES_X = 579, 654, 743
_COLOURS = {
    "Balin": "#d8403a",
    "Bofur": "#3f86d4",
    "Dori": "#f08c24",
    "Gloin": "#9a5fd0",
    "Nori": "#f7cf3c",
}


@lru_cache(maxsize=4)
def sheet(players: int, labels: Labels) -> Image.Image:
    """The whole picture's ground: a wooden table, with its headings."""
    canvas = Canvas(Image.new("RGB", (WIDTH, STAGE_BOTTOM + _HEADING + players * _ROW + 1)))
    canvas.put(art("table", WIDTH), 0, STAGE_BOTTOM, "top_left")
    y = STAGE_BOTTOM + 15
    for name, x in zip(labels.tracks, _TRACK_X, strict=True):
        canvas.put(words(name, _TRACK_WIDTH, colour=CREAM), x, y)
    canvas.put(words(labels.abilities, _TRACK_WIDTH, colour=CREAM), _ABILITIES_X, y)
    return canvas.image


def draw_company(canvas: Canvas, scene: Scene) -> None:
    turn = scene.phase.turn if isinstance(scene.phase, Adventure) else None
    for seat, player in enumerate(scene.players):
        top = _HEADING + seat * _ROW
        canvas.image.paste(_row(player, scene.labels, seat == turn, top), (0, STAGE_BOTTOM + top))


@lru_cache(maxsize=48)
def _row(player: Player, labels: Labels, lit: bool, top: int) -> Image.Image:
    """With its strip of the table, so that it is pasted without blending."""
    canvas, y = Canvas(art("table", WIDTH).crop((0, top, WIDTH, top + _ROW))), _ROW // 2
    canvas.put(_scroll(_COLOURS[player.figure], lit), 0, y, "left")
    canvas.put(art(f"figure-{player.figure}", 52), 28, y)
    canvas.put(art("badge", 28), 46, y + 12)
    canvas.put(art(f"emblem-{player.figure}", 22), 46, y + 12)
    honours = [art("crown", 24), words(labels.leads, 80)] * player.leads
    honours += [art("ring", 22), words(labels.ring, 80)] * player.ring
    name = name_lettering(player.name, 24, _NAME_WIDTH)
    canvas.put(name, _NAME_X, y - (11 if honours else 0), "left")
    if honours:
        canvas.put(narrowed(joined(honours, 1), _NAME_WIDTH), _NAME_X + 2, y + 11, "left")
    for track, x in enumerate(_TRACK_X):
        canvas.put(_track(track, player.markers[track], player.symbols[track]), x, y)
    _belongings(canvas, player, y)
    return canvas.image


def _belongings(canvas: Canvas, player: Player, y: int) -> None:
    if player.leads:
        canvas.put(plaque(78, 48, GOLD), _JEWELS_X, y + 2)
    hungry = player.provisions < PROVISIONS_TO_ATTEMPT
    for icon, number, x, colour in (
        ("bread", player.provisions, _PROVISIONS_X, LOSS if hungry else INK),
        ("jewel", player.jewels, _JEWELS_X, INK),
    ):
        size = 30 if number < 100 else SMALL
        side_by_side(canvas, [lettering(str(number), size, colour), art(icon, size + 2)], x, y, 0)
    powers = [(icon, n) for icon, n in zip(POWER_ICONS, player.powers, strict=True) if n]
    pitch = 32 if len(powers) < len(POWER_ICONS) else 25
    for (icon, number), at in zip(powers, spread(len(powers), pitch, _ABILITIES_X), strict=True):
        canvas.put(plaque(pitch + 2, 52, "#cfe8dd"), at, y + 2)
        canvas.put(art(icon, 22), at, y - 10)
        canvas.put(narrowed(lettering(f"+{number}", SMALL), pitch - 2), at, y + 10)


@lru_cache(maxsize=10)
def _scroll(colour: str, lit: bool) -> Image.Image:
    edge = "M20 3Q200 1 400 3T792 3l5 8-3 7 4 8-4 9 3 8-5 7Q600 52 400 50T20 50Z"
    return shapes(
        WIDTH,
        _ROW,
        f'<linearGradient id="tint"><stop stop-color="{colour}" stop-opacity=".6"/>'
        f'<stop offset=".2" stop-color="{colour}" stop-opacity=".04"/>'
        '<stop offset="1" stop-color="#b07a30" stop-opacity=".2"/></linearGradient>'
        f'<path d="{edge}" fill="{"#ffe27a" if lit else "#f3e7ca"}"/>'
        f'<path d="{edge}" fill="url(#tint)" stroke="{GOLD if lit else INK}" '
        f'stroke-width="{4 if lit else 2}"/>',
    )


@lru_cache(maxsize=256)
def _track(track: int, marker: int, symbols: int) -> Image.Image:
    """The marker's step, on a tab that points at what the track gives there."""
    image = _tab(track).copy()
    for part, x in (
        (narrowed(joined([art(TRACKS[track], 22), lettering(str(marker), SMALL, CREAM)]), 43), 24),
        (narrowed(joined([lettering(str(symbols), 28), art(TRACK_ICONS[track], 27)]), 48), 79),
    ):
        image.alpha_composite(part, (x - part.width // 2, (image.height - part.height) // 2))
    return image


@lru_cache(maxsize=3)
def _tab(track: int) -> Image.Image:
    body = (
        f'<rect x="1" y="3" width="{_TRACK_WIDTH - 2}" height="34" rx="9" fill="{CREAM}" '
        f'stroke="{TRACK_COLOURS[track]}" stroke-width="1.5"/>'
        f'<path d="M10 3H45l9 17-9 17H10q-9 0-9-9V12q0-9 9-9Z" fill="{TRACK_COLOURS[track]}" '
        'stroke="none"/>'
    )
    return shapes(_TRACK_WIDTH, 40, body)
