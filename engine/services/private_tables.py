"""A person's own tables: at most one of each kind is open in a server."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from engine.model import ending, presence
from engine.model.beginning import Plan
from engine.model.match import Match
from engine.model.policy import POLICIES, Kind
from engine.model.refusals import RefusalError
from engine.model.table import Table, Visitor
from engine.services.locks import Locks
from engine.services.tables import NoTableError, Tables
from engine.storage import private_tables
from engine.storage.channels import Channel
from engine.storage.database import Database

Keeps = Callable[[Table], bool]  # whether an open table will do in place of a new one


def keep_any(table: Table) -> bool:
    return True


class PrivateTables:
    """Brings back a person's open table of a kind, or begins one."""

    def __init__(self, database: Database, tables: Tables) -> None:
        self._database = database
        self._tables = tables
        self._locks = Locks()

    async def find(self, guild: int, user: int, kind: Kind) -> Match | None:
        """Their open table of this kind."""
        if table_id := await self._database.read(private_tables.open_of, guild, user, kind):
            with suppress(NoTableError):
                return await self._tables.get(table_id)
        return None

    async def open(
        self,
        plan: Plan,
        channel: Channel,
        visitor: Visitor,
        ai: Sequence[str] = (),
        keeps: Keeps = keep_any,
    ) -> Match:
        """Their open table of the plan's kind, or else the plan's, against these levels of AI.

        An open one that `keeps` turns down is ended first. A plan whose key has been used gives
        that table as it stands, so a key must be one person's.
        """
        assert plan.kind and not POLICIES[plan.kind].is_public
        async with self._locks.of(visitor.user):
            if found := await self.find(channel.guild, visitor.user, plan.kind):
                table, act = found.table, self._tables.act
                with suppress(RefusalError):  # it has just ended
                    if keeps(table):
                        return await act(table.id, _come_back, visitor.user)
                    await act(table.id, ending.void, "ended")
            return await self._tables.begin(plan, channel, [visitor, *ai])


def _come_back(match: Match, user: int) -> None:
    """Its idle week begins again."""
    presence.playing_seat(match, user)
