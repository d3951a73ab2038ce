"""The daily game: one deal for a server's day, one try at it for each person, and its close."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from aiosqlite import Connection

from engine.games.edition import built_in
from engine.games.par import Deal
from engine.games.registry import DAILY_GAME
from engine.model import daily, ending
from engine.model.beginning import Plan
from engine.model.daily import seed_for
from engine.model.match import Match
from engine.model.table import Visitor, new_tag
from engine.model.wake_up import Job, WakeUp
from engine.services.locks import Locks
from engine.services.private_tables import PrivateTables
from engine.services.scheduler import Scheduler
from engine.services.scrubber import SCRUB
from engine.services.streaks import Streaks
from engine.services.tables import NoTableError, Tables
from engine.storage import wake_ups
from engine.storage.channels import Channel
from engine.storage.daily import deals, tries
from engine.storage.daily.tries import DayResult

_CLOSE = "close_day"  # its owner is the server and the day


class DailyFacts(NamedTuple):
    """What a daily table's screens need from storage."""

    day_result: DayResult | None = None  # once it is over
    follows_a_lapse: bool = False  # until its first move


class Daily:
    """Begins and brings back people's tries, and lets the unfinished ones lapse."""

    def __init__(
        self,
        tables: Tables,
        private_tables: PrivateTables,
        streaks: Streaks,
        scheduler: Scheduler,
        find_par: Callable[[Deal], Awaitable[int]],
    ) -> None:
        self._database = tables.database
        self._tables = tables
        self._private_tables = private_tables
        self._streaks = streaks
        self._scheduler = scheduler
        self._find_par = find_par
        self._locks = Locks()
        scheduler.handlers[_CLOSE] = self._close

    @property
    def today(self) -> int:
        return daily.day_of(self._tables.clock.wall())

    async def enter(self, channel: Channel, visitor: Visitor, gives_up: int | None) -> Match | None:
        """The visitor's table of today, finished or not. None if it has been erased.

        Yesterday's comes first while it can still be finished, unless they give that day up.
        """
        guild, user, read = channel.guild, visitor.user, self._database.read
        async with self._locks.of(("user", user)):
            day = self.today
            last = await read(tries.latest, guild, user, day)
            if last and last.ending is None and last.day < day:
                if self._tables.clock.wall() >= daily.closes_at(last.day):
                    await self._lapse(last.table_id)  # just after a start, the timer may be behind
                elif gives_up != last.day:
                    day = last.day
            if last and last.day == day:
                with suppress(NoTableError):
                    return await self._tables.get(last.table_id)
                return None
            if await read(deals.is_spent, guild, day, user):
                return None
            edition, seed = await self._deal(guild, day)
            plan = Plan(new_tag(), DAILY_GAME, seed, kind="daily", edition=edition, day=day)
            return await self._private_tables.open(plan, channel, visitor, keeps=lambda _: False)

    async def facts(self, match: Match) -> DailyFacts:
        table = match.table
        user = match.people[table.host].user or 0
        assert table.day is not None
        if table.status == "over":
            return DailyFacts(await self.day_result(table.guild, user, table.day))
        if table.moves:
            return DailyFacts()
        last = await self._database.read(tries.latest, table.guild, user, table.day - 1)
        return DailyFacts(follows_a_lapse=bool(last and last.has_lapsed))

    async def day_result(self, guild: int, user: int, day: int) -> DayResult | None:
        """None unless the user had a try on that day."""
        today = await self._streaks.today()
        return await self._database.report(tries.day_result, guild, user, day, today)

    async def set_shared(self, guild: int, user: int, day: int, is_shared: bool) -> bool:
        """Says whether that changed anything, so that of two presses only one posts."""
        return await self._database.write(tries.set_shared, guild, user, day, is_shared)

    async def _deal(self, guild: int, day: int) -> Deal:
        """The day's first try makes it."""
        async with self._locks.of(("guild", guild)):
            if stored := await self._database.read(deals.find, guild, day):
                return stored
            secret = await self._database.write(deals.secret)
            deal = Deal(built_in(DAILY_GAME), seed_for(secret, guild, day))
            par = await self._find_par(deal)
            for wake_up in await self._database.write(self._store, guild, day, deal, par):
                self._scheduler.expect(wake_up)
            return deal

    async def _store(
        self, db: Connection, guild: int, day: int, deal: Deal, par: int
    ) -> list[WakeUp]:
        close = WakeUp(Job(_CLOSE, f"{guild}/{day}"), daily.closes_at(day), "wall")
        await deals.add(db, guild, day, deal, par)
        await wake_ups.put(db, close)
        return [close, await self._streaks.watch(db)]

    async def _close(self, owner: str) -> None:
        guild, day = map(int, owner.split("/"))
        for table_id in await self._database.read(tries.unfinished, guild, day):
            await self._lapse(table_id)
        if await self._database.write(_drop_deal, guild, day, Job(_CLOSE, owner)):
            self._scheduler.wake(SCRUB)

    async def _lapse(self, table_id: str) -> None:
        with suppress(NoTableError):
            await self._tables.act(table_id, ending.void, "lapsed")


async def _drop_deal(db: Connection, guild: int, day: int, job: Job) -> bool:
    await wake_ups.clear(db, job)
    return await deals.delete(db, guild, day)
