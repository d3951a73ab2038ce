"""The decision at hand in one sentence. It outlasts the turn, so it names no token or hole."""

from bot.screens.reader import Phrase, Reader
from engine.games.hobbiton.view import Phase, View

_TASKS = {
    Phase.FOLD: Phrase("Fold the board into a new shape."),
    Phase.MOVE: Phrase("Pick a hole to search."),
    Phase.GREED: Phrase("Keep what you have found, or risk it for more."),
    Phase.MATCH: Phrase("Lift one more hole, to make a pair."),
    Phase.SUMMON: Phrase("Lift a hole, to summon a Dwarf."),
    Phase.PEEK: Phrase("Pick a hole to peek at."),
    Phase.STEAL: Phrase("Choose whom Bilbo steals a Dwarf from."),
    Phase.ACCUSE: Phrase("Choose who must put a Dwarf back."),
    Phase.HIDE: Phrase("Pick a hole to hide a Dwarf in."),
}


def task(reader: Reader, view: View) -> str:
    return reader.text(_TASKS[view.phase])
