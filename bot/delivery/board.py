"""Keeps a table's one public message current, in sight, and in existence."""

import logging
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from bot.delivery.courier import nonce_for
from bot.delivery.faults import DeliveryError, Fault
from bot.delivery.handle import Handle
from bot.delivery.limiter import Priority
from bot.delivery.stage import BOARD, RESULT, Stage
from bot.delivery.token import Token
from bot.readers import reader_at
from bot.screens.screen import Screen
from bot.screens.table.board import board
from engine.model import clocks, ending
from engine.model.match import Match
from engine.model.refusals import RefusalError
from engine.storage.errors import StorageError
from engine.storage.messages import Posted

BURIED_UNDER = 8  # messages
MOVE_INTERVAL = 60
LAG_ALLOWED = 6
# Someone, or another bot, may delete the table each time that it comes back.
RETURNS_UNPROMPTED = 3

_TO_BE_REPLACED = 1  # as the board's serial, so that a restart finishes the move
_NEEDS_A_NEW_MESSAGE = (Fault.MESSAGE_GONE, Fault.POST_ANEW)

log = logging.getLogger(__name__)


class Board:
    def __init__(self, stage: Stage, on_shown: Callable[[], None]) -> None:
        self.lane = stage.lane("board", self._publish)
        self.failure: Fault | None = None
        self._stage = stage
        self.on_shown = on_shown
        self._handle: Handle | None = None
        self._must_move = False
        self._messages_since = 0
        self._posted_at = float("-inf")
        self._moment_shown: tuple[object, ...] = ()
        self._returns = 0
        self._behind_since: float | None = None
        self._last_drawn: Screen | None = None
        self._rejected: Screen | None = None
        self._nameless = False

    @property
    def handle(self) -> Handle | None:
        posted = self._stage.posted.get(BOARD)
        if posted and not self._handle:
            self._handle = Handle(None, posted.channel, posted.message)
        return self._handle

    def changed(self) -> None:
        stage = self._stage
        if self._behind_since is None and self._moment_shown[:1] != (stage.table.turn,):
            self._behind_since = stage.tables.clock.now()
            stage.later("lag", LAG_ALLOWED, lambda: stage.tasks.start(self._hold()))
        if self.failure is not Fault.BLOCKED:
            self.lane.request()

    def clicked(self, token: Token | None) -> None:
        """Any click at the table is a reason to try again; one on the board brings a token too."""
        if token and self.handle:
            self.handle.offer(token)
        self._returns = 0
        self._redraw_when_due()
        if self.failure:
            self.lane.request()

    def buried(self) -> None:
        self._messages_since += 1

    def move(self) -> None:
        self._must_move = True
        self.lane.request()

    def deleted(self) -> None:
        self._returns += 1
        self.move()

    def _screen(self) -> Screen:
        return self._stage.drawn((BOARD, self._nameless), self._draw)

    def _draw(self) -> Screen:
        seen = self._stage.view_for(None)
        if self._nameless:
            people = {key: replace(person, name=None) for key, person in seen.people.items()}
            seen = replace(seen, people=people)
        self._last_drawn = board(reader_at(seen), seen, self._stage.courier.has_pictures)
        return self._last_drawn

    async def _publish(self) -> None:
        stage = self._stage
        table = stage.table
        if table.bot_removed_at is not None:
            return
        moment = (table.turn, table.notice, table.revision if table.status == "lobby" else None)
        try:
            await self._show(may_move=moment != self._moment_shown and table.status != "over")
        except DeliveryError as error:
            self.failure = error.fault
            if error.fault is Fault.CHANNEL_GONE:
                await self._change(lambda match: ending.void(match, "channel_gone"))
            else:
                await self._hold()
            raise
        since, self._behind_since = self._behind_since, None
        self.failure, self._moment_shown = None, moment
        stage.cancel("lag")
        self._redraw_when_due()
        self.on_shown()
        if stage.table.held_at is not None:
            await stage.tables.act(table.id, clocks.release, since or stage.table.held_at)

    async def _show(self, may_move: bool) -> None:
        if self._rejected and self._rejected == self._screen():
            raise DeliveryError(Fault.REJECTED, "not sent again unchanged")
        try:
            await self._edit_or_post(may_move)
        except DeliveryError as error:
            if error.fault is not Fault.REJECTED:
                raise
            self._rejected = self._last_drawn
            if self._nameless:
                raise
            # AutoMod is most likely to object to somebody's name.
            log.warning("table %s: showing figures, not names: %s", self._stage.table.id, error)
            self._nameless = True
            await self._show(may_move)

    async def _edit_or_post(self, may_move: bool) -> None:
        stage = self._stage
        since_posted = stage.tables.clock.wall() - self._posted_at
        buried = self._messages_since >= BURIED_UNDER and since_posted >= MOVE_INTERVAL
        handle = self.handle
        # Its successor may be in the channel already, and only the repeated nonce can find it.
        is_half_moved = handle is not None and stage.posted[BOARD].serial == _TO_BE_REPLACED
        if self._is_history() and not is_half_moved:
            if handle:
                await self._edited(handle)
            return
        if handle and not (self._must_move or (buried and may_move)):
            if not is_half_moved and await self._edited(handle):
                return
        elif handle and self._returns > RETURNS_UNPROMPTED:
            raise DeliveryError(Fault.BLOCKED, "it keeps being deleted")
        try:
            await self._post()
        except DeliveryError as error:
            if error.fault is not Fault.BLOCKED or not handle or not await self._edited(handle):
                raise
            # A board that cannot move can still be played where it is.
            self._must_move, self._messages_since = False, 0
            stage.record(BOARD, stage.posted[BOARD]._replace(serial=0))

    def _is_history(self) -> bool:
        """An old table that is gone stays gone, or it would land under the channel's next game."""
        result = self._stage.table.result
        return bool(
            result and (result.voided or not result.placings or RESULT in self._stage.posted)
        )

    async def _edited(self, handle: Handle) -> bool:
        try:
            if handle.shown != self._screen():
                await self._stage.edit(handle, self._screen, Priority.BOARD, self.lane)
        except DeliveryError as error:
            if error.fault not in _NEEDS_A_NEW_MESSAGE:
                raise
            return False
        return True

    async def _post(self) -> None:
        stage, table = self._stage, self._stage.table
        if old := stage.posted.get(BOARD):
            stage.record(BOARD, old._replace(serial=_TO_BE_REPLACED))
            await stage.save()
        nonce = nonce_for(table.id, BOARD, old and old.message)
        handle = await stage.courier.post(
            table.channel, None, self._screen(), nonce, Priority.BOARD
        )
        self._handle, self._must_move, self._messages_since = handle, False, 0
        if old:
            self._posted_at = stage.tables.clock.wall()
            stage.record(f"old:{old.message}", old)
        stage.record(BOARD, Posted(table.channel, handle.message))
        if handle.shown is None:
            self.lane.request()

    def _redraw_when_due(self) -> None:
        stage = self._stage
        shown = self._handle.shown if self._handle else None
        if shown and shown.redraw_at is not None:
            stage.later("redraw", shown.redraw_at - stage.tables.clock.now(), self.lane.request)
        else:
            stage.cancel("redraw")

    async def _hold(self) -> None:
        stage = self._stage
        if stage.table.held_at is None and stage.table.status != "over":
            since = self._behind_since or stage.tables.clock.now()
            await self._change(lambda match: clocks.hold(match, since))

    async def _change(self, operation: Callable[[Match], None]) -> None:
        if self._stage.table.status != "over":
            with suppress(RefusalError, StorageError):
                await self._stage.tables.act(self._stage.table.id, operation)
