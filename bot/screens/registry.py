"""Each game's screens and its lesson's coach, by the game's id."""

from bot.screens.coach import Coach, Tip
from bot.screens.game import GameScreens
from bot.screens.hobbiton.game import HobbitonScreens
from bot.screens.hobbiton.lesson import COACH as HOBBITON_COACH
from bot.screens.quest.game import QuestScreens
from bot.screens.quest.lesson import COACH as QUEST_COACH
from bot.screens.reader import Phrase
from engine.games.game import Game
from engine.model.match import TableView
from engine.model.table import Table

SCREENS: dict[str, GameScreens] = {"quest": QuestScreens(), "hobbiton": HobbitonScreens()}
COACHES: dict[str, Coach] = {"quest": QUEST_COACH, "hobbiton": HOBBITON_COACH}


def title_of(game: Game) -> Phrase:
    """For players. `game.title` is for the command line."""
    return SCREENS[game.id].title


def has_dms(table: Table) -> bool:
    """Whether each of its people gets a panel by DM, which is enough to play from."""
    return SCREENS[table.game_id].deals_hands or table.is_slow


def tips_for(seen: TableView) -> list[Tip]:
    """For the learner, at a lesson that is running."""
    events = [event for entry in seen.recent for event in entry.events]
    return COACHES[seen.table.game_id].tips(seen.view, events)
