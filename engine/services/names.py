"""Keeps stored names current. Discord tells the bot a member's name only when they use it."""

from contextlib import suppress

from engine.model.match import Match
from engine.model.table import Visitor
from engine.services.tables import Tables
from engine.storage import people
from engine.storage.database import Database
from engine.storage.errors import StorageError


class Names:
    """Changes a name that is stored already, and never stores a new one."""

    def __init__(self, database: Database, tables: Tables) -> None:
        self._database = database
        self._tables = tables

    async def note(self, guild: int, visitor: Visitor) -> None:
        """A failure is let pass, since an old name must not stop what the visitor came for."""
        with suppress(StorageError):
            if await self._database.read(people.has_another_name, guild, visitor):
                await self._rename(guild, visitor)

    async def note_at(self, match: Match, visitor: Visitor) -> Match:
        """The same at a table, where it usually reads nothing. Returns the table as it stands."""
        if any(it.user == visitor.user and it.name != visitor.name for it in match.people.values()):
            with suppress(StorageError):
                await self._rename(match.table.guild, visitor)
                return await self._tables.get(match.table.id)
        return match

    async def _rename(self, guild: int, visitor: Visitor) -> None:
        await self._database.write(people.rename, guild, visitor)
        for table_id in await self._database.read(people.open_tables, visitor.user, guild):
            await self._tables.reload(table_id)
