"""Tables, their seats and their moves."""

import asyncio
from collections.abc import Iterable
from functools import cache
from typing import Any

import msgspec
from aiosqlite import Connection
from msgspec.structs import replace

from engine.games.edition import BaseEdition
from engine.games.game import Event, Game
from engine.model import recount
from engine.model.daily_cap import cap_of
from engine.model.entries import Entry, Recent
from engine.model.match import RECENT_ENTRIES, Match
from engine.model.table import Hidden, Options, Placing, Result, Table
from engine.model.table_time import Stamp
from engine.storage import documents, editions, invites, meta, people, tournaments
from engine.storage.daily import tries
from engine.storage.errors import ConflictError
from engine.storage.rankings import cap, results
from engine.storage.rows import fetch_all, fetch_column, fetch_one

_ENTRY = "SELECT number, seat, maker, move, events, at FROM moves WHERE table_id = ?"


async def save(db: Connection, match: Match, before: Match | None, wake_at: float | None) -> Table:
    """Store a draft of `before`, or with None a new table.

    Returns the table as stored, with what only the database knows: `cap`, and changes of rating.
    """
    table = match.table
    if before is None:
        is_public = table.policy.is_public
        private = (None, None) if is_public else (table.kind, table.host)
        await db.execute(
            "INSERT INTO tables (id, guild, channel, game, is_public, private_kind, private_to)"
            " VALUES (?, ?, ?, ?, ?, ?, ?)",
            (table.id, table.guild, table.channel, table.game_id, is_public, *private),
        )
    for person in match.people.values():
        if before is None or person.id not in before.people:
            await people.save(db, table.guild, person)
    await _save_unseated(db, match, before)
    if before and table.invites:
        await invites.save(db, table, before.table, match.now + match.downtime)
    if before is None or before.table.status == "lobby":
        pairings = await cap.pairings(db, table, match.now + match.downtime)
        table = replace(table, cap=cap_of(table, pairings))
    if match.edition and not (before and before.edition):
        await _save_beginning(db, table, match.edition, from_a_lobby=before is not None)
    if before and table.result != before.table.result:
        table = replace(table, result=await _save_result(db, table))
        if table.tournament:
            await tournaments.note_result(db, table)
    changed = await db.execute(
        "UPDATE tables SET revision = ?, wake_at = ?, document = ?, hidden = ?, state = ?,"
        " state_version = ? WHERE id = ? AND revision = ?",
        (
            table.revision,
            wake_at,
            _json(table),
            _json(match.hidden),
            _json(match.state),
            table.game.state_version,
            table.id,
            table.revision - 1,
        ),
    )
    if not changed.rowcount:
        raise ConflictError(f"Table {table.id} was changed by another process.")
    if before is None or _seat_rows(table) != _seat_rows(before.table):
        await db.execute("DELETE FROM seats WHERE table_id = ?", (table.id,))
        await db.executemany("INSERT INTO seats VALUES (?,?,?,?,?,?,?,?,?,?)", _seat_rows(table))
    if match.unsaved:
        await db.executemany(
            "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?)",
            [
                (table.id, e.number, e.seat, e.maker, e.move, _json(e.events), e.at)
                for e in match.unsaved
            ],
        )
    if table.day is not None and before is None:
        await tries.begin(db, table)
    elif table.day is not None and before and table.result != before.table.result:
        await tries.end(db, table, await history(db, table))
    await db.execute("REPLACE INTO unpublished VALUES (?, ?)", (table.id, table.revision))
    await stamp_clock(db, match.now, match.downtime)
    return table


async def load(db: Connection, table_id: str) -> Match | None:
    """The table with its people, its secrets and its latest moves, in today's form."""
    row = await fetch_one(
        db,
        "SELECT document, body, hidden, state, state_version"
        " FROM tables LEFT JOIN editions ON hash = edition WHERE id = ?",
        (table_id,),
    )
    if row is None:
        return None
    document, edition, hidden, state, version = row
    table, seated = documents.decode(document), await people.at_table(db, table_id)
    if edition is None:
        return Match(table, seated)
    rows = await fetch_all(
        db,
        f"{_ENTRY} AND (events != '[]' OR maker = 'timeout') ORDER BY number DESC LIMIT ?",
        (table_id, RECENT_ENTRIES),
    )
    match = Match(
        table,
        seated,
        edition=editions.decode(table.game, edition),
        hidden=msgspec.json.decode(hidden, type=Hidden),
        state=_state(table.game, state, version),
        recent=tuple(map(Recent.of, reversed(_entries(table.game, rows)))),
    )
    if recount.is_needed(table):
        return await asyncio.to_thread(recount.recounted, match, await history(db, table))
    return match


