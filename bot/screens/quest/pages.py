"""The Quest's private pages, by the argument of the button that opens each."""

from collections.abc import Sequence

from bot.screens.game import Page
from bot.screens.names import SeatNames
from bot.screens.quest import adventure, roll
from bot.screens.quest.picture import road_picture
from bot.screens.quest.road import ROAD, WHOLE, road
from bot.screens.reader import Reader
from engine.games.quest.view import View


def page(
    reader: Reader, view: View, names: SeatNames, figures: Sequence[str], key: str
) -> Page | None:
    if key == roll.OTHER_CHOICES and view.dice and view.seat == view.queue[0]:
        return Page(roll.every_choice(reader, view, adventure.addressed(view, names)))
    section = road(reader, view, key)
    if section and key in (ROAD, WHOLE):
        return Page(section, road_picture(reader, view, figures, names.pictured))
    return Page(section) if section else None
