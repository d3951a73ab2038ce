"""Follows every change to every table, and what Discord says has happened in their channels."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import AsyncIterator, Collection, Iterable
from itertools import islice
from typing import NamedTuple

from bot.delivery.group import MessageGroup
from bot.delivery.messages import Messages
from bot.delivery.private import Facts, PrivateMessages
from bot.delivery.source import TableSource
from bot.delivery.table_messages import TableMessages
from bot.discord_api.errors import Fault
from bot.discord_api.replies import Reply
from bot.discord_api.sender import Sender
from engine.model import schedule
from engine.model.match import Match
from engine.model.policy import Kind
from engine.services.tables import CACHED_TABLES, NoTableError, Tables
from engine.storage import messages
from engine.tasks import Tasks

SHUTDOWN_PATIENCE = 5
CORRECTION_INTERVAL = 0.5

log = logging.getLogger(__name__)


class Shown(NamedTuple):
    """Where a board is, and what keeps it from being current, if anything does."""

    url: str
    failure: Fault | None


class Publisher:
    """The one way into delivery. It takes a table's id, so that it never draws an old revision."""

    def __init__(self, tables: Tables, sender: Sender) -> None:
        # What a kind of private table looks up for its screens, before each is drawn.
        self.facts: dict[Kind | None, Facts] = {}
        self._tables = tables
        self._sender = sender
        self._tasks = Tasks()
        self._cache: OrderedDict[str, Messages] = OrderedDict()
        self._open: dict[int, str] = {}  # by channel
        self._correcting: asyncio.Task[None] | None = None
        self._is_closed = False
        tables.listeners.append(self._changed)
        tables.on_unnamed, tables.on_discarded = self._unnamed, self._discard

    async def open(self) -> None:
        self._open = await self._tables.database.read(messages.open_tables)

    async def close(self) -> None:
        self._is_closed = True
        if self._correcting:
            self._correcting.cancel()
        await self._tasks.finish(SHUTDOWN_PATIENCE)
        for found in self._cache.values():
            found.group.stop()

    def table_in(self, channel: int) -> str:
        """The open table's id, or "". It reads no database, since that may be what failed."""
        return self._open.get(channel, "")

    async def clicked(self, table_id: str, reply: Reply) -> None:
        """Take the token of a click or a command. Call it before making the change."""
        (await self._get(table_id)).clicked(reply)

    async def mend(self, table_id: str, reply: Reply) -> None:
        """After a click on a button that is out of date."""
        async for found in self._each([table_id]):
            found.mend(reply)

    async def open_panel(self, table_id: str, reply: Reply) -> None:
        await (await self._get(table_id)).open_panel(reply)

    async def show(self, table_id: str, at_the_bottom: bool = False) -> Shown:
        """Wait for the board's request, if one is on its way."""
        found = await self._get(table_id)
        assert isinstance(found, TableMessages)
        if at_the_bottom:
            found.board.move_down()
            found.refresh()
        await found.board.wait()
        return Shown(found.source.url, found.board.failure)

    async def life_of_call(self, table_id: str, slot: str) -> messages.Life | None:
        """Wait for a lobby's invitation or appeal. None if it has yet to be posted."""
        found = await self._get(table_id)
        assert isinstance(found, TableMessages)
        await found.board.wait()
        return await found.calls.life_of(slot)

    async def show_private(self, table_id: str, reply: Reply, in_place: bool = False) -> None:
        """Answer with a private table, and keep that message current from now on."""
        found = await self._get(table_id)
        assert isinstance(found, PrivateMessages)
        await found.show(reply, in_place)

    async def catch_up(self) -> None:
        """Finish whatever a crash or a lost connection left unpublished."""
        async for found in self._each(await self._tables.database.read(messages.unpublished)):
            found.group.prompt()
            found.recheck()

    async def access_changed(self, guild: int) -> None:
        """A permission, a role or a channel has changed, which may let a request through."""
        unpublished = await self._tables.database.read(messages.unpublished_in, guild)
        async for found in self._each(unpublished):
            found.group.prompt()
            if found.group.revision is None:
                found.refresh()

    def correct_deadlines(self) -> None:
        """Redraw the timestamps that an outage has moved, a few tables a second."""
        if not self._is_closed:
            if self._correcting:
                self._correcting.cancel()
            self._correcting = self._tasks.start(self._correct_deadlines())

    async def message_posted(self, channel: int) -> None:
        if found := await self._in_channel(channel):
            found.board.buried_under += 1

    async def messages_deleted(self, channel: int, deleted: Collection[int]) -> None:
        if found := await self._in_channel(channel):
            await found.deleted(deleted)

    async def _in_channel(self, channel: int) -> TableMessages | None:
        found = [it async for it in self._each([self.table_in(channel)])]
        return next((it for it in found if isinstance(it, TableMessages)), None)

    def _changed(self, match: Match) -> None:
        table = match.table
        if table.status != "over" and table.policy.is_public:
            self._open[table.channel] = table.id
        elif self._open.get(table.channel) == table.id:
            del self._open[table.channel]
        self._cached(match).changed(match)

    def _unnamed(self, players: set[int]) -> None:
        for table_id, found in list(self._cache.items()):
            if found.source.table.status == "over" and found.group.is_idle:
                self._discard(table_id)
            else:
                found.forget(players)

    def _discard(self, table_id: str) -> None:
        if found := self._cache.pop(table_id, None):
            found.group.stop()

    async def _get(self, table_id: str) -> Messages:
        found = self._cache.get(table_id) or self._cached(await self._tables.get(table_id))
        self._cache.move_to_end(table_id)
        await found.group.load()
        return found

    async def _each(self, table_ids: Iterable[str]) -> AsyncIterator[Messages]:
        """Leaves out a table that cannot be read, so that it never holds up the rest."""
        for table_id in filter(None, table_ids):
            try:
                if not self._is_closed:
                    yield await self._get(table_id)
            except NoTableError:
                pass
            except Exception:
                log.exception("table %s cannot be read", table_id)

    def _cached(self, match: Match) -> Messages:
        table_id = match.table.id
        if table_id not in self._cache:
            self._make_room()
            group = MessageGroup(table_id, self._tables.database, self._sender, self._tasks)
            source, table = TableSource(match, self._tables, group), match.table
            self._cache[table_id] = (
                TableMessages(source)
                if table.policy.is_public
                else PrivateMessages(source, self.facts.get(table.kind))
            )
        self._cache.move_to_end(table_id)
        return self._cache[table_id]

    def _make_room(self) -> None:
        """Drop the longest unused table that has nothing left to do."""
        for table_id, found in islice(self._cache.items(), 20):
            is_spare = found.source.table.status == "over" or len(self._cache) >= CACHED_TABLES
            if is_spare and found.group.is_idle:
                del self._cache[table_id]
                return

    async def _correct_deadlines(self) -> None:
        async for found in self._each(await self._tables.database.read(messages.timed_tables)):
            if found.source.table.notice or schedule.deadline(found.source.table):
                found.refresh()
            await asyncio.sleep(CORRECTION_INTERVAL)
