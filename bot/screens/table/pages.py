"""A game's own private pages, such as the Quest's Road."""

from functools import partial

from bot.screens.controls import tagged
from bot.screens.reader import Reader
from bot.screens.registry import SCREENS
from bot.screens.screen import Screen
from bot.screens.table.fit import Text, fitted
from bot.screens.table.seats import figures_of, seat_names
from engine.model.match import TableView


def game_page(reader: Reader, seen: TableView, key: str) -> Screen | None:
    """None if the game has no such page now."""
    table, screens = seen.table, SCREENS[seen.table.game_id]
    page = screens.page(reader, seen.view, seat_names(reader, seen), figures_of(table), key)
    if page is None:
        return None
    section, picture = page

    def write(reader: Reader, is_brief: bool) -> Text:
        return Text([*([] if is_brief else section.unpictured), *section.lines])

    text, unpictured = fitted(reader, partial(write, is_brief=False)), ""
    if picture:
        text, unpictured = fitted(reader, partial(write, is_brief=True)), text
    # Only a page with a button of its own outlasts the decision.
    is_lasting = key.partition(":")[0] in screens.pages
    rows = section.rows if is_lasting else tagged(section.rows, table)
    return Screen(text, seen.viewer, rows, table.id, picture, unpictured=unpictured)
