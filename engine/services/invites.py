"""Inviting people to a lobby, and asking a server's role for players."""

from collections.abc import Collection
from contextlib import AsyncExitStack
from typing import Literal, NamedTuple

from engine.model import invites
from engine.model.match import Match
from engine.model.schedule import HOUR
from engine.model.table import Appeal, Person, Table, Visitor, new_tag
from engine.services.tables import Tables
from engine.storage import invites as stored
from engine.storage import server_settings
from engine.storage.database import Database

Outcome = Literal["asked", "quiet"] | invites.Obstacle


class Sent(NamedTuple):
    """What came of one choice of people."""

    batch: str
    outcomes: dict[int, Outcome]  # by user


class Invites:
    """Holds senders to their limits, and guests' wishes against them.

    It does not check that a guest can see the lobby's channel.
    """

    def __init__(self, database: Database, tables: Tables) -> None:
        self._database = database
        self._tables = tables

    async def send(self, table: Table, sender: int, users: Collection[int]) -> Sent:
        tables, batch = self._tables, new_tag()
        async with AsyncExitStack() as locks:
            # Nobody's count changes meanwhile, and nobody is stored twice or forgotten halfway.
            for user in sorted({sender, *users}):
                await locks.enter_async_context(tables.seating(user))
            since = tables.clock.wall() - HOUR
            sent = await self._database.read(stored.sent_by, table.guild, sender, since)
            guests = await self._database.write(stored.guests, table.guild, sender, users, since)
            match = await tables.act(
                table.id, invites.invite, sender, [*guests.values()], batch, sent
            )
        outcomes = {user: _outcome(match.table, it.player, batch) for user, it in guests.items()}
        return Sent(batch, outcomes)

    async def decline(self, table_id: str, visitor: Visitor) -> int:
        """Returns the player whose invitation it was."""
        senders: list[int] = []

        def decline(match: Match, person: Person) -> None:
            senders.append(invites.decline(match, person).sender)

        await self._tables.act_as(visitor, table_id, decline)
        return senders[0]

    async def appeal(self, table: Table, user: int, role: int) -> Appeal | float:
        """If the role was pinged too recently, it returns the wall time when it next may be."""
        invites.require_room_for_anyone(table)
        made = Appeal(role, self._tables.clock.wall())
        # The claim comes first, so a crash between the two costs a ping and never adds one.
        if later := await self._database.write(
            server_settings.claim_role_ping, table.guild, made.wall_time, invites.APPEAL_EVERY
        ):
            return later
        await self._tables.act(table.id, invites.appeal, user, made)
        return made

    async def guests_at(self, table: Table) -> dict[int, int]:
        """Each one's user, by player."""
        return await self._database.read(stored.users_of, [it.guest for it in table.invites])

    async def lift_decline(self, user: int, sender: int) -> None:
        """`sender` is a player."""
        await self._database.write(stored.lift_decline, user, sender)

    async def change_preference(self, guild: int, user: int, are_wanted: bool | None) -> bool:
        """None leaves it as it is. Returns it as it now stands."""
        if are_wanted is None:
            return await self._database.read(stored.are_wanted, user)
        async with self._tables.seating(user):
            await self._database.write(stored.set_wanted, guild, user, are_wanted)
        return are_wanted


def _outcome(table: Table, player: int, batch: str) -> Outcome:
    invite = table.invite_of(player)
    if invite and invite.batch == batch:
        return "asked" if invite.state == "asked" else "quiet"
    return invites.obstacle(table, player) or "invited"
