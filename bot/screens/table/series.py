"""The score of a series of rematches."""

from bot.screens.markup import NO_BREAK
from bot.screens.names import SeatNames
from bot.screens.reader import Phrase, Reader
from engine.model.series import wins_by_seat
from engine.model.table import Table


def series_lines(reader: Reader, table: Table, names: SeatNames) -> list[str]:
    """One line, or none for a game that is no rematch. The leader comes first."""
    if (wins := wins_by_seat(table)) is None:
        return []
    order = sorted(range(len(wins)), key=lambda seat: -wins[seat])
    score = (f"{names.bold[seat]}{NO_BREAK}{reader.number(wins[seat])}" for seat in order)
    # Translators: a series is a game and its rematches.
    line = Phrase("🏅 Wins in this series: {score}.")
    return [reader.text(line, score=reader.series(score))]
