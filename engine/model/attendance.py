"""How many of their turns a person has missed, and when that is too many."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct

from engine.games.game import Rules

Maker = Literal["person", "advance", "ai", "timeout"]

# Someone ranks last who has missed at least this many turns, and over one in `ONE_IN` of them all.
LEAST_MISSES, ONE_IN = 3, 4


class Attendance(Struct, frozen=True, omit_defaults=True):
    """One seat's turns. A turn counts once, however many moves it takes."""

    turns: int = 0
    missed: int = 0  # turns in which the AI made any move
    last_turn: int | None = None
    last_missed: int | None = None

    def after(self, turn: int, maker: Maker) -> "Attendance":
        """With one more move that the game was waiting for."""
        is_miss = maker in ("ai", "timeout") and turn != self.last_missed
        return Attendance(
            self.turns + (turn != self.last_turn),
            self.missed + is_miss,
            turn,
            turn if is_miss else self.last_missed,
        )

    @property
    def is_too_poor(self) -> bool:
        return self.missed >= LEAST_MISSES and self.missed * ONE_IN > self.turns

    @property
    def misses_left(self) -> int:
        """How many of the next turns could be missed, even if the game then ended at once."""
        by_share = (self.turns - self.missed * ONE_IN) // (ONE_IN - 1)
        return max(0, LEAST_MISSES - 1 - self.missed, by_share)

    @property
    def turns_to_recover(self) -> int:
        """How many must be played without a miss, before it is no longer too poor."""
        return self.missed * ONE_IN - self.turns if self.is_too_poor else 0


def replayed(
    rules: Rules[Any, Any], seats: int, moves: Iterable[tuple[int | None, Maker | None, str]]
) -> list[Attendance]:
    """Each seat's, from a game's legal moves. The set-up, which has no seat, is passed over."""
    state, counted = rules.start().state, [Attendance()] * seats
    for seat, maker, move in moves:
        if seat is not None and maker is not None:
            if seat in rules.waiting(state):
                counted[seat] = counted[seat].after(rules.progress(state).turn, maker)
            state = rules.apply(state, seat, move).state
    return counted
