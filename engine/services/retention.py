"""Follows the bot in and out of servers, and deletes what is no longer needed."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from weakref import WeakValueDictionary

from engine.model import clocks
from engine.model.schedule import DAY
from engine.services.scrubber import Scrubber
from engine.services.tables import NoTableError, Tables
from engine.storage import copies, matches, privacy
from engine.storage.errors import StorageError
from engine.tasks import Tasks

SERVER_DAYS = 30
LOBBY_DAYS = 1
# For one transaction. A table brings a few hundred moves with it.
TABLES_AT_ONCE, ROWS_AT_ONCE = 2, 100

log = logging.getLogger(__name__)


class Retention:
    """Holds the tables of a server that the bot has left, and sweeps once a day."""

    def __init__(
        self,
        tables: Tables,
        scrubber: Scrubber,
        listed: Callable[[], Awaitable[Collection[int] | None]],
        is_removed_from: Callable[[int], Awaitable[bool]],
    ) -> None:
        """`listed` asks Discord for the bot's servers, and `is_removed_from` about one."""
        self._tables = tables
        self._database = tables.database
        self._wall = tables.clock.wall
        self._scrubber = scrubber
        self._listed = listed
        self._is_removed_from = is_removed_from
        self._tasks = Tasks()
        self._sweeping = asyncio.Lock()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._timer: asyncio.TimerHandle | None = None
        self._closed = False

    def sweep_daily(self) -> None:
        """Now, and from then on. Call it once the gateway has listed its servers."""
        if self._timer:
            self._timer.cancel()
        if not self._closed:
            self._timer = asyncio.get_running_loop().call_later(DAY, self.sweep_daily)
            self._tasks.start(self._sweep())

    async def removed_from(self, guild: int) -> None:
        async with self._lock(guild):
            await self._depart(guild)

    async def added_to(self, guild: int) -> None:
        """The departure goes last, so that a sweep finishes what a crash cuts short."""
        async with self._lock(guild):
            if await self._database.read(privacy.has_departed, guild):
                # One may have ended meanwhile, and has yet to show its result.
                for table_id in await self._database.report(privacy.held_tables, guild):
                    with suppress(NoTableError):
                        await self._tables.act(table_id, clocks.release_for_bot)
                await self._database.write(privacy.cancel_departure, guild)

    async def close(self) -> None:
        """A sweep can stop anywhere, since the next one finds what is left."""
        self._closed = True
        if self._timer:
            self._timer.cancel()
        await self._tasks.finish(patience=0)

    def _lock(self, guild: int) -> asyncio.Lock:
        """A return must not overtake the removal before it, or the tables would stay held."""
        return self._locks.setdefault(guild, asyncio.Lock())

    async def _sweep(self) -> None:
        async with self._sweeping:
            self._scrubber.soon()  # in case the sweep fails before it gets that far
            try:
                await self._follow_servers()
                await self._delete_leftovers()
                await self._scrubber.now()
                await asyncio.to_thread(copies.delete_old, self._database.path)
            except (StorageError, OSError) as error:
                log.error("old data cannot be deleted today: %s", error)

    async def _follow_servers(self) -> None:
        """Nothing is held or deleted until Discord has said so of that very server."""
        left_by = self._wall() - SERVER_DAYS * DAY
        # Read first, so that a list from before a removal is never taken for a return.
        departed = await self._database.report(privacy.departures)
        if (listed := await self._listed()) is None:
            return
        for guild in departed.keys() & listed:
            await self.added_to(guild)
        for guild in {*await self._database.report(privacy.guilds), *departed} - set(listed):
            async with self._lock(guild):
                if not await self._is_removed_from(guild):
                    continue
                await self._depart(guild)
            if departed.get(guild, self._wall()) <= left_by:
                await self._purge(guild, left_by)

    async def _depart(self, guild: int) -> None:
        await self._database.write(privacy.note_departure, guild, self._wall())
        for table_id in await self._database.read(matches.open_in_guild, guild):
            with suppress(NoTableError):
                if (await self._tables.get(table_id)).table.bot_removed_at is None:
                    await self._tables.act(table_id, clocks.hold_for_bot)

    async def _purge(self, guild: int, left_by: float) -> None:
        write = self._database.write
        while deleted := await write(privacy.purge_tables, guild, left_by, TABLES_AT_ONCE):
            await self._tables.discard(deleted)
        while await write(privacy.purge_the_rest, guild, left_by, ROWS_AT_ONCE):
            pass
        log.info("deleted the data of a server that the bot has left")

    async def _delete_leftovers(self) -> None:
        """It looks before it writes, so that an idle bot writes nothing."""
        report, write = self._database.report, self._database.write
        closed_by = self._wall() - LOBBY_DAYS * DAY
        while await report(privacy.has_old_lobbies, closed_by):
            deleted = await write(privacy.delete_old_lobbies, closed_by, ROWS_AT_ONCE)
            await self._tables.discard(deleted)
        players = await report(privacy.seatless_players)
        for first in range(0, len(players), ROWS_AT_ONCE):
            await write(privacy.delete_if_seatless, players[first : first + ROWS_AT_ONCE])
        for edition in await report(privacy.unused_editions):
            await write(privacy.delete_if_unused, edition)
