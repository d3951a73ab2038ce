"""From a scene to a JPEG."""

from collections.abc import Hashable
from importlib import import_module


def paint(scene: Hashable) -> bytes:
    """A scene is drawn by the `draw` module in its own package."""
    package = type(scene).__module__.rpartition(".")[0]
    jpeg: bytes = import_module(f"{package}.draw").draw(scene).jpeg()
    return jpeg
