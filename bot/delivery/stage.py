"""What one table's messages share: its newest revision, and the record of what is posted."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Iterable
from functools import partial

from bot.delivery.courier import Courier, Redraw
from bot.delivery.faults import DeliveryError, Fault
from bot.delivery.handle import Handle
from bot.delivery.lane import Lane
from bot.delivery.limiter import Priority
from bot.screens.screen import Screen
from bot.screens.table.recap import EARLY
from engine.model.match import Match, TableView
from engine.model.table import Table
from engine.services.tables import Tables
from engine.storage import messages
from engine.storage.messages import Posted
from engine.tasks import Tasks

BOARD, RESULT = "board", "result"
# A request that got no answer may land after a newer one, so the newest is sent once more.
SECOND_LOOK = 30


def link_to(table: Table, board: Posted | None = None) -> str:
    url = f"https://discord.com/channels/{table.guild}/{table.channel}"
    return f"{url}/{board.message}" if board else url


class Stage:
    def __init__(self, match: Match, tables: Tables, courier: Courier, tasks: Tasks) -> None:
        self.match = match
        self.tables = tables
        self.courier = courier
        self.tasks = tasks
        self.posted: dict[str, Posted] = {}
        self.was_interrupted = False  # so an edit may have landed that `posted` knows nothing of
        self.lanes: list[Lane] = []
        self.on_rest: Callable[[], None] = lambda: None
        self._unsaved: dict[str, Posted | None] = {}
        self._timers: dict[Hashable, asyncio.TimerHandle] = {}
        self._doubted: set[int] = set()
        self._drawn: dict[Hashable, Screen] = {}
        self._drawn_for: object = None
        self._loading = asyncio.Lock()
        self._is_loaded = False

    @property
    def table(self) -> Table:
        return self.match.table

    @property
    def url(self) -> str:
        return link_to(self.table, self.posted.get(BOARD))

    @property
    def is_settled(self) -> bool:
        """Nothing is left to do that a restart would lose."""
        pending = self._unsaved or self._doubted or any(key != "lag" for key in self._timers)
        return not pending and not any(lane.is_behind for lane in self.lanes)

    def view_for(self, user: int | None) -> TableView:
        return self.tables.view_for(self.match, user)

    def drawn(self, key: Hashable, draw: Redraw) -> Screen:
        """A screen is asked for several times on its way out, but drawn once for each change."""
        clock = self.tables.clock
        shared = (self.match, self.posted.get(BOARD), round(clock.downtime))
        if shared != self._drawn_for:
            self._drawn_for, self._drawn = shared, {}
        screen = self._drawn.get(key)
        if screen is None or (screen.redraw_at and screen.redraw_at - EARLY <= clock.now()):
            screen = self._drawn[key] = draw()
        return screen

    def lane(self, name: str, work: Callable[[], Awaitable[None]]) -> Lane:
        async def prepared() -> None:
            await self.load()
            try:
                await work()
            finally:
                await self.save()

        lane = Lane(f"table {self.table.id}: {name}", prepared, self.tasks, lambda: self.on_rest())
        self.lanes.append(lane)
        return lane

    async def load(self) -> None:
        if not self._is_loaded:
            async with self._loading:
                if not self._is_loaded:
                    self.posted = await self.tables.database.read(messages.of_table, self.table.id)
                    self._is_loaded = True

    def record(self, slot: str, posted: Posted | None) -> None:
        """It is saved when the lane's work ends, or by `save`."""
        self._unsaved[slot] = posted
        if posted:
            self.posted[slot] = posted
        else:
            self.posted.pop(slot, None)

    def note(self, slot: str, posted: Posted) -> None:
        """Like `record`, for a detail that is not worth a sync of its own."""
        self.posted[slot] = posted
        change = partial(messages.amend, table_id=self.table.id, slot=slot, posted=posted)
        self.tables.database.write_with_next((self.table.id, slot), change)

    def forget(self, slot: str, message_ids: Iterable[int]) -> None:
        """Let go of a slot that the database has erased, and of messages never to edit again."""
        self.posted.pop(slot, None)
        self._unsaved.pop(slot, None)
        for message in message_ids:
            self._doubted.discard(message)
            self.cancel(message)

    async def save(self) -> None:
        if slots := dict(self._unsaved):
            await self.tables.database.write(messages.change, self.table.id, slots)
            self._unsaved = {k: v for k, v in self._unsaved.items() if slots.get(k, False) != v}

    async def edit(self, handle: Handle, redraw: Redraw, priority: Priority, lane: Lane) -> None:
        try:
            await self.courier.edit(handle, redraw, priority)
        except DeliveryError as error:
            if error.fault is Fault.NO_ANSWER:
                self._doubted.add(handle.message)
            elif not error.is_passing:
                self._doubted.discard(handle.message)
            raise
        if handle.message in self._doubted:
            self._doubted.remove(handle.message)
            self.later(handle.message, SECOND_LOOK, partial(_show_again, handle, lane))

    def later(self, key: Hashable, delay: float, callback: Callable[[], object]) -> None:
        def ring() -> None:
            del self._timers[key]
            callback()

        self.cancel(key)
        self._timers[key] = asyncio.get_running_loop().call_later(delay, ring)

    def is_waiting_for(self, key: Hashable) -> bool:
        return key in self._timers

    def cancel(self, key: Hashable) -> None:
        if timer := self._timers.pop(key, None):
            timer.cancel()

    def stop(self) -> None:
        for timer in self._timers.values():
            timer.cancel()
        for lane in self.lanes:
            lane.stop()


def _show_again(handle: Handle, lane: Lane) -> None:
    handle.doubt()
    lane.request()
