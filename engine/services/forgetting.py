"""Forgetting a person who asks for it."""

from contextlib import suppress

from msgspec.structs import replace

from engine.model import lobby, presence
from engine.model.match import Match
from engine.model.refusals import RefusalError
from engine.services.tables import Tables
from engine.storage import people, privacy, scrubbing
from engine.storage.errors import StorageError


async def forget(tables: Tables, user: int, guild: int | None) -> None:
    """In one server, or with None in all.

    Each seat is given up in a commit of its own, and the erasure is one last commit. So a crash
    leaves a known player who has resigned, never an unknown one in a seat, and asking again
    finishes the work.
    """
    database = tables.database
    async with tables.seating(user):
        open_tables = await database.read(people.open_tables, user, guild)
        for table_id in open_tables:
            with suppress(RefusalError):  # they have resigned already, or it has just ended
                await tables.act(table_id, _withdraw, user)
        await tables.unname(await database.write(privacy.erase, user, guild))
    # They are forgotten now, whatever else fails.
    with suppress(StorageError):
        for table_id in open_tables:
            await tables.reload(table_id)
        await database.maintain(scrubbing.empty_the_log)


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
