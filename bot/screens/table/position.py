"""The whole position in words, for a screen reader or for anyone who prefers them."""

from bot.screens.reader import Reader
from bot.screens.registry import SCREENS
from bot.screens.screen import Screen
from bot.screens.table import buttons
from bot.screens.table.board import status_lines
from bot.screens.table.fit import Text, fitted
from bot.screens.table.options import option_names
from bot.screens.table.seats import introduction, seat_names
from engine.model.match import TableView


def position_page(reader: Reader, seen: TableView) -> Screen:
    """Who plays, all that the picture shows, and the viewer's own secrets."""
    table, screens = seen.table, SCREENS[seen.table.game_id]

    def write(reader: Reader) -> Text:
        names = seat_names(reader, seen)
        players = [introduction(reader, seen, names, seat) for seat in range(len(table.seats))]
        return Text(
            [
                reader.series([f"**{reader.text(screens.title)}**", *option_names(reader, table)]),
                reader.text("Playing: {names}.", names=players),
                *screens.position(reader, seen.view, names),
                *status_lines(reader, seen, names),
            ]
        )

    row = (buttons.get_help(reader), buttons.log(reader))
    return Screen(fitted(reader, write), seen.viewer, (row,), table.id)
