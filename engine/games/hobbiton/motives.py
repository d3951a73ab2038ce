"""Why Hobbiton's AI chose a move. `bot/screens/hobbiton/motives.py` has the sentences."""

from typing import Literal, NamedTuple

from engine.games.hobbiton.parts import Face

Code = Literal[
    "fetch_first",
    "richest_rival",
    "nothing_to_gain",
    "any_shape",
    "too_risky",
    "on_the_way",
    "all_empty",
    "unseen",
    "maybe_dwarf",
    "maybe_pair",
    "all_seen",
    "makes_pair",
    "gives_nothing_away",
    "cannot_match",
    "known_dwarf",
    "no_dwarf_in_reach",
    "known_pair",
    "half_a_pair",
]


class Motive(NamedTuple):
    """A code, with the facts that its sentence needs."""

    code: Code
    chance: float = 0
    face: Face | None = None  # as remembered at the chosen hole
    hole: int | None = None  # another one
