"""Follows every change to every table, and what Discord says has happened in their channels."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Collection
from itertools import islice

from bot.delivery.courier import Courier
from bot.delivery.display import Display
from bot.delivery.stage import Stage
from engine.model import schedule
from engine.model.match import Match
from engine.services.tables import CACHED_TABLES, NoTableError, Tables
from engine.storage import messages
from engine.tasks import Tasks

SHUTDOWN_PATIENCE = 5
CORRECTION_INTERVAL = 0.5

log = logging.getLogger(__name__)


class Publisher:
    def __init__(self, tables: Tables, courier: Courier) -> None:
        self._tables = tables
        self._courier = courier
        self._tasks = Tasks()
        self._displays: OrderedDict[str, Display] = OrderedDict()
        self._open: dict[int, str] = {}  # by channel
        self._correcting: asyncio.Task[None] | None = None
        self._closed = False
        tables.listeners.append(self._changed)
        tables.on_unnamed, tables.on_discarded = self._unnamed, self._discard

    async def open(self) -> None:
        self._open = await self._tables.database.read(messages.open_tables)

    async def close(self) -> None:
        self._closed = True
        if self._correcting:
            self._correcting.cancel()
        await self._tasks.finish(SHUTDOWN_PATIENCE)
        for display in self._displays.values():
            display.stage.stop()

    def display(self, match: Match) -> Display:
        table_id = match.table.id
        if table_id not in self._displays:
            self._make_room()
            stage = Stage(match, self._tables, self._courier, self._tasks)
            self._displays[table_id] = Display(stage)
        self._displays.move_to_end(table_id)
        return self._displays[table_id]

    def table_in(self, channel: int) -> str:
        """The open table's id, or "". It reads no database, since that may be what failed."""
        return self._open.get(channel, "")

    async def catch_up(self) -> None:
        """Finish whatever a crash or a lost connection left unpublished."""
        for table_id in await self._tables.database.read(messages.unpublished):
            if display := await self._find(table_id):
                display.stage.was_interrupted = True
                display.refresh()

    def correct_deadlines(self) -> None:
        """Redraw the timestamps that an outage has moved, a few tables a second."""
        if not self._closed:
            if self._correcting:
                self._correcting.cancel()
            self._correcting = self._tasks.start(self._correct_deadlines())

    async def message_posted(self, channel: int) -> None:
        if display := await self._find(self._open.get(channel)):
            display.board.buried()

    async def messages_deleted(self, channel: int, deleted: Collection[int]) -> None:
        if display := await self._find(self._open.get(channel)):
            await display.shown()
            if display.board.handle and display.board.handle.message in deleted:
                display.board.deleted()

    def access_changed(self, guild: int) -> None:
        for display in self._displays.values():
            if display.board.failure and display.stage.table.guild == guild:
                display.board.clicked(None)

    def _changed(self, match: Match) -> None:
        table = match.table
        if table.status != "over":
            self._open[table.channel] = table.id
        elif self._open.get(table.channel) == table.id:
            del self._open[table.channel]
        self.display(match).changed(match)

    def _unnamed(self, players: set[int]) -> None:
        for table_id, display in list(self._displays.items()):
            stage = display.stage
            if players & stage.match.people.keys():
                if stage.table.status == "over" and stage.is_settled:
                    self._discard(table_id)
                else:
                    display.forget(players)
            else:
                display.close_panels(players)  # of a lobby that they have left

    def _discard(self, table_id: str) -> None:
        if display := self._displays.pop(table_id, None):
            display.stage.stop()

    async def _find(self, table_id: str | None) -> Display | None:
        """None for a table that cannot be read too, so that it never holds up the rest."""
        try:
            if table_id and not self._closed:
                return self.display(await self._tables.get(table_id))
        except NoTableError:
            pass
        except Exception:
            log.exception("table %s cannot be read", table_id)
        return None

    async def _correct_deadlines(self) -> None:
        for number, table_id in enumerate(await self._tables.database.read(messages.timed_tables)):
            await asyncio.sleep(CORRECTION_INTERVAL if number else 0)
            display = await self._find(table_id)
            if display and (display.stage.table.notice or schedule.deadline(display.stage.table)):
                display.refresh()

    def _make_room(self) -> None:
        """Forget the longest unused display that has nothing left to do."""
        for table_id, display in islice(self._displays.items(), 20):
            is_over = display.stage.table.status == "over"
            if (is_over or len(self._displays) >= CACHED_TABLES) and display.stage.is_settled:
                self._displays.pop(table_id).close()
                return
