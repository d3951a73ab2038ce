"""Tables, their seats and their moves."""

from collections.abc import Iterable
from functools import cache
from sqlite3 import Connection
from typing import Any

import msgspec

from engine.games.game import Event, Game
from engine.model import attendance
from engine.model.match import RECENT_ENTRIES, Match
from engine.model.table import Entry, Hidden, Options, Placing, Recent, Table
from engine.model.table_time import Stamp
from engine.storage import cap, documents, editions, meta, people, results
from engine.storage.errors import ConflictError

_ENTRY = "SELECT number, seat, maker, move, events, at FROM moves WHERE table_id = ?"


def save(db: Connection, match: Match, before: Match | None, wake_at: float | None) -> None:
    """It also fills in what only the database knows: `cap`, and the changes of rating."""
    table = match.table
    if before is None:
        db.execute(
            "INSERT INTO tables (id, guild, channel, game) VALUES (?, ?, ?, ?)",
            (table.id, table.guild, table.channel, table.game_id),
        )
    for person in match.people.values():
        if before is None or person.id not in before.people:
            people.save(db, table.guild, person)
    _save_unseated(db, match, before)
    if before and before.table.status == "lobby":
        reached = cap.reached(db, table, match.now + match.downtime)
        # A lobby that said it was unrated does not begin rated because the cap has just lifted.
        table.cap = reached if table.status == "lobby" else reached or table.cap
    if match.edition and before and not before.edition:
        _save_beginning(db, match)
    if before and table.result != before.table.result:
        _save_result(db, match)
    changed = db.execute(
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
        db.execute("DELETE FROM seats WHERE table_id = ?", (table.id,))
        db.executemany("INSERT INTO seats VALUES (?,?,?,?,?,?,?,?,?,?)", _seat_rows(table))
    db.executemany(
        "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?)",
        [
            (table.id, e.number, e.seat, e.maker, e.move, _json(e.events), e.at)
            for e in match.unsaved
        ],
    )
    db.execute("REPLACE INTO unpublished VALUES (?, ?)", (table.id, table.revision))
    stamp_clock(db, match.now, match.downtime)


def load(db: Connection, table_id: str) -> Match | None:
    row = db.execute(
        "SELECT document, edition, hidden, state, state_version FROM tables WHERE id = ?",
        (table_id,),
    ).fetchone()
    if row is None:
        return None
    document, edition, hidden, state, version = row
    table = documents.decode(document)
    match = Match(table, people.at_table(db, table_id))
    if edition is not None:
        match.edition = editions.load(db, table.game, edition)
        match.hidden = msgspec.json.decode(hidden, type=Hidden)
        match.state = _state(table.game, state, version)
        rows = db.execute(
            f"{_ENTRY} AND (events != '[]' OR maker = 'timeout') ORDER BY number DESC LIMIT ?",
            (table_id, RECENT_ENTRIES),
        )
        match.recent = tuple(map(Recent.of, reversed(_entries(table.game, rows))))
    if table.status == "playing" and table.seats[0].attendance is None:
        _count_turns(db, match)
    return match


def history(db: Connection, table: Table) -> list[Entry]:
    """Every move up to this revision of the table, secrets included."""
    rows = db.execute(f"{_ENTRY} AND number <= ? ORDER BY number", (table.id, table.moves))
    return _entries(table.game, rows)


def open_in_channel(db: Connection, channel: int) -> str | None:
    row = db.execute(
        "SELECT id FROM tables WHERE channel = ? AND ending IS NULL", (channel,)
    ).fetchone()
    return str(row[0]) if row else None


def open_in_guild(db: Connection, guild: int) -> list[str]:
    rows = db.execute("SELECT id FROM tables WHERE guild = ? AND ended_at IS NULL", (guild,))
    return [table_id for (table_id,) in rows]


def last_options(db: Connection, channel: int, game_id: str) -> Options | None:
    row = db.execute(
        "SELECT options FROM last_options WHERE channel = ? AND game = ?", (channel, game_id)
    ).fetchone()
    return msgspec.json.decode(row[0], type=Options) if row else None


def due(db: Connection, now: float) -> tuple[list[str], float | None]:
    """The tables to wake now, and when the next one is due."""
    rows = db.execute("SELECT id FROM tables WHERE wake_at <= ? ORDER BY wake_at", (now,))
    (later,) = db.execute("SELECT min(wake_at) FROM tables WHERE wake_at > ?", (now,)).fetchone()
    return [table_id for (table_id,) in rows], later


def stamp_clock(db: Connection, now: float, downtime: float) -> None:
    meta.put(db, "clock", _json((now, downtime)))


def stamped_clock(db: Connection) -> Stamp | None:
    stamp = meta.get(db, "clock")
    return msgspec.json.decode(stamp, type=Stamp) if stamp else None


def _count_turns(db: Connection, match: Match) -> None:
    """For a game that was running under the first release, which counted moves instead."""
    seats = match.table.seats
    moves = ((entry.seat, entry.maker, entry.move) for entry in history(db, match.table))
    for seat, counted in zip(
        seats, attendance.replayed(match.rules, len(seats), moves), strict=True
    ):
        seat.attendance = counted


def _save_unseated(db: Connection, match: Match, before: Match | None) -> None:
    table = match.table
    for person in match.unsaved_people:
        people.save(db, table.guild, person)
    if match.unsaved_people or (before and table.removed != before.table.removed):
        named = [*table.removed, *(person.id for person in match.unsaved_people)]
        db.execute("DELETE FROM unseated WHERE table_id = ?", (table.id,))
        db.executemany("INSERT INTO unseated VALUES (?, ?)", [(table.id, p) for p in named])


def _save_beginning(db: Connection, match: Match) -> None:
    table = match.table
    assert match.edition is not None
    db.execute(
        "UPDATE tables SET edition = ?, rules_version = ? WHERE id = ?",
        (editions.save(db, match.edition), table.rules_version, table.id),
    )
    db.execute(
        "REPLACE INTO last_options VALUES (?, ?, ?, ?)",
        (table.channel, table.game_id, table.guild, _json(table.options)),
    )
    cap.count(db, table)


def _save_result(db: Connection, match: Match) -> None:
    table = match.table
    assert table.result is not None
    if table.result.voided:
        results.strike(db, table)
        return
    table.result = results.record(db, table)
    db.execute(
        "UPDATE tables SET ended_at = ?, ending = ? WHERE id = ?",
        (table.result.wall_time, table.result.ending, table.id),
    )


def _seat_rows(table: Table) -> list[tuple[object, ...]]:
    placings = table.result.placings if table.result else ()
    levels = table.levels
    rows = []
    for number, seat in enumerate(table.seats):
        placing = placings[number] if placings else Placing(None)
        score = placing.score[0] if placing.score else None
        who = (seat.player, seat.ai, levels[number] if levels else None, seat.resigned_at)
        rows.append((table.id, number, *who, placing.place, score, placing.forfeit, placing.won))
    return list(rows)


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
