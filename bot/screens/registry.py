"""Each game's screens, by the game's id."""

from bot.screens.game import GameScreens
from bot.screens.hobbiton.game import HobbitonScreens
from bot.screens.quest.game import QuestScreens
from bot.screens.reader import Phrase
from engine.games.game import Game

SCREENS: dict[str, GameScreens] = {"quest": QuestScreens(), "hobbiton": HobbitonScreens()}


def title_of(game: Game) -> Phrase:
    """For players. `game.title` is for the command line."""
    return SCREENS[game.id].title