async def history(db: Connection, table: Table) -> list[Entry]:
    """Every move up to this revision of the table, secrets included."""
    rows = await fetch_all(db, f"{_ENTRY} AND number <= ? ORDER BY number", (table.id, table.moves))
    return await asyncio.to_thread(_entries, table.game, rows)


async def open_in_channel(db: Connection, channel: int) -> str | None:
    row = await fetch_one(
        db, "SELECT id FROM tables WHERE channel = ? AND ending IS NULL AND is_public", (channel,)
    )
    return str(row[0]) if row else None


async def open_in_guild(db: Connection, guild: int) -> list[str]:
    return await fetch_column(
        db, "SELECT id FROM tables WHERE guild = ? AND ended_at IS NULL", (guild,)
    )


async def last_options(db: Connection, channel: int, game_id: str) -> Options | None:
    """Those of the last such game to begin from a lobby in the channel."""
    row = await fetch_one(
        db, "SELECT options FROM last_options WHERE channel = ? AND game = ?", (channel, game_id)
    )
    return msgspec.json.decode(row[0], type=Options) if row else None


async def stamp_clock(db: Connection, now: float, downtime: float) -> None:
    """Store the table clock, so that a restart can tell how long the bot was down."""
    await meta.put(db, "clock", _json((now, downtime)))


async def stamped_clock(db: Connection) -> Stamp | None:
    """What `stamp_clock` last stored, as every save does."""
    stamp = await meta.get(db, "clock")
    return msgspec.json.decode(stamp, type=Stamp) if stamp else None


async def _save_unseated(db: Connection, match: Match, before: Match | None) -> None:
    table = match.table
    for person in match.unsaved_people:
        await people.save(db, table.guild, person)
    if match.unsaved_people or (before and table.removed != before.table.removed):
        named = [*table.removed, *(person.id for person in match.unsaved_people)]
        await db.execute("DELETE FROM unseated WHERE table_id = ?", (table.id,))
        await db.executemany("INSERT INTO unseated VALUES (?, ?)", [(table.id, p) for p in named])


async def _save_beginning(
    db: Connection, table: Table, edition: BaseEdition, from_a_lobby: bool
) -> None:
    await db.execute(
        "UPDATE tables SET edition = ?, rules_version = ? WHERE id = ?",
        (await editions.save(db, edition), table.rules_version, table.id),
    )
    if from_a_lobby:
        await db.execute(
            "REPLACE INTO last_options VALUES (?, ?, ?, ?)",
            (table.channel, table.game_id, table.guild, _json(table.options)),
        )
    await cap.count(db, table)


async def _save_result(db: Connection, table: Table) -> Result:
    assert table.result is not None
    if table.result.voided:
        await results.strike(db, table)
        return table.result
    await db.execute(
        "UPDATE tables SET ended_at = ?, ending = ? WHERE id = ?",
        (table.result.wall_time, table.result.ending, table.id),
    )
    return await results.record(db, table) if table.policy.is_public else table.result


def _seat_rows(table: Table) -> list[tuple[object, ...]]:
    placings = table.result.placings if table.result else ()
    levels = table.levels
    rows: list[tuple[object, ...]] = []
    for number, seat in enumerate(table.seats):
        placing = placings[number] if placings else Placing(None)
        score = placing.score[0] if placing.score else None
        who = (seat.player, seat.ai, levels[number] if levels else None, seat.resigned_at)
        rows.append((table.id, number, *who, placing.place, score, placing.forfeit, placing.won))
    return rows


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _state(game: Game, text: str, version: int) -> Any:
    document = msgspec.json.decode(text)
    for older in range(version, game.state_version):
        document = game.state_upgrades[older](document)
    return msgspec.convert(document, game.state_type)


@cache
def _events(game: Game) -> msgspec.json.Decoder[tuple[Event, ...]]:
    return msgspec.json.Decoder(tuple[game.event_type, ...])  # type: ignore[name-defined]


def _entries(game: Game, rows: Iterable[tuple[Any, ...]]) -> list[Entry]:
    decode = _events(game).decode
    return [
        Entry(number, seat, maker, move, decode(events), at)
        for number, seat, maker, move, events, at in rows
    ]
