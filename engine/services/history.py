"""Looking back: a server's finished games, their secrets, and a running game's moves."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.model import daily
from engine.model.entries import Entry
from engine.model.match import Match, TableView
from engine.model.table import Table
from engine.services.tables import Tables
from engine.storage import channels, history, matches, people
from engine.storage.database import Database
from engine.storage.history import Page, Query, Visibility


class Summary(NamedTuple):
    """A finished game as one user sees it, with its secrets still closed."""

    seen: TableView
    moderator: str | None  # the name of whoever ended or voided it


class Story(NamedTuple):
    """A finished game with its secrets open."""

    match: Match
    entries: list[Entry]
    seen: TableView


class History:
    """Where a method takes a `Visibility`, None means a game that this member may not open."""

    def __init__(self, database: Database, tables: Tables) -> None:
        self._database = database
        self._tables = tables

    async def page(self, visibility: Visibility, query: Query) -> Page:
        return await self._database.report(history.page, visibility, query)

    async def may_open(self, visibility: Visibility, table_id: str) -> bool:
        """Whether it is a finished game that they played in, or whose channel they can see."""
        read = self._database.read
        return table_id.isalnum() and await read(history.may_open, visibility, table_id)

    async def summary(self, visibility: Visibility, table_id: str) -> Summary | None:
        if not await self.may_open(visibility, table_id):
            return None
        match = await self._tables.get(table_id)
        assert match.table.result is not None
        moderator = await self._database.read(people.name_of, match.table.result.moderator)
        return Summary(self._tables.view_for(match, visibility.user_asking), moderator)

    async def story(self, visibility: Visibility, table_id: str) -> Story | None:
        """The one gate to a game's secrets, its seed among them."""
        if not await self.may_open(visibility, table_id):
            return None
        match = await self._tables.get(table_id)
        table = match.table
        opens_at = table.policy.secrets_open_at
        # A try's day is settled before it begins, and the clock may cross midnight in between.
        began = table.began_wall_time if table.day is None else daily.start_of(table.day)
        if opens_at and self._tables.clock.wall() < opens_at(began or 0):
            return None
        seen = self._tables.view_for(match, visibility.user_asking)
        return Story(match, await self.entries(table), seen)

    async def entries(self, table: Table) -> list[Entry]:
        """Every move so far, secrets included, so the caller must show only what is visible."""
        return await self._database.report(matches.history, table)

    async def latest_game(self, guild: int, channel: int | None) -> str | None:
        """Which game was finished last in the channel, or else in the server."""
        return await self._database.report(history.latest_game, guild, channel, ranked=False)

    async def unknown_channels(self, guild: int) -> list[int]:
        """Those of the first release's games, which did not store what channel a thread is in."""
        return await self._database.read(channels.unknown, guild)

    async def note_channels(self, found: Iterable[channels.Channel | None]) -> None:
        """Store what Discord could say of them."""
        if known := [channel for channel in found if channel]:
            await self._database.write(channels.save, *known)
