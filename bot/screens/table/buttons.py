"""The buttons that more than one of a table's screens has."""

from bot.screens.reader import Reader
from bot.screens.registry import SCREENS
from bot.screens.screen import Action, Button, Link, Style
from engine.model.table import Table


def hand(reader: Reader, table: Table, style: Style = "secondary") -> Button:
    """It opens a seat's secrets."""
    return Button(reader.text(SCREENS[table.game_id].panel_name), Action.HAND, style=style)


def come_back(reader: Reader) -> Button:
    # Translators: a button that takes one's seat back from the AI.
    return Button(reader.text("I'm back"), Action.BACK, style="success", emoji="👋")


def resume(reader: Reader) -> Button:
    # Translators: a verb. The button ends a pause.
    return Button(reader.text("Resume"), Action.RESUME, style="success")


def get_help(reader: Reader) -> Button:
    return Button(reader.text("Help"), Action.HELP)


def review(reader: Reader, table_id: str = "") -> Button:
    """`table_id` is for a screen that has no table."""
    # Translators: a noun. The button opens a page on what decided a finished game.
    return Button(reader.text("Review"), Action.REVIEW, table_id)


def hint(reader: Reader) -> Button:
    return Button(reader.text("Hint"), Action.HINT)


def log(reader: Reader) -> Button:
    # Translators: a noun. The button shows all that has happened in the game.
    return Button(reader.text("Log"), Action.LOG)


def missed(reader: Reader, style: Style = "secondary") -> Button:
    # Translators: the button shows all that has happened since the player's last move.
    return Button(reader.text("What I missed"), Action.MISSED, style=style)


def pages(reader: Reader, table: Table) -> list[Button]:
    """They open the game's own private pages."""
    labels = SCREENS[table.game_id].pages
    return [Button(reader.text(label), Action.PAGE, key) for key, label in labels.items()]


def position(reader: Reader) -> Button:
    # Translators: the button describes all that the picture shows.
    return Button(reader.text("Position in words"), Action.POSITION)


def to_table(reader: Reader, url: str) -> Link:
    return Link(reader.text("Go to the table"), url)
