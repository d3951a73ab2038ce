"""The table on which a game's lesson is played."""

from engine.games.game import Game
from engine.games.lesson import Lesson, lesson_of
from engine.model.beginning import Plan
from engine.model.table import Options, new_tag


def plan_for(game: Game, lesson: Lesson | None = None) -> Plan:
    """A new table each time, with the same deal."""
    lesson = lesson or lesson_of(game)
    options = Options(variants=lesson.variants)
    return Plan(new_tag(), game, lesson.seed, options, "lesson", edition=lesson.edition)
