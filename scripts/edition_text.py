"""The names and flavour of the built-in editions, for the template."""

import tomllib
from collections.abc import Iterator
from typing import Any

from engine.games.registry import GAMES

_NAME = "At most 32 characters."
_FLAVOUR = "A line of flavour, of at most 100 characters, under the card"
_NAMES = {
    "legs": f"A leg of the Quest's road. {_NAME}",
    "events": f"An Event card of the Quest. {_NAME}",
    "cards": f"An Adventure card of the Quest. {_NAME}",
    "shapes": "A shape of Hobbiton's board, in a word. L and S are shaped like those letters.",
}
# The Quest's First edition lives on in stored games. The rest of its text is in today's.
_FIRST_EDITION = {
    "He will not say how he did it, but spirits rise.": "A Burglar Returns",
    "The last light finds the keyhole: a feast day, after all.": "Durin's Day",
    "The old verses make a thin supper go further.": "Songs by the Fire",
}


def edition_text() -> Iterator[tuple[str, str, str]]:
    """Each text, with its file and a comment for translators."""
    for game in GAMES.values():
        for file in (game.edition_file, game.lesson_file):
            document = tomllib.loads(file.read_text(encoding="utf-8"))
            for text, comment in _texts(document, ""):
                yield text, f"engine/games/{game.id}/{file.name}", comment
    for flavour, card in _FIRST_EDITION.items():
        yield flavour, "scripts/edition_text.py", f"{_FLAVOUR} “{card}”."


def _texts(part: dict[str, Any], kind: str) -> Iterator[tuple[str, str]]:
    if kind in _NAMES:
        yield part["name"], _NAMES[kind]
    if "adventure" in part:
        yield part["adventure"], f"The Adventure at the end of a leg of the Quest. {_NAME}"
    if part.get("flavour"):
        yield part["flavour"], f"{_FLAVOUR} “{part['name']}”."
    for key, value in part.items():
        for inner in value if isinstance(value, list) else [value]:
            if isinstance(inner, dict):
                yield from _texts(inner, key)
