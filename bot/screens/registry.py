"""Each game's screens, by the game's id."""

from bot.screens.game import GameScreens
from bot.screens.hobbiton.game import HobbitonScreens
from bot.screens.quest.game import QuestScreens

SCREENS: dict[str, GameScreens] = {"quest": QuestScreens(), "hobbiton": HobbitonScreens()}
