"""Why Hobbiton's AI chose a move. `bot/screens/hobbiton/motives.py` has the sentences."""

from typing import Literal, NamedTuple

from engine.games.hobbiton.parts import Face

Code = Literal[
    "fetch_first",
    "richest_rival",
    "nothing_to_gain",
    "any_shape",
    "brings_dwarf_near",
    "keeps_dwarf_away",
    "best_for_you",
    "worst_for_rivals",
    "best_on_balance",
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
Drawback = Literal[
    "only_tokens",
    "only_lures",
    "one_summons",
    "one_theft",
    "worse_placed",
    "hopes_for_bilbo",
    "as_likely_a_pair",
]


class PassedPair(NamedTuple):
    """A remembered pair that could have been taken, and why it was not."""

    drawback: Drawback
    first: int
    second: int
    chance: float = 0  # that its Runes would summon a Dwarf


class Motive(NamedTuple):
    """A code, with the facts that its sentence needs."""

    code: Code
    chance: float = 0
    face: Face | None = None  # as remembered at the chosen hole
    hole: int | None = None  # another one
    then: int | None = None  # where to go after a fold
    passed: PassedPair | None = None
