"""What a kind of private table adds to its message."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from bot.screens.private.board import PrivateView, private_board
from bot.screens.reader import Reader
from bot.screens.screen import Action, Button, Screen
from bot.screens.table.buttons import review
from bot.screens.table.result import result


class KindScreens:
    """A plain private table. A kind overrides what it needs, and joins `registry.py`."""

    def above(self, reader: Reader, shown: PrivateView) -> Sequence[str]:
        """The lines over the table."""
        return ()

    def buttons(self, reader: Reader, shown: PrivateView) -> Sequence[Button]:
        """They come first in the row under the moves."""
        return ()

    def playing(self, reader: Reader, shown: PrivateView) -> Screen:
        above = partial(self.above, shown=shown)
        return private_board(reader, shown, above, self.buttons(reader, shown))

    def ending(self, reader: Reader, shown: PrivateView) -> Screen:
        """What the message becomes when the table is over, played out or not."""
        story = Button(reader.text("Story"), Action.STORY)
        screen = result(reader, shown.public, shown.events)
        return replace(screen, audience=shown.seen.viewer, rows=((review(reader), story),))
