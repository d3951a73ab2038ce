"""What a person chooses for a practice game."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.games.game import AI_LEVELS
from engine.games.registry import DEFAULT_GAME, GAMES
from engine.model.table import Options, Table

DEFAULT_LEVEL, DEFAULT_OPPONENTS = "normal", 2


class PracticeChoice(Struct, frozen=True):
    """A game, and who plays it against the person."""

    game_id: str
    level: str  # of every AI seat
    opponents: int
    variants: tuple[str, ...]
    start: str | None  # the starting level, in a game that has them

    @classmethod
    def of(cls, table: Table) -> "PracticeChoice":
        levels, options = [seat.ai for seat in table.seats if seat.ai], table.options
        return cls(table.game_id, levels[0], len(levels), options.variants, options.level)

    @property
    def options(self) -> Options:
        return Options("relaxed", self.variants, self.start)

    @property
    def is_possible(self) -> bool:
        game = GAMES.get(self.game_id)
        return bool(
            game
            and self.level in AI_LEVELS
            and self.opponents in opponents_in(game.id)
            and self.variants == tuple(it.id for it in game.variants if it.id in self.variants)
            and self.start in (game.levels or (None,))
        )


def opponents_in(game_id: str) -> range:
    seats = GAMES[game_id].seats
    return range(max(seats.start - 1, 1), seats[-1])


def choose(last: Sequence[PracticeChoice], game_id: str = "", level: str = "") -> PracticeChoice:
    """Whatever is not named is as it was last time. `last` has the newest first."""
    game = GAMES[game_id or (last[0].game_id if last else DEFAULT_GAME)]
    first = PracticeChoice(
        game.id,
        last[0].level if last else DEFAULT_LEVEL,
        min(DEFAULT_OPPONENTS, opponents_in(game.id)[-1]),
        (game.short_form,) if game.short_form else (),
        game.default_level,
    )
    choice = next((it for it in last if it.game_id == game.id and it.is_possible), first)
    return replace(choice, level=level or choice.level)


def would_be_lost(table: Table, choice: PracticeChoice) -> bool:
    """Whether the choice is another than that of an open game in which its player has moved."""
    has_moved = any(table.seats[seat].has_moved for seat in table.people)
    return has_moved and PracticeChoice.of(table) != choice


def level_after(level: str) -> str | None:
    return next(iter(AI_LEVELS[AI_LEVELS.index(level) + 1 :]), None)
