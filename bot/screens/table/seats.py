"""What to call the seats of a table."""

from bot.screens.markup import escape
from bot.screens.names import SeatNames, pictured_names, shown_names
from bot.screens.reader import Phrase, Reader
from bot.screens.registry import SCREENS
from engine.model.match import TableView
from engine.model.table import Table

# Translators: a note after the name of a seat that the computer plays.
_AI_NOTES = {"easy": Phrase("easy AI"), "normal": Phrase("AI"), "hard": Phrase("hard AI")}


def figures_of(table: Table) -> tuple[str, ...]:
    """By seat, and by the engine's names for them."""
    return tuple(table.game.figures[seat.figure] for seat in table.seats)


def seat_names(reader: Reader, seen: TableView) -> SeatNames:
    """Figures tell look-alikes apart, and join a name for which they stand in in pictures."""
    table, screens = seen.table, SCREENS[seen.table.game_id]
    figures = tuple(reader.text(screens.figures[figure]) for figure in figures_of(table))
    typed = [seen.people[seat.player].name if seat.player else None for seat in table.seats]
    pictured = pictured_names(typed, figures)
    as_figure = [seat for seat, figure in enumerate(figures) if pictured[seat] == figure]
    shown = shown_names(reader, typed, figures, as_figure)
    return SeatNames(
        bold=tuple(f"**{escape(name)}**" for name, _ in shown),
        plain=tuple(name for name, _ in shown),
        figures=figures,
        badges=tuple(screens.badges[seat.figure] for seat in table.seats),
        pictured=pictured,
        giving_figure=tuple(number for number, (_, is_marked) in enumerate(shown) if is_marked),
        played_by_ai=tuple(n for n, seat in enumerate(table.seats) if not seat.is_present),
    )


def introduction(reader: Reader, seen: TableView, names: SeatNames, number: int) -> str:
    """A seat's badge and name, and who plays it. Only the lobby adds the figure that it chose."""
    seat = seen.table.seats[number]
    adds_figure = seen.table.status == "lobby" and number not in names.giving_figure
    notes = [names.figures[number]] if adds_figure else []
    if seat.ai:
        notes.append(reader.text(_AI_NOTES[seat.ai]))
    elif seen.table.status == "playing" and not seat.is_present:
        # Translators: a note after a player's name.
        notes.append(reader.text("away") if seat.is_person else reader.text("resigned"))
    aside = f" ({reader.series(notes)})" if notes else ""
    return f"{names.badges[number]} {names.bold[number]}{aside}"
