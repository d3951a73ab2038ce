"""The one way to read or change a table: lock, draft, commit, tell the listeners."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Collection, Coroutine, Sequence
from contextlib import AsyncExitStack, suppress
from typing import Any, Concatenate, ParamSpec, TypeVar

from msgspec.structs import replace

from engine.games.edition import Shelf
from engine.games.game import Game
from engine.model import beginning, lobby, schedule, upkeep
from engine.model.match import Match, TableView
from engine.model.refusals import Reason, RefusalError
from engine.model.series import score_of
from engine.model.table import Options, Person, Table, Visitor, new_tag
from engine.model.table_time import TableClock
from engine.services.downtime import stopping_on_failure
from engine.services.locks import Locks
from engine.storage import channels, matches, people, series, server_settings, tournaments
from engine.storage.database import Database
from engine.storage.errors import ConflictError
from engine.tasks import Tasks

P = ParamSpec("P")
T = TypeVar("T")

CACHED_TABLES = 2000
LOBBIES_A_PERSON = 5  # open at once in one server

log = logging.getLogger(__name__)


class NoTableError(RefusalError):
    """The table was deleted, or never was."""

    def __init__(self) -> None:
        super().__init__(Reason.NO_TABLE)


class ChannelTakenError(RefusalError):
    """The channel has an open `table` already."""

    def __init__(self, table: Table) -> None:
        super().__init__(Reason.CHANNEL_TAKEN)
        self.table = table


def unname(match: Match, players: set[int]) -> None:
    """In place, so that work in flight which holds this match forgets them too."""
    for player in players & match.people.keys():
        match.people[player] = Person(player, None, None)


def _ranks_people(before: Match, after: Match) -> bool:
    result = after.table.result
    has_just_ended = result is not None and before.table.result is None
    return bool(result and has_just_ended and not result.is_void and after.table.policy.has_clock)


class Tables:
    """Hands out committed matches, and runs each operation on a draft under the table's lock.

    The `listeners` hear of every commit, in order.
    """

    def __init__(self, database: Database, clock: TableClock, shelf: Shelf) -> None:
        self.database = database
        self.clock = clock
        self.shelf = shelf
        self.listeners: list[Callable[[Match], None]] = []
        self.on_unnamed: Callable[[set[int]], None] = lambda players: None
        self.on_discarded: Callable[[str], None] = lambda table_id: None
        self.before_result: Callable[[Match], Awaitable[None]] = lambda match: asyncio.sleep(0)
        self._cache: OrderedDict[str, Match] = OrderedDict()
        self._locks = Locks()
        self._clicks: dict[str, dict[int, float]] = {}  # not stored yet, by table and player
        self._tasks = Tasks()

    async def get(self, table_id: str) -> Match:
        """As it was last committed. Raises `NoTableError`."""
        if table_id in self._cache:
            return self._cache[table_id]
        async with self._locks.of(table_id):
            return await self._load(table_id)

    async def in_channel(self, channel: int) -> Match | None:
        """The channel's open table. It is never a private one."""
        table_id = await self.database.read(matches.open_in_channel, channel)
        return None if table_id is None else await self.get(table_id)

    def view_for(self, match: Match, user: int | None) -> TableView:
        """What a user may see now, or with None the channel."""
        if match.table.id in self._clicks:
            match = self._draft(match)
        seen, table = match.view_for(user, self.clock.now(), self.clock.downtime), match.table
        if table.status != "lobby":
            return seen
        edition = self.shelf.find(table.game, table.options.edition)
        return replace(seen, lacking=table.game.lacking(edition)) if edition else seen

    def house_editions(self, game: Game) -> dict[str, str]:
        """The names of those that a lobby can choose, by key."""
        return {key: edition.name for key, edition in self.shelf.house(game).items()}

    def note_click(self, match: Match, user: int) -> None:
        """Note a click that changes nothing. It is stored with the table's next change."""
        seat = match.seat_of(user)
        if seat is not None and (player := match.table.seats[seat].player):
            self._clicks.setdefault(match.table.id, {})[player] = self.clock.now()

    async def open(
        self, channel: channels.Channel, host: Visitor, game: Game, like: Table | None = None
    ) -> Match:
        """Open a lobby with the channel's last options, or as the rematch of `like`."""
        return await self._uncancelled(self._open(channel, host, game, like))

    async def begin(
        self, plan: beginning.Plan, channel: channels.Channel, players: Sequence[Visitor | str]
    ) -> Match:
        """Make a started table in one commit. A string is an AI's level.

        If the plan's key has been used, it changes nothing and returns that table as it stands.
        """
        return await self._uncancelled(self._begin(plan, channel, players))

    async def require_room_for_a_lobby(self, guild: int, user: int) -> None:
        if await self.database.read(people.open_lobbies, guild, user) >= LOBBIES_A_PERSON:
            raise RefusalError(Reason.TOO_MANY_LOBBIES, limit=LOBBIES_A_PERSON)

    async def act_as(
        self,
        visitor: Visitor,
        table_id: str,
        operation: Callable[Concatenate[Match, Person, P], None],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Match:
        """For an operation that stores who the visitor is, such as joining."""
        guild = (await self.get(table_id)).table.guild
        async with self.joining(visitor.user), self.seating(visitor.user):
            person = await self._person(guild, visitor)
            return await self.act(table_id, operation, person, *args, **kwargs)

    def joining(self, user: int) -> asyncio.Lock:
        """While it is held, the user joins no lobby or tournament. Take it before any other."""
        return self._locks.of(("joining", user))

    def seating(self, user: int) -> asyncio.Lock:
        """While it is held, the user takes no new seat in any server."""
        return self._locks.of(("user", user))

    async def act(
        self,
        table_id: str,
        operation: Callable[Concatenate[Match, P], None],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Match:
        """Operations run in order of arrival. One that raises changes nothing."""

        async def run(may_end: bool) -> Match:
            async with self._locks.of(table_id):
                before = await self._load(table_id)
                draft = self._draft(before)
                operation(draft, *args, **kwargs)
                if may_end or draft.is_roll_called or not _ranks_people(before, draft):
                    return await self._commit(draft, before)
            # Someone may have left the server unnoticed. Discord is asked outside the lock.
            await self.before_result(before)
            return await run(may_end=True)

        return await self._uncancelled(run(may_end=False))

    async def reload(self, table_id: str) -> None:
        """Show a change that was made to the table's people, outside any operation."""
        async with self._locks.of(table_id):
            self._cache.pop(table_id, None)
            self._announce(await self._load(table_id))

    async def unname(self, players: set[int]) -> None:
        """Clear from memory the players whom the database has forgotten."""
        # A table whose lock is in use may be about to cache what it read before the erasure.
        in_use = [key for key in self._locks.keys_in_use() if isinstance(key, str)]
        for match in self._cache.values():
            unname(match, players)
        for table_id in in_use:
            async with self._locks.of(table_id):
                if cached := self._cache.get(table_id):
                    unname(cached, players)
        self.on_unnamed(players)

    async def discard(self, table_ids: Collection[str]) -> None:
        """Clear from memory the tables that the database has deleted."""
        for table_id in table_ids:
            async with self._locks.of(table_id):
                self._cache.pop(table_id, None)
                self._clicks.pop(table_id, None)
                self.on_discarded(table_id)

    async def close(self) -> None:
        await self._tasks.finish()

    async def _uncancelled(self, work: Coroutine[Any, Any, T]) -> T:
        # A cancelled commit still commits, so the cache must still hear of it.
        return await asyncio.shield(self._tasks.run(work))

    async def _load(self, table_id: str) -> Match:
        match = self._cache.get(table_id) or await self.database.read(matches.load, table_id)
        if match is None:
            raise NoTableError
        self._remember(match)
        return match

    def _draft(self, match: Match) -> Match:
        draft = match.draft(self.clock.now(), self.clock.downtime)
        clicks = self._clicks.get(match.table.id, {})
        for seat in draft.table.seats:
            seat.seen_at = clicks.get(seat.player or 0, seat.seen_at)
        return draft

    def _drop_stored_clicks(self, table: Table) -> None:
        """One that was noted while the commit was in flight waits for the next."""
        clicks = self._clicks.pop(table.id, {})
        unstored = {
            seat.player: clicks[seat.player]
            for seat in table.seats
            if seat.player in clicks and clicks[seat.player] > seat.seen_at
        }
        if unstored and table.status != "over":
            self._clicks[table.id] = unstored

    def _remember(self, match: Match) -> None:
        if match.table.status == "over":
            self._cache.pop(match.table.id, None)
            return
        self._cache[match.table.id] = match
        self._cache.move_to_end(match.table.id)
        if len(self._cache) > CACHED_TABLES:
            self._cache.popitem(last=False)

    async def _person(self, guild: int, visitor: Visitor) -> Person:
        return await self.database.read(people.find, guild, visitor)

    async def _open(
        self, channel: channels.Channel, host: Visitor, game: Game, like: Table | None
    ) -> Match:
        async with self._locks.of(channel.id), self.seating(host.user):
            await self._require_free(channel)
            await self.require_room_for_a_lobby(channel.guild, host.user)
            person = await self._person(channel.guild, host)
            last = await self.database.read(matches.last_options, channel.id, game.id)
            options = like.options if like else last or Options()
            edition = self.shelf.house(game).get(options.edition or "")
            now = self.clock.now()
            table = Table(
                new_tag(),
                channel.guild,
                channel.id,
                game.id,
                options if edition else replace(options, edition=None),
                [],
                host=person.id,
                opener=person.id,
                active_at=now,
                decision_tag=new_tag(),
                edition_name=edition.name if edition else None,
            )
            if like:
                lobby.copy_seats(table, like)
                table.series = score_of(await self.database.report(series.up_to, like.id))
            match = Match(table, {}, now=now, downtime=self.clock.downtime)
            lobby.join(match, person)
            settings = await self.database.read(server_settings.load, channel.guild)
            table.language = like.language if like else settings.language or person.language
            if settings.pace and not like:
                lobby.set_pace(match, host.user, settings.pace)
            table.seats.insert(0, table.seats.pop())  # the host is listed first
            return await self._create(match, channel)

    async def _begin(
        self, plan: beginning.Plan, channel: channels.Channel, players: Sequence[Visitor | str]
    ) -> Match:
        users = sorted({player.user for player in players if isinstance(player, Visitor)})
        async with AsyncExitStack() as locks:
            # In the order in which everything else takes them.
            for lock in (self._locks.of(channel.id), *map(self.seating, users)):
                await locks.enter_async_context(lock)
            await locks.enter_async_context(self._locks.of(plan.table_id))
            with suppress(NoTableError):
                return await self._load(plan.table_id)
            seated = [
                player if isinstance(player, str) else await self._person(channel.guild, player)
                for player in players
            ]
            match = beginning.seat(plan, channel.guild, channel.id, seated, self.clock.now())
            if match.table.policy.is_public:
                await self._require_free(channel, for_a_tournament=bool(plan.tournament))
            match.downtime = self.clock.downtime
            beginning.begin(match, self.shelf, plan.seed)
            return await self._create(match, channel)

    async def _require_free(
        self, channel: channels.Channel, for_a_tournament: bool = False
    ) -> None:
        is_checked = channel.kind == "public_thread" and not for_a_tournament
        if is_checked and await self.database.read(tournaments.holds_thread, channel):
            raise RefusalError(Reason.THREAD_RESERVED)
        if taken := await self.in_channel(channel.id):
            raise ChannelTakenError(taken.table)

    async def _create(self, match: Match, channel: channels.Channel) -> Match:
        self.database.write_with_next(channel, lambda db: channels.save(db, channel))
        return await self._commit(match, None)

    async def _commit(self, draft: Match, before: Match | None) -> Match:
        table = draft.table
        table.revision += 1
        upkeep.catch_up(draft)
        wake_at = schedule.wake_at(draft, draft.now)
        try:
            with stopping_on_failure(self.clock):
                draft.table = await self.database.write(matches.save, draft, before, wake_at)
        except ConflictError:
            self._cache.pop(table.id, None)
            raise
        table, draft.unsaved, draft.unsaved_people = draft.table, [], []
        self._remember(draft)
        self._drop_stored_clicks(table)
        if table.status != (before.table.status if before else "lobby"):
            how = f"ended ({table.result.ending})" if table.result else "started"
            log.info("table %s: %s %s, %d seats", table.id, table.game_id, how, len(table.seats))
        self._announce(draft)
        return draft

    def _announce(self, match: Match) -> None:
        for listener in self.listeners:
            listener(match)
