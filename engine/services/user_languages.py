"""Which language each user reads. To the engine, a language is only a code."""

from contextlib import suppress

from engine.model.match import Match
from engine.model.table import DEFAULT_LANGUAGE
from engine.services.tables import Tables
from engine.storage import languages, people
from engine.storage.database import Database
from engine.storage.errors import StorageError


class UserLanguages:
    """Holds the choices in memory, so that a click neither reads nor writes for its language."""

    def __init__(self, database: Database, tables: Tables) -> None:
        self._database = database
        self._tables = tables
        self._chosen: dict[int, str] = {}

    async def load(self) -> None:
        self._chosen = await self._database.read(languages.all_chosen)

    async def drop_deleted(self) -> None:
        """After a server's data has gone. A choice that is made meanwhile stays."""
        held = set(self._chosen)
        for user in held.difference(await self._database.report(languages.all_chosen)):
            self.remember(user, None)

    def chosen_by(self, user: int) -> str | None:
        """In `/hobbit preferences`."""
        return self._chosen.get(user)

    async def choose(self, guild: int, user: int, language: str | None) -> None:
        """None goes back to the user's language in Discord."""
        await self._database.write(languages.choose, guild, user, language)
        self.remember(user, language)
        with suppress(StorageError):  # it is saved now, whatever else fails
            await self._show(user)

    def remember(self, user: int, language: str | None) -> None:
        """What the database now holds."""
        self._chosen.pop(user, None)
        if language:
            self._chosen[user] = language

    async def note(self, user: int, in_discord: str) -> None:
        """Store a player's Discord language if it has changed, in every server."""
        with suppress(StorageError):  # an old language must not stop what they came for
            if await self._database.read(languages.has_another, user, in_discord):
                await self._change(user, in_discord)

    async def note_at(self, match: Match, user: int, in_discord: str) -> Match:
        """The same at a table, where it usually reads nothing. Returns the table as it stands."""
        known = (it.discord_language for it in match.people.values() if it.user == user)
        if any((language or DEFAULT_LANGUAGE) != in_discord for language in known):
            with suppress(StorageError):
                await self._change(user, in_discord)
                return await self._tables.get(match.table.id)
        return match

    async def _change(self, user: int, in_discord: str) -> None:
        await self._database.write(languages.note_discords, user, in_discord)
        await self._show(user)

    async def _show(self, user: int) -> None:
        for table_id in await self._database.read(people.open_tables, user):
            await self._tables.reload(table_id)
