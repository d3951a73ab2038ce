"""A game's backdrop, with its figures in a row or on a podium."""

from functools import lru_cache
from itertools import groupby

from PIL import Image, ImageOps

from bot.art.canvas import INK, PARCHMENT, WIDTH, Canvas, lettering, name_lettering, sprite
from bot.scenes.poster import Portrait, Poster

_FLOOR = 400
_SEAT = 152  # the width that one figure takes
_STEP_HEIGHTS = (160, 136, 118, 104, 96)
_LINE = 28
_OAK = "#a9713a"
_ASH, _EMBER, _FLAME = "#0d0708", "#5c1a12", "#d9601f"
_METALS = ("#f3c443", "#d5dae0", "#d99a62")


def draw(scene: Poster) -> Canvas:
    canvas = Canvas(_backdrop(scene.game_id, scene.is_lost))
    if scene.has_podium:
        _podium(canvas, scene)
        return canvas
    canvas.put(sprite("poster/banner", 480), WIDTH / 2, 58)
    canvas.put(lettering(scene.title, 54, font="title", room=340), WIDTH / 2, 50)
    if scene.subtitle:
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
