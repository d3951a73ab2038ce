"""Hobbiton's pieces, laid on the countryside. A hole's door is the back of its top token."""

from functools import lru_cache

from PIL import Image, ImageFilter

from bot.art.canvas import INK, PARCHMENT, WIDTH, Canvas, lettering, name_lettering, sprite
from bot.art.hobbiton.land import Plots, art, countryside, plots
from bot.scenes.hobbiton import Fold, Hole, Player, Scene
from engine.games.hobbiton.parts import HOLES

_QUALITY = 68  # sixteen doors are a lot of detail for 150 KB
_SHELF = 41  # from the foot of the picture to the middle of the players' cards
_CARD_STEP, _FOLD_STEP = 196, 126
_TALLEST_STACK = 5
_QUARTERS = ("#4f8f3c", "#c8553d", "#3f7fc0", "#e2a72e")


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(countryside(scene.land), _QUALITY)
    grid = plots(scene.land)
    _heading(canvas, scene)
    doors = [grid.door(*place) for place in scene.land.places]
    for hole, door in zip(scene.holes, doors, strict=True):
        _door(canvas, hole, *door)
    for number, door in enumerate(doors):
        here = [seat for seat, player in enumerate(scene.players) if player.hole == number]
        if here:
            _figures(canvas, scene, here, grid, *door)
    for name, hole, door in zip(HOLES, scene.holes, doors, strict=True):
        _labels(canvas, name, hole, grid, *door)
    for seat, player in enumerate(scene.players):
        x = WIDTH / 2 + (seat - (len(scene.players) - 1) / 2) * _CARD_STEP
        _card(canvas, player, x, deciding=seat == scene.decider)
    return canvas


def _heading(canvas: Canvas, scene: Scene) -> None:
    if scene.decider is None:
        caption = lettering(scene.caption, 44, font="title", outline=PARCHMENT, room=560)
        canvas.put(caption, 24, 46, "left")
        return
    canvas.put(art(f"die-{scene.die}", 84), 54, 50)
    name = scene.players[scene.decider].name
    room = 212 if scene.folds else 480
    canvas.put(name_lettering(name, 36, room, outline=PARCHMENT), 102, 30, "left")
    canvas.put(lettering(scene.caption, 26, outline=PARCHMENT, room=room), 104, 66, "left")
    canvas.put(art("token-dwarf", 42), WIDTH - 74, 34)
    canvas.put(lettering(str(scene.missing), 36, outline=PARCHMENT), WIDTH - 30, 34)
    canvas.put(lettering(scene.missing_caption, 24, outline=PARCHMENT, room=94), WIDTH - 52, 72)
    for number, fold in enumerate(scene.folds):
        _fold(canvas, fold, 382 + number * _FOLD_STEP)


