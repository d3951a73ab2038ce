"""Tournaments, their people, and what they need to know of their tables."""

import msgspec
from aiosqlite import Connection

from engine.model.table import Person, Table
from engine.model.tournament.state import JOB, Tournament, TournamentView
from engine.model.wake_up import Job, WakeUp
from engine.storage import documents, wake_ups
from engine.storage.channels import Channel
from engine.storage.rankings import hall_of_fame
from engine.storage.rows import fetch_all, fetch_column, fetch_one


async def load(db: Connection, tournament_id: str) -> Tournament | None:
    row = await fetch_one(db, "SELECT document FROM tournaments WHERE id = ?", (tournament_id,))
    return msgspec.json.decode(row[0], type=Tournament) if row else None


async def save(db: Connection, tournament: Tournament, before: Tournament | None) -> None:
    """With its champions' place in the hall of fame, and a mark that it is yet to be shown."""
    document = msgspec.json.encode(tournament).decode()
    await db.execute(
        "INSERT INTO tournaments VALUES (?, ?, ?, ?) ON CONFLICT (id)"
        " DO UPDATE SET ended_at = excluded.ended_at, document = excluded.document",
        (tournament.id, tournament.guild, tournament.ended_at, document),
    )
    if before and _named(before) != _named(tournament):
        await db.execute("DELETE FROM entrants WHERE tournament = ?", (tournament.id,))
        rows = [(tournament.id, player) for player in _named(tournament)]
        await db.executemany("INSERT INTO entrants VALUES (?, ?)", rows)
    if before and before.champions != tournament.champions:
        assert tournament.ended_at is not None
        contest = hall_of_fame.Contest(
            tournament.guild, "tournament", tournament.id, tournament.game_id, tournament.ended_at
        )
        await hall_of_fame.crown(db, contest, tournament.champions)
    await db.execute("REPLACE INTO unpublished VALUES (?, ?)", (tournament.id, tournament.revision))


async def delete(db: Connection, tournament_id: str) -> None:
    """Its messages and its wake-up go with it."""
    await db.execute("DELETE FROM tournaments WHERE id = ?", (tournament_id,))


async def with_people(db: Connection, tournament: Tournament) -> TournamentView:
    rows = await fetch_all(
        db,
        "SELECT id, user, name, coalesce(pings, 1) FROM entrants JOIN players ON id = player"
        " LEFT JOIN preferences USING (user) WHERE tournament = ?",
        (tournament.id,),
    )
    people = {
        it: Person(it, user, name, pings=bool(pings) and it not in tournament.in_doubt)
        for it, user, name, pings in rows
    }
    return TournamentView(tournament, people)


async def tables_of(db: Connection, tournament: Tournament) -> dict[str, Table]:
    """Those that have begun, by id."""
    ids = msgspec.json.encode([sitting.table_id for sitting in tournament.sittings()]).decode()
    query = "SELECT id, document FROM tables WHERE id IN (SELECT value FROM json_each(?))"
    return {it: documents.decode(document) for it, document in await fetch_all(db, query, (ids,))}


async def gone_from(db: Connection, tournament_id: str) -> list[int]:
    """Its players who were forgotten, or were seen to have left the server."""
    return await fetch_column(
        db,
        "SELECT id FROM entrants JOIN players ON id = player"
        " WHERE tournament = ? AND (user IS NULL OR has_left)",
        (tournament_id,),
    )


async def open_in(db: Connection, guild: int) -> str | None:
    query = "SELECT id FROM tournaments WHERE guild = ? AND ended_at IS NULL"
    return next(iter(await fetch_column(db, query, (guild,))), None)


async def entered_by(db: Connection, user: int, guild: int | None) -> list[str]:
    """The open ones that name the user, in one server or with None in all."""
    return await fetch_column(
        db,
        "SELECT tournament FROM players JOIN entrants ON player = players.id"
        " JOIN tournaments ON tournaments.id = tournament"
        " WHERE user = ? AND ended_at IS NULL AND players.guild = coalesce(?, players.guild)",
        (user, guild),
    )


async def unpublished(db: Connection, guild: int | None) -> list[str]:
    """Those whose messages may be out of date, in one server or with None in all."""
    query = "SELECT id FROM unpublished CROSS JOIN tournaments ON id = owner"
    return await fetch_column(db, f"{query} WHERE guild = coalesce(?, guild)", (guild,))


async def open_channels(db: Connection) -> dict[int, str]:
    """The open tournaments, by channel."""
    query = "SELECT json_extract(document, '$.channel'), id FROM tournaments WHERE ended_at IS NULL"
    return dict(await fetch_all(db, query))


async def holds_thread(db: Connection, thread: Channel) -> bool:
    query = (
        "SELECT 1 FROM tournaments, json_each(document, '$.threads')"
        " WHERE guild = ? AND ended_at IS NULL AND value = ?"
    )
    return await fetch_one(db, query, (thread.guild, thread.id)) is not None


async def note_result(db: Connection, table: Table) -> None:
    """In the commit that ends or voids one of its tables, so that no crash can lose the result."""
    await wake_ups.put(db, WakeUp(Job(JOB, table.tournament), 0, "wall"))


def _named(tournament: Tournament) -> set[int]:
    return {*(entrant.player for entrant in tournament.entrants), *tournament.barred}
