"""What every edition has in common. An edition is a TOML file of one game's components."""

import string
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Annotated

import msgspec

from engine.games.game import Game

FORMAT = 1

Name = Annotated[str, msgspec.Meta(min_length=1, max_length=32)]
Flavour = Annotated[str, msgspec.Meta(max_length=100)]


class EditionError(Exception):
    """An edition that cannot be played. The message gives the place and the cause."""

    def __init__(self, place: str, cause: str) -> None:
        super().__init__(f"{place}: {cause}" if place else cause)


def room(text: str) -> int:
    """The most of a message that a text can take: escaping adds up to two units to a sign."""
    return len(text.encode("utf-16-le")) // 2 + 2 * sum(c in string.punctuation for c in text)


def quoted(text: str) -> str:
    """A file's own text, short and harmless enough for an error message."""
    return repr(text if len(text) <= 40 else text[:39] + "…")


class Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The base of everything in an edition, so that a misspelt key is an error."""


class BaseEdition(Part, frozen=True):
    """The keys that every game's edition starts with."""

    format: Annotated[int, msgspec.Meta(ge=1, le=FORMAT)]
    game: str
    name: Name


@cache
def built_in(game: Game) -> BaseEdition:
    document = tomllib.loads(game.edition_file.read_text(encoding="utf-8"))
    edition: BaseEdition = msgspec.convert(document, game.edition_type)
    game.check_edition(edition)
    return edition


class Shelf:
    """The editions on offer: each game's built-in one, and house editions by their key."""

    def __init__(self, house: Mapping[str, BaseEdition] | None = None) -> None:
        self._house = house or {}

    def house(self, game: Game) -> dict[str, BaseEdition]:
        return {key: edition for key, edition in self._house.items() if edition.game == game.id}

    def find(self, game: Game, key: str | None) -> BaseEdition | None:
        return built_in(game) if key is None else self.house(game).get(key)
