"""The question before a finished game is taken out of the rankings."""

from bot.screens.markup import moment
from bot.screens.reader import Reader
from bot.screens.registry import title_of
from bot.screens.screen import CONFIRMED, Action, Button, Screen, cancel_button
from bot.screens.table.result import result_of
from bot.screens.table.seats import seat_names
from engine.model.match import TableView


def confirm_voiding(reader: Reader, seen: TableView) -> Screen:
    text = reader.text(
        "Void the game of {game} between {names}, which ended {date}? It will count for nobody, "
        "and this server's ratings will be worked out again without it. History will show that "
        "you voided it. This cannot be undone.",
        game=title_of(seen.table.game),
        names=[*seat_names(reader, seen).bold],
        date=moment(result_of(seen).wall_time, "f"),
    )
    button = Button(reader.text("Void the game"), Action.VOID, CONFIRMED, style="danger")
    return Screen(text, seen.viewer, ((button, cancel_button(reader)),), seen.table.id)
