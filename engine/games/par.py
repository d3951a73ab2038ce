"""The score to beat in a game of solitaire."""

from typing import NamedTuple

from engine.games.chance import derive_seed
from engine.games.edition import BaseEdition
from engine.games.game import Setup
from engine.games.registry import GAMES

PAR_LEVEL = "hard"


class Deal(NamedTuple):
    """All that decides a game's shuffles and rolls. The edition names the game."""

    edition: BaseEdition
    seed: str

    def __repr__(self) -> str:
        return "<Deal>"


def par(deal: Deal) -> int:
    """The turns that the AI takes, seeing only what a person would. It is for a worker."""
    game = GAMES[deal.edition.game]
    rules = game.rules(deal.edition, Setup(1, deal.seed))
    player = game.player(PAR_LEVEL, derive_seed(f"{deal.seed}/par"))
    state, events = rules.start()
    while rules.waiting(state):
        player.observe(events)
        choice = player.choose(rules.view(state, 0), rules.moves(state, 0))
        state, events = rules.apply(state, 0, choice.move)
    return rules.progress(state).turn
