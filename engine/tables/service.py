"""The one way to read or change a table: lock, draft, commit, tell the listeners."""

import asyncio
import logging
import secrets
from collections import OrderedDict
from collections.abc import Callable, Collection, Coroutine, Hashable
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from msgspec.structs import replace

from engine.edition import Shelf
from engine.game import Game
from engine.storage import matches, people
from engine.storage.database import Database
from engine.storage.errors import ConflictError, StorageError
from engine.tables import lobby, schedule, upkeep
from engine.tables.clock import TableClock
from engine.tables.match import Match, Sight
from engine.tables.model import Options, Person, RefusalError, Seat, Table, Visitor, new_tag
from engine.tasks import Tasks

P = ParamSpec("P")
T = TypeVar("T")

CACHED_TABLES = 2000

log = logging.getLogger(__name__)


class NoTableError(RefusalError):
    def __init__(self) -> None:
        super().__init__("That table is gone. `/hobbit start` opens a new one.")


class ChannelTakenError(RefusalError):
    def __init__(self, table: Table) -> None:
        super().__init__("This channel already has a game.")
        self.table = table


def unname(match: Match, players: set[int]) -> None:
    """In place, so that work in flight which holds this match forgets them too."""
    for player in players & match.people.keys():
        match.people[player] = Person(player, None, None)


