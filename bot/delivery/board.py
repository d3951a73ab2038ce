"""A table's one public message, kept current, in sight, and in existence."""

import logging
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from bot.delivery.lag import Lag
from bot.delivery.slot import Slot, Want
from bot.delivery.source import BOARD, RESULT, TableSource
from bot.discord_api.errors import Fault, RequestError
from bot.readers import reader_at
from bot.screens.screen import Screen
from bot.screens.table.board import board
from engine.model import ending
from engine.model.refusals import RefusalError
from engine.storage.messages import Life

BURIED_UNDER = 8  # messages
MOVE_INTERVAL = 60
# Someone, or another bot, may delete the board each time that it comes back.
RETURNS_UNPROMPTED = 3

log = logging.getLogger(__name__)


class Board(Slot):
    """The message on which a table is played. It tells `on_shown` each revision it has shown."""

    def __init__(self, source: TableSource, on_shown: Callable[[int], None]) -> None:
        super().__init__(source.group, BOARD)
        self.failure: Fault | None = None
        self.buried_under = 0
        self._source = source
        self._on_shown = on_shown
        self._lag = Lag(source)
        self._moment_shown: tuple[object, ...] = ()
        self._moved_at = float("-inf")
        self._returns = 0
        self._hides_names = False

    def changed(self) -> None:
        if self._moment_shown[:1] != (self._source.table.turn,):
            self._lag.begin()
        self.request()

    def prompt(self) -> None:
        self._returns = 0
        super().prompt()

    def move_down(self) -> None:
        if self.life is Life.LIVE:
            self.set_life(Life.MOVING)

    def deleted(self) -> None:
        self._returns += 1
        self.move_down()
        self.request()

    async def channel(self) -> int:
        return self._source.table.channel

    async def wanted(self) -> Want:
        result = self._source.table.result
        if self._returns > RETURNS_UNPROMPTED:
            raise RequestError(Fault.BLOCKED, "it keeps being deleted")
        if result:
            # An old board that is gone stays gone, or it would land under the channel's next game.
            is_old = result.voided or not result.placings or RESULT in self.group.posted
            return Want.EDIT if is_old else Want.EDIT_OR_POST
        may_move = self._source.tables.clock.wall() - self._moved_at >= MOVE_INTERVAL
        if may_move and self.buried_under >= BURIED_UNDER and self._moment() != self._moment_shown:
            self.move_down()
        return Want.EDIT_OR_POST

    def draw(self) -> Screen:
        seen = self._source.view_for(None)
        if self._hides_names:
            people = {key: replace(person, name=None) for key, person in seen.people.items()}
            seen = replace(seen, people=people)
        return self._source.offer(board(reader_at(seen), seen, self.group.sender.has_pictures))

    def gives_up_on(self, fault: Fault) -> bool:
        is_over = self._source.table.status == "over"
        return fault is Fault.CHANNEL_GONE or (is_over and fault is Fault.REJECTED)

    async def work(self) -> None:
        source, moment, revision = self._source, self._moment(), self._source.table.revision
        if source.table.bot_removed_at is not None:
            return
        try:
            await super().work()
        except RequestError as error:
            self.failure = error.fault
            await self._lag.stop_clock()
            raise
        if self.life is Life.REFUSED and source.table.status != "over":
            self.failure = Fault.CHANNEL_GONE
            with suppress(RefusalError):
                await source.tables.act(source.table.id, ending.void, "channel_gone")
        else:
            self.failure, self._moment_shown = None, moment
            self._redraw_when_due()
            self._on_shown(revision)
        await self._lag.end()

    async def show(self, want: Want) -> None:
        before, was_moving = self.ref, self.life is Life.MOVING
        try:
            await super().show(want)
        except RequestError as error:
            if error.fault is Fault.REJECTED and not self._hides_names:
                # AutoMod is most likely to object to somebody's name.
                log.warning("table %s: showing figures, not names: %s", self.group.owner, error)
                self._hides_names = True
                await self.show(want)
            elif error.fault is Fault.BLOCKED and was_moving:
                # A board that cannot move can still be played where it is.
                self.set_life(Life.LIVE)
                self.doubt()
                self.buried_under = 0
                await self.show(want)
            else:
                raise
        if before and self.ref is not before:
            self.buried_under, self._moved_at = 0, self._source.tables.clock.wall()

    def _moment(self) -> tuple[object, ...]:
        """A buried board moves only when this changes, and so never in the middle of a turn."""
        table = self._source.table
        return table.turn, table.notice, table.revision if table.status == "lobby" else None

    def _redraw_when_due(self) -> None:
        self.group.cancel("redraw")
        if self.ref and self.ref.shown and (due := self.ref.shown.redraw_at) is not None:
            self.group.later("redraw", due - self._source.tables.clock.now(), self.request)
