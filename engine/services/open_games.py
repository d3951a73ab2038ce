"""Finds a member's games in a server, and the lobbies that they could join."""

from contextlib import suppress
from math import inf

from engine.model import lobby, schedule
from engine.model.match import Listed, Match
from engine.model.table import Table
from engine.services.tables import NoTableError, Tables
from engine.storage import open_games
from engine.storage.database import Database
from engine.storage.history import Visibility


class OpenGames:
    """It lists no table in a channel that the member cannot see."""

    def __init__(self, database: Database, tables: Tables) -> None:
        self._database = database
        self._tables = tables

    async def listed(self, visibility: Visibility) -> list[Listed]:
        """Those that wait for them, the most urgent first; then their others; then the lobbies."""
        user, found = visibility.user_asking, []
        player = await self._database.read(open_games.player_of, visibility.guild, user)
        boards = await self._database.read(open_games.own_and_lobbies, visibility)
        for table_id, board in boards.items():
            with suppress(NoTableError):
                match = await self._tables.get(table_id)
                table, seat = match.table, match.seat_of(user)
                if table.status != "over" and (seat is not None or _may_join(table, player)):
                    waits = seat is not None and _waits_for(match, seat)
                    found.append(Listed(self._tables.view_for(match, user), board, waits))
        return sorted(found, key=_urgency)


def _may_join(table: Table, player: int | None) -> bool:
    has_room = len(table.seats) < table.game.seats[-1]
    is_welcome = player not in table.removed and lobby.admits(table, player or -1)
    return table.status == "lobby" and has_room and is_welcome


def _waits_for(match: Match, seat: int) -> bool:
    table = match.table
    if table.status == "lobby":
        return seat in table.yet_to_accept
    is_asked = schedule.is_running(table) and seat in match.awaited_people
    return is_asked or table.seats[seat].away


def _urgency(it: Listed) -> tuple[bool, bool, float]:
    table, seat = it.seen.table, it.seen.seat
    deadline = None
    if it.waits_for_them and seat in table.waiting:
        deadline = schedule.deadline_of(table, table.seats[seat])
    return seat is None, not it.waits_for_them, deadline or inf
