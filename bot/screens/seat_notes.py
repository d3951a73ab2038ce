"""The table's own events, which are set among a game's in the log: who decides for a seat."""

from typing import Literal

from bot.screens.names import SeatNames
from bot.screens.reader import Reader
from engine.games.game import Event, put


class SeatNote(Event, frozen=True):
    """A seat's time ran out, or it passed between its person and the AI."""

    seat: int
    what: Literal["timed_out", "away", "back", "resigned"]

    def line(self, reader: Reader, usual: SeatNames) -> str:
        """`usual` has the people's own names."""
        name = usual.bold[self.seat]
        match self.what:
            case "timed_out":
                return timed_out_line(reader, [name])
            case "away":
                return reader.text("💤 {name} is away, so the AI takes their seat.", name=name)
            case "back":
                return reader.text("👋 {name} is back.", name=name)
            case "resigned":
                return reader.text("🏳️ {name} resigns.", name=name)

    def names_after(self, reader: Reader, names: SeatNames, usual: SeatNames) -> SeatNames:
        """So that nobody is credited with the AI's moves."""
        if self.what == "timed_out":
            return names
        name = usual.bold[self.seat]
        mover = name if self.what == "back" else stand_in_for(reader, name)
        return names._replace(bold=put(names.bold, self.seat, mover))


def stand_in_for(reader: Reader, name: str) -> str:
    # Translators: it takes the place of a player's name in the story.
    return reader.text("AI for {name}", name=name)


def timed_out_line(reader: Reader, names: list[str]) -> str:
    return reader.text("⏱️ Time ran out for {names}, so the AI decided.", names=names)
