"""What each server has chosen in `/hobbit setup`."""

from typing import Any

from engine.model.server_settings import ServerSettings
from engine.storage import server_settings
from engine.storage.database import Database


class Servers:
    """Reads and changes a server's settings. It does not check that a channel or role exists."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def settings(self, guild: int) -> ServerSettings:
        return await self._database.read(server_settings.load, guild)

    async def change(self, guild: int, **changes: Any) -> ServerSettings:
        """The keywords are fields of `ServerSettings`. Returns them all as they now stand."""
        return await self._database.write(server_settings.change, guild, changes)
