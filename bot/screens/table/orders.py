"""The hand panel's menu of standing orders."""

from bot.screens.reader import Reader
from bot.screens.registry import SCREENS
from bot.screens.screen import Action, Item, Select
from engine.model.match import TableView

NO_ORDER = "none"  # a menu's value cannot be empty


def order_menu(reader: Reader, seen: TableView) -> tuple[Select, ...]:
    """Closed, it shows the order that stands, so the panel's text need not."""
    table = seen.table
    if seen.seat not in table.present or table.bot_removed_at is not None:
        return ()
    words = SCREENS[table.game_id].orders
    items = [
        Item(
            reader.text(words[order].name),
            order,
            reader.text(words[order].explanation),
            default=order == seen.order,
        )
        for order in table.orders
    ]
    if not items:
        return ()
    if seen.order:
        # Translators: a standing order answers for a player on every card.
        items.insert(0, Item(reader.text("No standing order: ask me"), NO_ORDER))
    return (Select(reader.text("Set a secret standing order"), Action.ORDER, tuple(items)),)
