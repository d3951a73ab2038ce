"""The screens of each kind of private table."""

from bot.screens.daily.table import DailyScreens
from bot.screens.private.board import PrivateView
from bot.screens.private.kind import KindScreens
from bot.screens.private.lesson import LessonScreens
from bot.screens.private.practice import PracticeScreens
from bot.screens.reader import Reader
from bot.screens.screen import Screen
from engine.model.policy import Kind

KIND_SCREENS: dict[Kind | None, KindScreens] = {
    "practice": PracticeScreens(),
    "lesson": LessonScreens(),
    "daily": DailyScreens(),
}


def private_table(reader: Reader, shown: PrivateView) -> Screen:
    table = shown.seen.table
    screens = KIND_SCREENS[table.kind]
    return (screens.ending if table.status == "over" else screens.playing)(reader, shown)
