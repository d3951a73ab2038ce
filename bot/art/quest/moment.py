"""The band across the top: what just happened, on a dark ground that nothing else has."""

from functools import lru_cache

from PIL import Image

from bot.art.canvas import PARCHMENT, WIDTH, Canvas, lettering
from bot.art.quest import chips
from bot.art.quest.pieces import (
    BAND_HEIGHT,
    CREAM,
    GOLD,
    MIDDLE,
    NIGHT,
    SMALL,
    art,
    plaque,
    side_by_side,
    spread,
    words,
)
from bot.scenes.quest import Attempt, Bid, Chip, Labels, Moment, Passes, Prize, Reveal, Space

_TOP, _HEIGHT = 33, 86  # of the plaques
_Y = _TOP + _HEIGHT // 2
_WON, _FAILED, _IDLE = "#ffe58f", "#ffd2c2", "#c3c5cc"


@lru_cache(maxsize=16)
def band(moment: Moment, labels: Labels) -> Image.Image:
    canvas = Canvas(Image.new("RGB", (WIDTH, BAND_HEIGHT), NIGHT))
    label = words(moment.label, 190, colour=NIGHT)
    canvas.image.paste(GOLD, (0, 0, label.width + 16, 30))
    canvas.put(art("pennant", 15), label.width + 16, 15, "left")
    canvas.put(label, 10, 15, "left")
    left = label.width + 42
    if isinstance(moment, Attempt):
        canvas.put(art(f"emblem-{moment.figure}", 26), left, 16, "left")
        left += 30
    canvas.put(words(moment.headline, WIDTH - left - 6, 24, CREAM, "title"), left, 16, "left")
    if isinstance(moment, Reveal):
        width = (WIDTH - 6) // len(moment.bids)
        for bid, x in zip(moment.bids, spread(len(moment.bids), width), strict=True):
            _bid(canvas, bid, labels, x - width / 2, width)
    elif isinstance(moment, Attempt):
        _attempt(canvas, moment)
    else:
        _passes(canvas, moment)
    return canvas.image


def _passes(canvas: Canvas, passes: Passes) -> None:
    canvas.put(plaque(WIDTH - 8, _HEIGHT, _FAILED if passes.smaug_flew else PARCHMENT), MIDDLE, _Y)
    figures = [art(f"figure-{figure}", 64) for figure in passes.figures]
    row = [art("smaug", 110)] if passes.smaug_flew else figures
    side_by_side(canvas, [*row, words(passes.outcome, 410, 28)], MIDDLE, _Y - 2, 8)


def _bid(canvas: Canvas, bid: Bid, labels: Labels, left: float, width: int) -> None:
    fill = _WON if isinstance(bid.won, Prize) else PARCHMENT if bid.won and bid.figure else _IDLE
    canvas.put(plaque(width, _HEIGHT, fill), left, _Y, "left")
    canvas.put(art("dwarf-card", 46), left + 26, _Y - 2)
    canvas.put(lettering(str(bid.number), 30), left + 26, _Y - 19)
    canvas.put(art(f"emblem-{bid.figure or 'deck'}", 28), left + 26, _Y + 14)
    room = width - 56
    x = left + 50 + room / 2
    canvas.put(words(bid.name, room, font="title"), x, _TOP + 16)
    if isinstance(bid.won, Space):
        won = chips.effects(bid.won, room, labels.nothing, labels.the_ring)
    elif bid.won:
        won = chips.flowed((Chip("", "ability"), *chips.powers(bid.won.powers)), room)
    else:
        won = words(labels.nothing, room)
    canvas.put(won, x, _TOP + 53)


def _attempt(canvas: Canvas, attempt: Attempt) -> None:
    """Read from the left: what the card needed, what met it, and what came of it."""
    canvas.put(plaque(126, _HEIGHT), 3, _Y, "left")
    chips.put_column(canvas, attempt.needed, 116, 66, _TOP)
    right = 680 if attempt.used else 570
    canvas.put(plaque(right - 130, _HEIGHT, "#e4d3ab"), 130, _Y, "left")
    for face, x in zip(attempt.throw.dice, spread(len(attempt.throw.dice), 64, 296), strict=True):
        canvas.put(chips.die(face, 64), x, _Y - 2)
    chips.put_column(canvas, attempt.throw.tracks, 104, 511, _TOP)
    if attempt.used:
        canvas.image.paste("#a8946c", (566, _TOP + 10, 568, _TOP + 72))
        chips.put_column(canvas, attempt.used, 102, 622, _TOP)
    width = WIDTH - 4 - right
    canvas.put(plaque(width, _HEIGHT, _WON if attempt.is_won else _FAILED), right + 1, _Y, "left")
    size = 32 if len(attempt.result.chips) == 1 else SMALL
    chips.put_column(canvas, attempt.result, width - 12, right + 1 + width / 2, _TOP, size)