class Tables:
    def __init__(self, database: Database, clock: TableClock, shelf: Shelf) -> None:
        self.database = database
        self.clock = clock
        self.shelf = shelf
        self.listeners: list[Callable[[Match], None]] = []
        self.on_clock_change: Callable[[], None] = lambda: None
        self.on_unnamed: Callable[[set[int]], None] = lambda players: None
        self.on_discarded: Callable[[str], None] = lambda table_id: None
        self._cache: OrderedDict[str, Match] = OrderedDict()
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._tasks = Tasks()

    async def get(self, table_id: str) -> Match:
        if table_id in self._cache:
            return self._cache[table_id]
        async with self._lock(table_id):
            return await self._load(table_id)

    async def in_channel(self, channel: int) -> Match | None:
        table_id = await self.database.read(matches.open_in_channel, channel)
        return None if table_id is None else await self.get(table_id)

    def sight(self, match: Match, user: int | None) -> Sight:
        return match.sight(user, self.clock.now(), self.clock.downtime)

    def notice(self, match: Match, user: int) -> None:
        """Note a click that changes nothing. It is stored with the table's next change."""
        if (seat := match.seat_of(user)) is not None:
            match.table.seats[seat].seen_at = self.clock.now()

    async def open(
        self, guild: int, channel: int, host: Visitor, game: Game, like: Table | None = None
    ) -> Match:
        """Open a lobby with the channel's last options, or with those and the AI of `like`."""
        return await self._uncancelled(self._open(guild, channel, host, game, like))

    async def join(self, table_id: str, visitor: Visitor) -> Match:
        guild = (await self.get(table_id)).table.guild
        async with self.seating(visitor.user):
            return await self.act(table_id, lobby.join, await self._person(guild, visitor))

    def seating(self, user: int) -> asyncio.Lock:
        """While it is held, the user takes no new seat in any server."""
        return self._lock(("user", user))

    async def act(
        self,
        table_id: str,
        operation: Callable[Concatenate[Match, P], None],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Match:
        """Operations run in order of arrival. One that raises changes nothing."""

        async def run() -> Match:
            async with self._lock(table_id):
                before = await self._load(table_id)
                draft = before.draft(self.clock.now(), self.clock.downtime)
                operation(draft, *args, **kwargs)
                return await self._commit(draft, before)

        return await self._uncancelled(run())

    async def reload(self, table_id: str) -> None:
        """Show a change that was made to the table's people, outside any operation."""
        async with self._lock(table_id):
            self._cache.pop(table_id, None)
            self._announce(await self._load(table_id))

    async def unname(self, players: set[int]) -> None:
        """Clear from memory the players whom the database has forgotten."""
        # A table whose lock is in use may be about to cache what it read before the erasure.
        in_use = [key for key in self._locks if isinstance(key, str)]
        for match in self._cache.values():
            unname(match, players)
        for table_id in in_use:
            async with self._lock(table_id):
                if cached := self._cache.get(table_id):
                    unname(cached, players)
        self.on_unnamed(players)

    async def discard(self, table_ids: Collection[str]) -> None:
        """Clear from memory the tables that the database has deleted."""
        for table_id in table_ids:
            async with self._lock(table_id):
                self._cache.pop(table_id, None)
                self.on_discarded(table_id)

    async def stamp_clock(self) -> None:
        await self._write(matches.stamp_clock, self.clock.now(), self.clock.downtime)

    async def close(self) -> None:
        await self._tasks.finish()

    async def _uncancelled(self, work: Coroutine[Any, Any, T]) -> T:
        # A cancelled commit still commits, so the cache must still hear of it.
        return await asyncio.shield(self._tasks.run(work))

    def _lock(self, key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

    async def _load(self, table_id: str) -> Match:
        match = self._cache.get(table_id) or await self.database.read(matches.load, table_id)
        if match is None:
            raise NoTableError
        self._remember(match)
        return match

    def _remember(self, match: Match) -> None:
        if match.table.status == "over":
            self._cache.pop(match.table.id, None)
            return
        self._cache[match.table.id] = match
        self._cache.move_to_end(match.table.id)
        if len(self._cache) > CACHED_TABLES:
            self._cache.popitem(last=False)

    async def _person(self, guild: int, visitor: Visitor) -> Person:
        new_id = secrets.randbits(62) + 1
        return await self.database.read(people.find, guild, visitor, new_id)

    async def _open(
        self, guild: int, channel: int, host: Visitor, game: Game, like: Table | None
    ) -> Match:
        async with self._lock(channel), self.seating(host.user):
            if taken := await self.in_channel(channel):
                raise ChannelTakenError(taken.table)
            person = await self._person(guild, host)
            last = await self.database.read(matches.last_options, channel, game.id)
            options = like.options if like else last or Options()
            edition = self.shelf.house(game).get(options.edition or "")
            now = self.clock.now()
            table = Table(
                new_tag(),
                guild,
                channel,
                game.id,
                options if edition else replace(options, edition=None),
                [Seat(0, player=person.id, seen_at=now)],
                host=person.id,
                active_at=now,
                decision_tag=new_tag(),
                edition_name=edition.name if edition else None,
            )
            match = Match(table, {person.id: person}, now=now, downtime=self.clock.downtime)
            for seat in like.seats if like else ():
                if seat.ai:
                    lobby.add_ai(match, host.user, table.decision_tag, seat.ai)
            return await self._commit(match, None)

    async def _commit(self, draft: Match, before: Match | None) -> Match:
        table = draft.table
        table.revision += 1
        upkeep.catch_up(draft)
        try:
            await self._write(matches.save, draft, before, schedule.wake_at(draft))
        except ConflictError:
            self._cache.pop(table.id, None)
            raise
        draft.unsaved = []
        self._remember(draft)
        if before and before.table.status != table.status:
            how = f"ended ({table.result.ending})" if table.result else "started"
            log.info("table %s: %s %s, %d seats", table.id, table.game_id, how, len(table.seats))
        self._announce(draft)
        return draft

    async def _write(self, work: Callable[..., None], *args: object) -> None:
        """While nothing can be saved nobody can move, so the clock stops too."""
        try:
            await self.database.write(work, *args)
        except ConflictError:
            raise
        except StorageError:
            self._set_storage_down(True)
            raise
        self._set_storage_down(False)

    def _set_storage_down(self, is_down: bool) -> None:
        if is_down != self.clock.is_stopped_by("storage"):
            (self.clock.stop if is_down else self.clock.start)("storage")
            self.on_clock_change()

    def _announce(self, match: Match) -> None:
        for listener in self.listeners:
            listener(match)
