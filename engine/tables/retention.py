"""Deletes what is no longer needed: servers that the bot has left, and lobbies that never began."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress

from engine.storage import matches, privacy
from engine.storage.errors import StorageError
from engine.tables import ending
from engine.tables.schedule import DAY
from engine.tables.service import NoTableError, Tables
from engine.tasks import Tasks

SERVER_DAYS = 30
LOBBY_DAYS = 1
# For one transaction. A table brings a few hundred moves with it.
TABLES_AT_ONCE, ROWS_AT_ONCE = 2, 100

log = logging.getLogger(__name__)


class Retention:
    def __init__(
        self,
        tables: Tables,
        listed: Callable[[], Collection[int]],
        is_removed_from: Callable[[int], Awaitable[bool]],
    ) -> None:
        """`listed` gives the gateway's servers, and `is_removed_from` asks Discord about one."""
        self._tables = tables
        self._database = tables.database
        self._wall = tables.clock.wall
        self._listed = listed
        self._is_removed_from = is_removed_from
        self._tasks = Tasks()
        self._sweeping = asyncio.Lock()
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
        await self._database.write(privacy.note_departure, guild, self._wall())
        await self._close_tables(guild)

    async def added_to(self, guild: int) -> None:
        await self._database.write(privacy.cancel_departure, guild)

    async def close(self) -> None:
        """A sweep can stop anywhere, since the next one finds what is left."""
        self._closed = True
        if self._timer:
            self._timer.cancel()
        await self._tasks.finish(patience=0)

    async def _sweep(self) -> None:
        async with self._sweeping:
            try:
                await self._follow_up_departures()
                await self._find_missed_departures()
                await self._delete_leftovers()
                await self._database.report(privacy.empty_the_log)
            except StorageError as error:
                log.error("old data cannot be deleted today: %s", error)

    async def _follow_up_departures(self) -> None:
        left_by = self._wall() - SERVER_DAYS * DAY
        for guild, since in (await self._database.report(privacy.departures)).items():
            if guild in self._listed():
                await self.added_to(guild)
            elif since <= left_by and await self._is_gone(guild):
                await self._purge(guild, left_by)

    async def _find_missed_departures(self) -> None:
        """An empty list is more likely a fault, or another bot's token, than the truth."""
        if not (listed := set(self._listed())):
            return
        departed = await self._database.report(privacy.departures)
        for guild in set(await self._database.report(privacy.guilds)) - listed:
            if guild not in departed:
                if await self._is_gone(guild):
                    await self.removed_from(guild)
            # A crash may have come between noting the departure and closing its tables.
            elif await self._open_tables(guild) and await self._is_gone(guild):
                await self._close_tables(guild)

    async def _is_gone(self, guild: int) -> bool:
        """The gateway's list may be partial, so its word alone is never enough."""
        return await self._is_removed_from(guild) and guild not in self._listed()

    async def _open_tables(self, guild: int) -> list[str]:
        return await self._database.read(matches.open_in_guild, guild)

    async def _close_tables(self, guild: int) -> None:
        for table_id in await self._open_tables(guild):
            with suppress(NoTableError):
                await self._tables.act(table_id, ending.void, "channel_gone")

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
