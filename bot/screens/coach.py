"""What a game supplies so that its lesson can be taught."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from bot.screens.reader import Blank, Phrase, Reader
from engine.games.game import Event


class Tip(NamedTuple):
    """One idea, at the moment that it matters."""

    idea: str  # its name, by which a deal is judged
    text: Phrase
    advises: str = ""  # the move that the text suggests, if it names one
    blanks: Mapping[str, Blank] = MappingProxyType({})

    def told(self, reader: Reader) -> str:
        return reader.text(self.text, context="", **self.blanks)


class Coach(NamedTuple):
    """One game's lesson in words."""

    # From the learner's view and the latest events that they saw. It holds for any way of playing.
    tips: Callable[[Any, Sequence[Event]], list[Tip]]
    beyond: Phrase  # what a real game has that the lesson left out
