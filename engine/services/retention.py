"""Follows the bot in and out of servers, and deletes what is no longer needed."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress

from aiosqlite import Connection

from engine.model import clocks
from engine.model.match import Match
from engine.model.schedule import DAY, HOUR
from engine.model.wake_up import Job, WakeUp
from engine.services.locks import Locks
from engine.services.scheduler import WALL_SLACK, Scheduler
from engine.services.scrubber import SCRUB
from engine.services.tables import NoTableError, Tables
from engine.storage import copies, invites, matches, privacy, private_tables, wake_ups
from engine.storage.database import Database
from engine.storage.errors import StorageError

SERVER_DAYS = 30
LOBBY_DAYS = 1
# For one transaction. A table brings a few hundred moves with it.
TABLES_AT_ONCE, ROWS_AT_ONCE = 2, 100

_SWEEP = Job("sweep")  # not stored, since every start sweeps
_TIDY = Job("tidy")  # not stored, since a sweep does the same
_PURGE = "purge"  # its owner is the server

log = logging.getLogger(__name__)


class Retention:
    """Holds the tables of a server that the bot has left, and in time deletes all of its data."""

    def __init__(
        self,
        database: Database,
        tables: Tables,
        scheduler: Scheduler,
        listed: Callable[[], Awaitable[Collection[int] | None]],
        is_removed_from: Callable[[int], Awaitable[bool]],
    ) -> None:
        """`listed` asks Discord for the bot's servers, and `is_removed_from` about one."""
        self._database = database
        self._tables = tables
        self._wall = tables.clock.wall
        self._scheduler = scheduler
        self._listed = listed
        self._is_removed_from = is_removed_from
        self.on_purged: Callable[[], Awaitable[None]] = lambda: asyncio.sleep(0)
        # A return must not overtake the removal before it, or the tables would stay held.
        self._locks = Locks()
        scheduler.handlers |= {_SWEEP.name: self._sweep, _PURGE: self._purge}
        scheduler.handlers[_TIDY.name] = self._delete_idle_private_tables
        tables.listeners.append(self._changed)

    def sweep_daily(self) -> None:
        """Now, and from then on. Call it once the gateway has listed its servers."""
        self._scheduler.wake(_SWEEP)

    async def removed_from(self, guild: int) -> None:
        async with self._locks.of(guild):
            await self._depart(guild)

    async def added_to(self, guild: int) -> None:
        """The departure goes last, so that a sweep finishes what a crash cuts short."""
        async with self._locks.of(guild):
            if await self._database.read(privacy.has_departed, guild):
                # One may have ended meanwhile, and has yet to show its result.
                for table_id in await self._database.report(privacy.held_tables, guild):
                    with suppress(NoTableError):
                        await self._tables.act(table_id, clocks.release_for_bot)
                await self._database.write(_cancel_departure, guild)

    def _changed(self, match: Match) -> None:
        table = match.table
        if table.result and table.result.ending == "expired" and not table.policy.is_public:
            self._scheduler.wake(_TIDY)

    async def _delete_idle_private_tables(self, _: str = "") -> None:
        while await self._database.report(private_tables.has_idle):
            deleted = await self._database.write(private_tables.delete_idle, TABLES_AT_ONCE)
            await self._tables.discard(deleted)

    async def _sweep(self, _: str) -> None:
        """It can stop anywhere, since the next one finds what is left."""
        self._scheduler.wake_in(DAY, _SWEEP)
        try:
            await self._follow_servers()
            await self._delete_leftovers()
            await asyncio.to_thread(copies.delete_old, self._database.path)
        except (StorageError, OSError) as error:
            log.error("old data cannot be deleted today: %s", error)
        finally:
            self._scheduler.wake(SCRUB)

    async def _follow_servers(self) -> None:
        """Nothing is held until Discord has said so of that very server."""
        # Read first, so that a list from before a removal is never taken for a return.
        departed = await self._database.report(privacy.departures)
        if (listed := await self._listed()) is None:
            return
        for guild in departed.keys() & listed:
            await self.added_to(guild)
        for guild in {*await self._database.report(privacy.guilds), *departed} - set(listed):
            async with self._locks.of(guild):
                if await self._is_removed_from(guild):
                    await self._depart(guild)

    async def _depart(self, guild: int) -> None:
        purge = await self._database.write(_note_departure, guild, self._wall())
        for table_id in await self._database.read(matches.open_in_guild, guild):
            with suppress(NoTableError):
                if (await self._tables.get(table_id)).table.bot_removed_at is None:
                    await self._tables.act(table_id, clocks.hold_for_bot)
        if purge:
            self._scheduler.expect(purge)

    async def _purge(self, owner: str) -> None:
        """Discord is asked once more. If it cannot say, the next sweep sets the wake-up again."""
        guild, write = int(owner), self._database.write
        if await self._is_removed_from(guild):
            left_by = self._wall() + WALL_SLACK - SERVER_DAYS * DAY
            while deleted := await write(privacy.purge_tables, guild, left_by, TABLES_AT_ONCE):
                await self._tables.discard(deleted)
            while await write(privacy.purge_the_rest, guild, left_by, ROWS_AT_ONCE):
                pass
            await self.on_purged()
            log.info("deleted the data of a server that the bot has left")
        await write(wake_ups.clear, Job(_PURGE, owner))
        self._scheduler.wake(SCRUB)

    async def _delete_leftovers(self) -> None:
        """It looks before it writes, so that an idle bot writes nothing."""
        report, write = self._database.report, self._database.write
        closed_by = self._wall() - LOBBY_DAYS * DAY
        while await report(privacy.has_old_lobbies, closed_by):
            deleted = await write(privacy.delete_old_lobbies, closed_by, ROWS_AT_ONCE)
            await self._tables.discard(deleted)
        await self._delete_idle_private_tables()
        for table_id in await report(private_tables.of_the_forgotten):
            await write(private_tables.delete, [table_id])
            await self._tables.discard([table_id])
        sent_by = self._wall() - HOUR  # until then they count towards the limits
        while await report(invites.has_spent, sent_by):
            await write(invites.delete_spent, sent_by, ROWS_AT_ONCE)
        players = await report(privacy.seatless_players)
        for first in range(0, len(players), ROWS_AT_ONCE):
            await write(privacy.delete_if_seatless, players[first : first + ROWS_AT_ONCE])
        for edition in await report(privacy.unused_editions):
            await write(privacy.delete_if_unused, edition)


async def _note_departure(db: Connection, guild: int, now: float) -> WakeUp | None:
    """Returns the wake-up for the purge, unless it was stored already."""
    since = await privacy.note_departure(db, guild, now)
    purge = WakeUp(Job(_PURGE, str(guild)), since + SERVER_DAYS * DAY, "wall")
    return purge if await wake_ups.add(db, purge) else None


async def _cancel_departure(db: Connection, guild: int) -> None:
    await privacy.cancel_departure(db, guild)
    await wake_ups.clear(db, Job(_PURGE, str(guild)))
