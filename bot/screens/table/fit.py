"""Keeping a message within Discord's limit, whatever the names and the edition."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.screens.game import Cast
from bot.screens.table.cast import plainer_casts
from bot.screens.words import length, shorten
from engine.model.match import TableView

CONTENT_LIMIT = 2000


class Text(NamedTuple):
    above: Sequence[str]
    story: Sequence[str] = ()
    below: Sequence[str] = ()

    def joined(self) -> str:
        gap = [""] if self.story and self.below else []  # so that the question stands out
        return "\n".join([*self.above, *self.story, *gap, *self.below])


def fitted(seen: TableView, write: Callable[[Cast], Text]) -> str:
    """Gives up long names and flavour, then the oldest story, then the longest line's end."""
    for cast in plainer_casts(seen):
        text = write(cast)
        if length(whole := text.joined()) <= CONTENT_LIMIT:
            return whole
    while text.story and length(text.joined()) > CONTENT_LIMIT:
        text = text._replace(story=text.story[1:])
    lines = text.joined().split("\n")
    while (excess := length("\n".join(lines)) - CONTENT_LIMIT) > 0:
        longest = max(lines, key=length)
        room = max(length(longest) - excess, length(longest) // 2)
        lines[lines.index(longest)] = shorten(longest, room)
    return "\n".join(lines)
