"""A table's other public messages: its pings, its result, and the old ones to sweep away."""

from collections.abc import Callable

from bot.delivery.courier import nonce_for
from bot.delivery.faults import DeliveryError
from bot.delivery.handle import Handle
from bot.delivery.limiter import Priority
from bot.delivery.stage import RESULT, Stage
from bot.readers import reader_at
from bot.screens.screen import Screen
from bot.screens.table.log import events_of
from bot.screens.table.notice import notice
from bot.screens.table.result import result
from engine.storage import matches
from engine.storage.messages import Posted

NOTICE = "notice"
_SHOWS_VOID = 1  # as the result's serial


class Notices:
    def __init__(self, stage: Stage, board: Callable[[], Handle | None]) -> None:
        self._stage = stage
        self._board = board
        self._pings: dict[int, Handle] = {}  # by message, until it is deleted
        self._tried_by_token = 0  # a serial
        self._lane = stage.lane("notices", self._publish)
        self._given_up: set[tuple[str, int]] = set()

    def request(self) -> None:
        stage = self._stage
        if stage.table.notice or stage.table.result or NOTICE in stage.posted or self._old_slots():
            self._lane.request()

    def _old_slots(self) -> list[str]:
        return [slot for slot in self._stage.posted if slot.startswith("old:")]

    async def _publish(self) -> None:
        stage = self._stage
        seen = stage.view_for(None)
        wanted, posted = seen.table.notice, stage.posted.get(NOTICE)
        screen = notice(reader_at(seen), seen, stage.url)
        if posted and (wanted is None or (screen and posted.serial != wanted.number)):
            stage.record(f"old:{posted.message}", posted)
            stage.record(NOTICE, None)
        if wanted and screen:
            await self._ping_by_token(wanted.number, screen)
            await self._post_once(NOTICE, wanted.number, screen, Priority.PING)
            await self._correct(screen)
        if seen.table.result and seen.table.result.voided:
            await self._show_void(result(reader_at(seen), seen))
        elif seen.table.result and seen.view is not None and RESULT not in stage.posted:
            history = await stage.tables.database.report(matches.history, seen.table)
            screen = result(reader_at(seen), seen, events_of(history, seen.table))
            await self._post_once(RESULT, 0, screen, Priority.BOARD)
        for slot in self._old_slots():
            channel, message, _ = stage.posted[slot]
            try:
                await stage.courier.delete(channel, message, self._pings.pop(message, None))
            except DeliveryError as error:
                if error.is_passing:
                    raise
            stage.record(slot, None)

    async def _correct(self, screen: Screen) -> None:
        """An outage moves a notice's timestamp, and a new board its link. An edit pings nobody."""
        if not (posted := self._stage.posted.get(NOTICE)):
            return
        handle = self._pings.setdefault(posted.message, Handle(None, *posted[:2]))
        if handle.shown != screen:
            try:
                await self._stage.courier.edit(handle, lambda: screen, Priority.PING)
            except DeliveryError as error:
                if error.is_passing:
                    raise
            handle.shown = screen  # an edit that is refused for good is not repeated

    async def _show_void(self, screen: Screen) -> None:
        posted = self._stage.posted.get(RESULT)
        if posted is None or posted.serial == _SHOWS_VOID:
            return
        try:
            await self._stage.courier.edit(
                Handle(None, *posted[:2]), lambda: screen, Priority.BOARD
            )
        except DeliveryError as error:
            if error.is_passing:
                raise
        self._stage.record(RESULT, posted._replace(serial=_SHOWS_VOID))

    async def _ping_by_token(self, serial: int, screen: Screen) -> None:
        """Only while the global limit is under pressure: a lost reply can double such a ping."""
        stage, board = self._stage, self._board()
        if NOTICE in stage.posted or serial == self._tried_by_token:
            return
        self._tried_by_token = serial
        if not (board and stage.courier.limiter.is_busy):
            return
        if handle := await stage.courier.post_beside(board, screen):
            self._pings[handle.message] = handle
            stage.record(NOTICE, Posted(stage.table.channel, handle.message, serial))

    async def _post_once(self, slot: str, serial: int, screen: Screen, priority: Priority) -> None:
        stage, table = self._stage, self._stage.table
        if slot in stage.posted or (slot, serial) in self._given_up:
            return
        try:
            nonce = nonce_for(table.id, slot, serial)
            handle = await stage.courier.post(table.channel, None, screen, nonce, priority)
        except DeliveryError as error:
            if not error.is_passing:
                self._given_up = {(slot, serial)}
                self._lane.request()  # the sweeping is still to do
            raise
        stage.record(slot, Posted(table.channel, handle.message, serial))
        if slot == NOTICE:
            self._pings[handle.message] = handle
