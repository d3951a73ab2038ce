"""What a person last practised, and how they have done."""

from engine.model.match import Match
from engine.model.practice import PracticeChoice, choose
from engine.storage import practice
from engine.storage.database import Database


class Practice:
    """Reads a person's practice games in one server."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def choice(
        self, guild: int, user: int, game_id: str = "", level: str = ""
    ) -> PracticeChoice:
        """Whatever is not named is as it was last time."""
        return choose(await self._database.read(practice.last_choices, guild, user), game_id, level)

    async def record(self, guild: int, user: int) -> practice.Record:
        return await self._database.report(practice.record, guild, user)

    async def record_after(self, match: Match) -> practice.Record:
        """Its player's, once a practice game is over."""
        table = match.table
        user = match.people[table.host].user
        return await self.record(table.guild, user) if table.result and user else {}
