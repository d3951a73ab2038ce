"""Whether a user wants DMs and pings, which holds in every server."""

from contextlib import suppress

from engine.services.tables import Tables
from engine.storage import people
from engine.storage.database import Database
from engine.storage.errors import StorageError


class Preferences:
    """Stores a user's choices, and applies them to the tables that they sit at."""

    def __init__(self, database: Database, tables: Tables) -> None:
        self._database = database
        self._tables = tables

    async def change(
        self, guild: int, user: int, dms: bool | None, pings: bool | None
    ) -> tuple[bool, bool]:
        """None leaves one as it is, and two store nothing. Returns both as they now stand."""
        if dms is None and pings is None:
            return await self._database.read(people.preferences, user)
        chosen = await self._database.write(people.set_preferences_from, guild, user, dms, pings)
        # They are saved now, whatever else fails.
        with suppress(StorageError):
            for table_id in await self._database.read(people.open_tables, user):
                await self._tables.reload(table_id)
        return chosen
