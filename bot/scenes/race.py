"""The chart of a finished game's scores, for any game."""

from msgspec import Struct


class Runner(Struct, frozen=True):
    """One seat's line."""

    figure: str
    colour: int  # its figure's place among the game's
    name: str
    scores: tuple[int, ...]  # at the start, and after each step
    stands_out: bool = False


class RaceChart(Struct, frozen=True):
    """Every line ends in its portrait and name, so its colour is never needed."""

    game_id: str
    caption: str
    runners: tuple[Runner, ...]
    stages: tuple[int, ...] = ()  # the steps at which the background changes
