"""A game's lesson: its real rules, with a small edition and a deal that was chosen to teach."""

import tomllib
from functools import cache
from typing import NamedTuple

import msgspec

from engine.games.edition import BaseEdition
from engine.games.game import Game


class Lesson(NamedTuple):
    """All that a lesson starts from. It is the same for everyone, so nothing in it is secret."""

    edition: BaseEdition
    seed: str
    rivals: tuple[str, ...]  # levels of AI
    variants: tuple[str, ...]


@cache
def lesson_of(game: Game) -> Lesson:
    """The file's `edition` table holds the keys in which it differs from the built-in edition."""
    usual = tomllib.loads(game.edition_file.read_text(encoding="utf-8"))
    lesson = tomllib.loads(game.lesson_file.read_text(encoding="utf-8"))
    edition = msgspec.convert(usual | lesson["edition"], game.edition_type)
    game.check_edition(edition)
    return Lesson(edition, lesson["seed"], tuple(lesson["rivals"]), tuple(lesson["variants"]))
