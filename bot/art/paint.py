"""From a scene to a JPEG."""

from collections.abc import Hashable
from importlib import import_module

# By name, so that Pillow is loaded only in the worker that paints.
_PAINTERS = {
    "bot.scenes.hobbiton": "bot.art.hobbiton.draw",
    "bot.scenes.poster": "bot.art.poster",
    "bot.scenes.quest": "bot.art.quest.draw",
    "bot.scenes.race": "bot.art.race",
}


def paint(scene: Hashable) -> bytes:
    """Any scene of `bot.scenes`."""
    jpeg: bytes = import_module(_PAINTERS[type(scene).__module__]).draw(scene).jpeg()
    return jpeg
