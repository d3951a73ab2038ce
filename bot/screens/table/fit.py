"""Keeping a message within Discord's limit, whatever the names and the edition."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.screens.markup import length, shorten
from bot.screens.reader import Reader
from bot.screens.screen import CONTENT_LIMIT


class Text(NamedTuple):
    """A message's lines. The story is the first to go."""

    above: Sequence[str]
    story: Sequence[str] = ()
    below: Sequence[str] = ()

    def joined(self) -> str:
        gap = [""] if self.story and self.below else []  # so that the question stands out
        return "\n".join([*self.above, *self.story, *gap, *self.below])


def fitted(reader: Reader, write: Callable[[Reader], Text]) -> str:
    """Gives up long names and flavour, then the oldest story, then the longest line's end."""
    for plainer in _plainer(reader):
        text = write(plainer)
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


def _plainer(reader: Reader) -> Iterator[Reader]:
    """The reader, and then ones for whom the same takes less and less room."""
    yield reader
    if reader.name_style == "full":
        yield (reader := replace(reader, name_style="short"))
    yield (reader := replace(reader, is_terse=True))
    yield replace(reader, name_style="figures")
