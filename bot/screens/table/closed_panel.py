"""What is left of a panel that can no longer be kept current."""

from bot.screens.reader import Reader
from bot.screens.screen import Screen
from bot.screens.table import buttons
from engine.model.match import TableView


def closed_panel(reader: Reader, seen: TableView) -> Screen:
    button = buttons.hand(reader, seen.table, "secondary")
    text = reader.text("This panel is closed. **{button}** opens a new one.", button=button.label)
    return Screen(text, seen.viewer, ((button,),), seen.table.id)
