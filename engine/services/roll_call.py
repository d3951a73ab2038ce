"""Finds out who has left a server, or cannot reach a table. Discord does not say by itself."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from engine.model import clocks, presence, votes
from engine.model.match import Match
from engine.model.refusals import Reason, RefusalError
from engine.model.schedule import MINUTE
from engine.model.table import Access
from engine.services.tables import Tables
from engine.storage import matches, people
from engine.storage.database import Database
from engine.tasks import Tasks

# From a server, a channel and a user.
AccessCheck = Callable[[int, int, int], Awaitable[Access]]

# Someone who plays from their DM is checked on this long after they were last seen in the server.
DM_TRUST = 15 * MINUTE
# A result waits no longer than this for Discord to say that its players are still there.
RESULT_PATIENCE = 3


class RollCall:
    """Asks Discord about a table's people, and tells the table what it has found."""

    def __init__(self, database: Database, tables: Tables, access_of: AccessCheck) -> None:
        self._database = database
        self._tables = tables
        self._access_of = access_of
        self._tasks = Tasks()
        self._seen_at: dict[int, float] = {}  # by player, the oldest first
        self._departed: set[tuple[int, int]] = set()  # servers and users
        tables.before_result = self._call_before_result

    async def load_departed(self) -> None:
        """At the start, so that `seen_in` needs no query."""
        self._departed = await self._database.read(people.departed)

    async def close(self) -> None:
        await self._tasks.finish(patience=0)

    async def call_as_planned(self, match: Match) -> None:
        """Check on everyone whom the table is waiting for, and plan the next check."""
        table = match.table
        await self.call(match, {*match.awaited_people, *table.shut_out, *votes.undecided(table)})
        await self._tables.act(table.id, presence.note_roll_call, table.roll_call_at)

    async def call(self, match: Match, seats: Iterable[int]) -> None:
        """Check on these seats now. It commits only if there is news."""
        found = await self._ask(match, seats)
        if "gone" in found.values():
            # Otherwise one who has also left could be the last person, and win.
            found |= await self._ask(match, set(match.table.people) - found.keys())
        for seat, access in found.items():
            if access == "gone" and (user := match.user_at(seat)):
                await self._database.write(people.set_departed, match.table.guild, user, True)
                self._departed.add((match.table.guild, user))
        if any(presence.is_news(match, seat, access) for seat, access in found.items()):
            with suppress(RefusalError):
                await self._tables.act(match.table.id, presence.note_access, found)

    async def access_changed(self, guild: int, everywhere: bool, channel: int = 0) -> None:
        """Check on the tables that a change in a server, or in one channel of it, may concern."""
        for table_id in await self._database.read(matches.open_in_guild, guild):
            match = await self._tables.get(table_id)
            table = match.table
            is_in_play = table.status == "playing" and table.bot_removed_at is None
            if is_in_play and table.policy.has_clock:
                is_concerned = everywhere or table.channel == channel
                await self.call(match, table.people if is_concerned else table.shut_out)

    def seen_in(self, guild: int, user: int) -> None:
        """Someone who had left the server is back on its leaderboard."""
        if (guild, user) in self._departed:
            self._departed.remove((guild, user))
            self._tasks.start(self._database.write(people.set_departed, guild, user, False))

    def forget(self, user: int, guild: int | None) -> None:
        """In one server, or with None in all."""
        self._departed -= {it for it in self._departed if it[1] == user and guild in (None, it[0])}

    async def clicked(self, match: Match, user: int, in_dm: bool) -> Match:
        """Note a click or a command at a table. Returns the table as it then stands."""
        number = match.seat_of(user)
        if number is None or match.table.status == "over":
            return match
        if match.table.bot_removed_at is not None:
            raise RefusalError(Reason.BOT_REMOVED)
        seat = match.table.seats[number]
        assert seat.player is not None
        self._tables.note_click(match, user)
        if in_dm and seat.clock == "shut_out":
            await self.call(match, [number])
            match = await self._tables.get(match.table.id)
            if number in match.table.shut_out:
                raise RefusalError(Reason.SHUT_OUT)
        elif not in_dm:
            self._trust(seat.player)
        elif not self._is_trusted(seat.player):
            self._trust(seat.player)
            self._tasks.start(self.call(match, [number]))  # the click does not wait for it
        if match.table.seats[number].clock != "running":
            return await self._tables.act(match.table.id, clocks.start_for_click, user)
        return match

    async def _ask(self, match: Match, seats: Iterable[int]) -> dict[int, Access]:
        table = match.table
        users = {seat: user for seat in seats if (user := match.user_at(seat))}
        checks = (self._access_of(table.guild, table.channel, user) for user in users.values())
        return dict(zip(users, await asyncio.gather(*checks), strict=True))

    async def _call_before_result(self, match: Match) -> None:
        # It is left to finish: a request that is cancelled can shut its route in discord.py.
        call = self._tasks.start(self.call(match, match.table.people))
        await asyncio.wait([call], timeout=RESULT_PATIENCE)

    def _trust(self, player: int) -> None:
        self._seen_at.pop(player, None)
        self._seen_at[player] = self._tables.clock.now()
        while not self._is_trusted(oldest := next(iter(self._seen_at))):
            del self._seen_at[oldest]

    def _is_trusted(self, player: int) -> bool:
        seen_at = self._seen_at.get(player)
        return seen_at is not None and self._tables.clock.now() - seen_at <= DM_TRUST