def _fold(canvas: Canvas, fold: Fold, x: int) -> None:
    canvas.put(art("fold", 122), x, 50)
    last_column, last_row = map(max, zip(*fold.places, strict=True))
    for hole, (column, row) in enumerate(fold.places):
        dot = sprite("hobbiton/dot", 13, _QUARTERS[hole // 8 * 2 + hole % 4 // 2])
        across, down = column - last_column / 2, row - last_row / 2
        canvas.put(dot, int(x + across * 13), int(37 + down * 13))
    name = fold.name
    while (label := lettering(name, 22, room=4 * WIDTH)).width > _FOLD_STEP - 18:
        name = f"{name[:-2]}…"
    canvas.put(label, x, 78)


def _door(canvas: Canvas, hole: Hole, x: float, y: float) -> None:
    if hole.in_reach:
        canvas.put(art("reach", 90), x, y)
    if hole.in_the_air:
        canvas.put(art("rays", 120), x, y)
    if hole.lifted:
        canvas.put(art(f"token-{hole.lifted}", 78 if hole.in_the_air else 72), x, y)
        return
    canvas.put(art(f"door-{hole.colour or 'open'}", 64), x, y)
    if hole.mark:
        canvas.put(art(f"token-{hole.mark}", 46), x, y)


def _labels(canvas: Canvas, name: str, hole: Hole, grid: Plots, x: float, y: float) -> None:
    sign = min(x + 39, WIDTH - 26) if grid.signs_aside else x
    canvas.put(art("sign-reach" if hole.in_reach else "sign", 50), sign, y - 50)
    canvas.put(lettering(name, 25, "#ffffff" if hole.in_reach else INK), sign, y - 50)
    right = x + min(52, grid.width / 2 - 19)
    if hole.kept:
        aside = max(x - 40, 25) if grid.signs_aside else min(right + 12, WIDTH - 25)
        canvas.put(art(f"token-{hole.kept}", 46), aside, y - 36)
        canvas.put(art("kept", 24), aside + 12, y - 55)
    if hole.hidden:
        canvas.put(art("hidden", 36), x + 36, y - 16)
    if hole.height:
        top = y + 28
        for _ in range(min(hole.height, _TALLEST_STACK) - 1):
            canvas.put(art("disc-beige", 36), right, top)
            top -= 7
        canvas.put(art(f"disc-{hole.colour}", 36), right, top)
        ink = "#ffffff" if hole.colour == "green" else INK
        canvas.put(lettering(str(hole.height), 22, ink), right, top - 3)


def _figures(
    canvas: Canvas, scene: Scene, seats: list[int], grid: Plots, x: float, y: float
) -> None:
    """Beside the door where there is room, otherwise in front of it."""
    spots: list[tuple[float, float]]
    if len(seats) == 1:
        size = 76 if grid.roomy else 58
        spots = [(-63, 10) if grid.roomy else (-44, 28) if grid.width > 120 else (-16, 52)]
    elif grid.roomy:
        size = 56
        spots = [(-76, -18), (-52, 20)] if len(seats) == 2 else []
        spots = spots or [(-86, -22), (-50, -22), (-80, 22), (-42, 24)]
    else:
        size, step = 50, min(38, (grid.width - 28) // (len(seats) - 1))
        front = 56 if grid.shallow else 44
        spots = [((n - (len(seats) - 1) / 2) * step - 8, front) for n in range(len(seats))]
    x = max(x, size / 2 - spots[0][0])  # the first stands furthest left, and stays in the picture
    for seat, (across, down) in zip(seats, spots, strict=False):
        piece = _piece(scene.players[seat].figure, size, deciding=seat == scene.decider)
        canvas.put(piece, x + across, y + down)


@lru_cache(maxsize=64)
def _piece(figure: str, size: int, *, deciding: bool) -> Image.Image:
    """A figure with a pale edge, like a card cut-out, so that it stands clear of the hills."""
    bust = Image.new("RGBA", (size + 12, size + 12))
    bust.paste(art(f"figure-{figure}", size), (6, 6))
    piece = Image.new("RGBA", bust.size, "#ffd84d" if deciding else PARCHMENT)
    spread = bust.getchannel("A").filter(ImageFilter.GaussianBlur(2.6 if deciding else 1.4))
    piece.putalpha(spread.point(lambda alpha: min(255, alpha * 7)))
    return Image.alpha_composite(piece, bust)


def _card(canvas: Canvas, player: Player, x: float, *, deciding: bool) -> None:
    y = canvas.image.height - _SHELF
    canvas.put(art("card-deciding" if deciding else "card", 192), x, y)
    canvas.put(art(f"figure-{player.figure}", 62), x - 60, y)
    canvas.put(name_lettering(player.name, 24, 118), x - 29, y - 16, "left")
    canvas.put(art("token-dwarf", 34), x - 12, y + 15)
    canvas.put(lettering(str(player.dwarves), 32, room=26), x + 17, y + 15)
    canvas.put(art("token-rune", 22), x + 45, y + 12)
    canvas.put(art("token-food", 22), x + 55, y + 19)
    canvas.put(lettering(str(player.pairs), 24, room=22), x + 77, y + 16)
    if player.lead:
        canvas.put(art("lead", 120), x + 32, y - 42)
        canvas.put(lettering(player.lead, 22, "#ffffff", room=82), x + 42, y - 43)
