"""Who has yet to hear of the lessons."""

from engine.storage import newcomers
from engine.storage.database import Database
from engine.storage.errors import StorageError


class Newcomers:
    """Remembers whom a lobby has told of the lessons, so that nobody is told twice."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def greet(self, user: int) -> bool:
        """For someone who has just sat down in a lobby. True at most once, so tell them now."""
        try:
            is_new = await self._database.read(newcomers.is_new, user)
            return is_new and await self._database.write(newcomers.note_told, user)
        except StorageError:  # they have their seat, and their next lobby can tell them
            return False
