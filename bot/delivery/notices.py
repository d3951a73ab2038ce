"""A table's other public messages: its pings, its result, and the old ones to sweep away."""

from bot.delivery.courier import nonce_for
from bot.delivery.faults import DeliveryError
from bot.delivery.handle import Handle
from bot.delivery.limiter import Priority
from bot.delivery.stage import Stage
from bot.screens.screen import Screen
from bot.screens.table.log import events_of
from bot.screens.table.notice import notice
from bot.screens.table.result import result
from engine.storage import matches
from engine.storage.messages import Posted

NOTICE, RESULT = "notice", "result"


class Notices:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._lane = stage.lane("notices", self._publish)
        self._given_up: set[tuple[str, int]] = set()
        self._notice_shown: Screen | None = None

    def request(self) -> None:
        stage = self._stage
        if stage.table.notice or stage.table.result or NOTICE in stage.posted or self._old_slots():
            self._lane.request()

    def _old_slots(self) -> list[str]:
        return [slot for slot in self._stage.posted if slot.startswith("old:")]

    async def _publish(self) -> None:
        stage = self._stage
        sight = stage.sight(None)
        wanted, posted = sight.table.notice, stage.posted.get(NOTICE)
        screen = notice(sight, stage.url)
        if posted and (wanted is None or (screen and posted.serial != wanted.serial)):
            stage.record(f"old:{posted.message}", posted)
            stage.record(NOTICE, None)
            self._notice_shown = None
        if wanted and screen:
            await self._post_once(NOTICE, wanted.serial, screen, Priority.PING)
            await self._correct(screen)
        if sight.table.result and sight.view is not None and RESULT not in stage.posted:
            history = await stage.tables.database.report(matches.history, sight.table)
            await self._post_once(RESULT, 0, result(sight, events_of(history)), Priority.BOARD)
        for slot in self._old_slots():
            try:
                await stage.courier.delete(*stage.posted[slot][:2])
            except DeliveryError as error:
                if error.is_passing:
                    raise
            stage.record(slot, None)

    async def _correct(self, screen: Screen) -> None:
        """An outage moves a notice's timestamp, and a new board its link. An edit pings nobody."""
        posted = self._stage.posted.get(NOTICE)
        if posted and self._notice_shown != screen:
            handle = Handle(None, posted.channel, posted.message)
            try:
                await self._stage.courier.edit(handle, lambda: screen, Priority.PING)
            except DeliveryError as error:
                if error.is_passing:
                    raise
            self._notice_shown = screen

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
        self._notice_shown = screen if slot == NOTICE else None
