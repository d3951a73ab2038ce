"""Makes a bot's next AI turn or picture hang, once a test has put a file in the bot's folder.

Name `IS_LOADED` among the bot's constants, so that `hurried` imports this module there.
"""

from contextlib import suppress
from pathlib import Path

from bot.art import paint as painting
from engine.services import thinking

IS_LOADED = False
_think, _paint = thinking.think, painting.paint


def think(question):
    _spring("think")
    return _think(question)


def paint(scene):
    _spring("paint")
    return _paint(scene)


def _spring(name):
    with suppress(FileNotFoundError):
        Path(f"{name}.trap").rename(f"{name}.sprung")
        sum(range(10**18))  # native code, which lets no signal handler or other thread run


thinking.think, painting.paint = think, paint
