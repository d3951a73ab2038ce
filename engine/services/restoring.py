"""Taking up the games of a backup, which may have been played further than it knows."""

import asyncio
import logging

from engine.model import clocks, lobby, presence
from engine.model.match import Match
from engine.model.table import Restored
from engine.services.tables import Tables
from engine.services.tournaments import Tournaments
from engine.storage import messages, restore
from engine.storage.database import Database
from engine.storage.errors import StorageError

log = logging.getLogger(__name__)


async def take_up(database: Database, tables: Tables, tournaments: Tournaments) -> None:
    """At the start. Cut short, it is done again at the next."""
    if (pending := await database.read(restore.pending)) is None:
        await database.write(restore.finish)
        return
    table_ids, knows_erasures = pending
    await database.write(messages.forget_what_dms_show)
    await tournaments.take_up(knows_erasures)
    how: Restored = "with_erasures" if knows_erasures else "without_erasures"
    acts = (tables.act(table_id, set_back, how) for table_id in table_ids)
    for table_id, result in zip(
        table_ids, await asyncio.gather(*acts, return_exceptions=True), strict=True
    ):
        if isinstance(result, StorageError):
            raise result
        if isinstance(result, Exception):
            log.error("table %s cannot be read", table_id, exc_info=result)
    await database.write(restore.finish)
    log.warning(
        "the database is from a backup or a copy; open tables that are redrawn, and go on unrated "
        "if they had begun: %d",
        len(table_ids),
    )


def set_back(match: Match, how: Restored) -> None:
    """Free the seats of the forgotten. A game goes on unrated, once its people have seen it."""
    table = match.table
    match.is_roll_called = True  # the bot is not connected yet
    table.active_at = match.now
    forgotten = [seat for seat in table.people if match.user_at(seat) is None]
    if table.status == "lobby":
        lobby.free_seats(match, forgotten)
        return
    table.restored, table.votes = how, {}
    clocks.restart_turn(match)
    for number in table.present if table.policy.has_clock else []:
        table.seats[number].clock, table.seats[number].clock_since = "unseen", match.now
    if forgotten:
        presence.give_up_seats(match, forgotten)
