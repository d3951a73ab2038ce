"""Each game's screens, by the game's id."""

from bot.screens.game import GameScreens
from bot.screens.hobbiton.game import HobbitonScreens
from bot.screens.quest.game import QuestScreens
from bot.screens.reader import Phrase
from engine.games.game import Game
from engine.model.table import Table

SCREENS: dict[str, GameScreens] = {"quest": QuestScreens(), "hobbiton": HobbitonScreens()}


def title_of(game: Game) -> Phrase:
    """For players. `game.title` is for the command line."""
    return SCREENS[game.id].title


def has_dms(table: Table) -> bool:
    """Whether each of its people gets a panel by DM, which is enough to play from."""
    return SCREENS[table.game_id].deals_hands or table.is_slow
