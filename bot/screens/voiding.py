"""The question before a finished game is taken out of the rankings."""

from bot.screens.reader import Reader
from bot.screens.screen import CANCEL, CONFIRMED, Action, Button, Screen
from bot.screens.table.cast import cast_of, names
from bot.screens.table.result import result_of
from bot.screens.words import moment
from engine.model.match import TableView


def confirm_voiding(reader: Reader, seen: TableView) -> Screen:
    table = seen.table
    players = names(cast_of(seen), range(len(table.seats)))
    text = (
        f"Void the game of {table.game.title} between {players}, which ended "
        f"{moment(result_of(seen).wall_time, 'f')}? It will count for nobody, and this server's "
        "ratings will be worked out again without it. History will show that you voided it. "
        "This cannot be undone."
    )
    button = Button("Void the game", Action.VOID, CONFIRMED, style="danger")
    return Screen(text, seen.viewer, ((button, CANCEL),), table.id)
