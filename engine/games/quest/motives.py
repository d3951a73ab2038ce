"""Why the Quest's AI chose a move. `bot/screens/quest/motives.py` has the sentences."""

from typing import Literal, NamedTuple

Code = Literal[
    "likely_ability",
    "saves_cards",
    "long_shot",
    "best_space",
    "best_space_in_reach",
    "space_and_saves_cards",
    "best_on_balance",
    "best_hope",
    "pass_moves_smaug",
    "worth_the_risk",
    "tile_too_dear",
    "win_too_dear",
    "winner_answers_last",
    "early_end_suits",
    "likeliest_reroll",
    "best_reroll",
    "cheaper_reroll",
    "cheapest_payment",
    "saves_for_later",
]


class Motive(NamedTuple):
    """A code, with the facts that its sentence needs."""

    code: Code
    chance: float = 0  # of winning the card
    space: int = 0  # among those of this bid, from 1
