"""Each game's lesson, by the game's id."""

from bot.screens.coach import Coach, Tip
from bot.screens.hobbiton.lesson import COACH as HOBBITON
from bot.screens.quest.lesson import COACH as QUEST
from engine.model.match import TableView

COACHES: dict[str, Coach] = {"quest": QUEST, "hobbiton": HOBBITON}


def tips_for(seen: TableView) -> list[Tip]:
    """For the learner, at a lesson that is running."""
    events = [event for entry in seen.recent for event in entry.events]
    return COACHES[seen.table.game_id].tips(seen.view, events)
