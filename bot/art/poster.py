"""A game's backdrop, with its figures in a row or on a podium."""

from functools import lru_cache
from itertools import groupby

from PIL import Image, ImageOps

from bot.art import race
from bot.art.canvas import (
    INK,
    PARCHMENT,
    WIDTH,
    Canvas,
    lettering,
    name_lettering,
    sprite,
    text_width,
)
from bot.scenes.poster import Keepsake, Portrait, Poster

_FLOOR = 400
_SEAT = 152  # the width that one figure takes
_STEP_HEIGHTS = (160, 136, 118, 104, 96)
_LINE = 28
_HEADER, _RACE, _MOMENT_LINE = 68, 264, 36
_MOMENT_SIZE, _MARGIN = 28, 22
_OAK = "#a9713a"
_ASH, _EMBER, _FLAME = "#0d0708", "#5c1a12", "#d9601f"
_METALS = ("#f3c443", "#d5dae0", "#d99a62")


def draw(scene: Poster) -> Canvas:
    stage = _stage(scene)
    return _framed(stage.image, scene.title, scene.keepsake) if scene.keepsake else stage


def _framed(stage: Image.Image, title: str, keepsake: Keepsake) -> Canvas:
    """The game and the date above the figures, and below them the race and the best moment."""
    lines = _wrapped(keepsake.best_moment)
    below = _HEADER + _FLOOR + (_RACE if keepsake.race else 0)
    height = below + (len(lines) * _MOMENT_LINE + 24 if lines else 0)
    canvas = Canvas(Image.new("RGB", (WIDTH, height), INK))
    canvas.put(lettering(title, 44, _METALS[0], "title", room=440), _MARGIN, 33, "left")
    canvas.put(lettering(keepsake.date, 28, PARCHMENT, room=300), WIDTH - _MARGIN, 35, "right")
    canvas.image.paste(stage, (0, _HEADER))
    if keepsake.race:
        canvas.image.paste(race.draw(keepsake.race, _RACE).image, (0, _HEADER + _FLOOR))
    for number, line in enumerate(lines):
        words = lettering(line, _MOMENT_SIZE, PARCHMENT, room=WIDTH - 2 * _MARGIN)
        canvas.put(words, WIDTH / 2, below + 11 + (number + 0.5) * _MOMENT_LINE)
    return canvas


def _wrapped(text: str) -> list[str]:
    lines: list[str] = []
    for word in text.split(" ") if text else ():
        longer = " ".join([*lines[-1:], word])
        if text_width(longer, _MOMENT_SIZE, "title") <= WIDTH - 2 * _MARGIN:
            lines[-1:] = [longer]
        else:
            lines.append(word)
    return [line.replace("\N{NO-BREAK SPACE}", " ") for line in lines]


def _stage(scene: Poster) -> Canvas:
    canvas = Canvas(_backdrop(scene.game_id, scene.is_lost))
    if scene.has_podium:
        _podium(canvas, scene)
        return canvas
    if any(portrait.crowned for portrait in scene.portraits):
        canvas.put(sprite("poster/confetti", WIDTH), 0, 0, "top_left")
    canvas.put(sprite("poster/banner", 480), WIDTH / 2, 58)
    banner = scene.subtitle if scene.keepsake else scene.title  # a keepsake has the title above
    canvas.put(lettering(banner, 54, font="title", room=340), WIDTH / 2, 50)
    if scene.subtitle and not scene.keepsake:
        canvas.put(lettering(scene.subtitle, 40, font="title", outline=PARCHMENT), WIDTH / 2, 128)
    lines = max((bool(one.score) + bool(one.forfeit) for one in scene.portraits), default=0)
    foot = _FLOOR - 16 - lines * _LINE
    for number, portrait in enumerate(scene.portraits):
        x = _across(number, len(scene.portraits))
        _portrait(canvas, scene.game_id, portrait, x, foot)
        for line, words in enumerate(filter(None, (portrait.score, portrait.forfeit))):
            canvas.put(_note(words), x, foot + 20 + line * _LINE)
    return canvas


@lru_cache(maxsize=8)
def _backdrop(game_id: str, is_lost: bool) -> Image.Image:
    day = sprite(f"{game_id}/poster", WIDTH).convert("RGB")
    return (
        ImageOps.colorize(day.convert("L"), _ASH, _FLAME, _EMBER, midpoint=185) if is_lost else day
    )


def _note(words: str) -> Image.Image:
    return lettering(words, 24, PARCHMENT, outline=INK, room=_SEAT - 10)


def _across(number: float, among: int) -> float:
    return WIDTH / 2 + (number - (among - 1) / 2) * _SEAT


def _podium(canvas: Canvas, scene: Poster) -> None:
    """The best in the middle, and the rest to its left and right by turns."""
    ranked = scene.ranked
    steps = [list(tied) for _, tied in groupby(ranked, lambda portrait: portrait.place)]
    if any(portrait.crowned for portrait in ranked):
        canvas.put(sprite("poster/confetti", WIDTH), 0, 0, "top_left")
    seated = 0
    for step in (*reversed(steps[1::2]), *steps[::2]):
        place = step[0].place
        rank = len(_STEP_HEIGHTS) if step[0].forfeit else place
        top = _FLOOR - (_STEP_HEIGHTS[min(rank, len(_STEP_HEIGHTS)) - 1] if rank else 52)
        middle = _across(seated + (len(step) - 1) / 2, len(ranked))
        if place:
            canvas.put(_step(len(step)), middle - len(step) * _SEAT / 2, top, "top_left")
        if place and not step[0].forfeit:
            metal = _METALS[place - 1] if place <= len(_METALS) else PARCHMENT
            canvas.put(sprite("poster/medal", 44, metal), middle, (top + _FLOOR) / 2 - 7)
            canvas.put(lettering(str(place), 26), middle, (top + _FLOOR) / 2 - 9)
        for portrait in step:
            x = _across(seated, len(ranked))
            _portrait(canvas, scene.game_id, portrait, x, top)
            canvas.put(_note(portrait.score), x, _FLOOR - 17)
            canvas.put(_note(portrait.forfeit), x, _FLOOR - 17 - _LINE)
            seated += 1


@lru_cache(maxsize=8)
def _step(seats: int) -> Image.Image:
    """Wider for a tie: the middle is stretched, and the ends keep their shape."""
    single, end = sprite("poster/step", _SEAT), 20
    step = single.resize((seats * _SEAT, single.height), box=(end, 0, _SEAT - end, single.height))
    step.paste(single.crop((0, 0, end, single.height)))
    step.paste(single.crop((_SEAT - end, 0, _SEAT, single.height)), (step.width - end, 0))
    return step


def _portrait(canvas: Canvas, game_id: str, portrait: Portrait, x: float, foot: float) -> None:
    canvas.put(sprite("poster/frame", 146, _METALS[0] if portrait.crowned else _OAK), x, foot - 84)
    canvas.put(sprite(f"{game_id}/figure-{portrait.figure}", 122), x, foot - 84)
    canvas.put(sprite("poster/plate", 148), x, foot - 12)
    canvas.put(name_lettering(portrait.name, 26, 126), x, foot - 13)
    if portrait.crowned:
        canvas.put(sprite("poster/crown", 84), x, foot - 146, "bottom")
