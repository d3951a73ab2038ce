"""Forgetting a person who asks for it."""

from contextlib import suppress

from aiosqlite import Connection
from msgspec.structs import replace

from engine.model import invites, lobby, presence
from engine.model.match import Match
from engine.model.refusals import RefusalError
from engine.model.wake_up import WakeUp
from engine.services.retention import TABLES_AT_ONCE
from engine.services.roll_call import RollCall
from engine.services.scheduler import Scheduler
from engine.services.scrubber import scrub_soon
from engine.services.tables import NoTableError, Tables
from engine.services.tournaments import Tournaments
from engine.services.user_languages import UserLanguages
from engine.storage import languages, people, privacy, private_tables, scrubbing, wake_ups
from engine.storage.database import Database
from engine.storage.errors import StorageError
from engine.storage.invites import lobbies_of
from engine.storage.rankings import seasons


class Privacy:
    """Erases a person from the database, from memory and, soon after, from the file's bytes."""

    def __init__(
        self,
        database: Database,
        tables: Tables,
        scheduler: Scheduler,
        roll_call: RollCall,
        tournaments: Tournaments,
        user_languages: UserLanguages,
    ) -> None:
        self._database = database
        self._tables = tables
        self._scheduler = scheduler
        self._roll_call = roll_call
        self._tournaments = tournaments
        self._languages = user_languages

    async def forget(self, user: int, guild: int | None) -> None:
        """In one server, or with None in all.

        Each seat is given up in a commit of its own, and the erasure is one last commit. So a
        crash leaves a known player who has resigned, never an unknown one in a seat, and asking
        again finishes the work.
        """
        async with self._tables.joining(user):
            await self._forget(user, guild)

    async def _forget(self, user: int, guild: int | None) -> None:
        database, tables = self._database, self._tables
        # Not under `seating`, which a tournament waits for while it holds its own lock.
        entered = await self._tournaments.withdraw_everywhere(user, guild)
        async with tables.seating(user):
            open_tables = await database.read(people.open_tables, user, guild)
            for table_id in open_tables:
                with suppress(RefusalError):  # they have resigned already, or it has just ended
                    await tables.act(table_id, _withdraw, user)
            for table_id, player in await database.read(lobbies_of, user, guild):
                with suppress(RefusalError):
                    await tables.act(table_id, invites.drop, player)
            # A private table is nobody else's history.
            own = await database.read(private_tables.all_of, user, guild)
            for first in range(0, len(own), TABLES_AT_ONCE):
                some = own[first : first + TABLES_AT_ONCE]
                await database.write(private_tables.delete, some)
                await tables.discard(some)
            scrub = scrub_soon(tables.clock)
            players, redraws, language = await database.write(_erase, user, guild, scrub)
            self._languages.remember(user, language)
            await tables.unname(players)
        for wake_up in (scrub, *redraws):
            self._scheduler.expect(wake_up)
        self._roll_call.forget(user, guild)
        # They are forgotten now, whatever else fails.
        with suppress(StorageError):
            for table_id in open_tables:
                with suppress(NoTableError):
                    await tables.reload(table_id)
            await self._tournaments.redraw(entered)
            await database.maintain(scrubbing.empty_the_log)


async def _erase(
    db: Connection, user: int, guild: int | None, scrub: WakeUp
) -> tuple[set[int], list[WakeUp], str | None]:
    """The last is their chosen language, which stays while another server knows them."""
    await wake_ups.add(db, scrub)
    players = await privacy.erase(db, user, guild)
    return players, await seasons.unname(db, players), await languages.chosen_by(db, user)


def _withdraw(match: Match, user: int) -> None:
    """Decided under the table's lock, since a lobby may start at any moment."""
    if match.table.status == "lobby":
        lobby.leave(match, user)
    else:
        # The result that this may lead to is posted before the erasure is stored.
        for person in match.people.values():
            if person.user == user:
                match.people[person.id] = replace(person, name=None)
        presence.resign(match, user)
