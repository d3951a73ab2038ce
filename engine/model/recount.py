"""Attendance for a game that was running under the first release, which counted moves instead."""

import dataclasses
from collections.abc import Iterable

from msgspec.structs import replace

from engine.model import attendance
from engine.model.entries import Entry
from engine.model.match import Match
from engine.model.table import Table


def is_needed(table: Table) -> bool:
    return table.status == "playing" and table.seats[0].attendance is None


def recounted(match: Match, history: Iterable[Entry]) -> Match:
    """A copy with each seat's turns counted. It replays the whole game, so it is slow."""
    table, moves = match.table, ((entry.seat, entry.maker, entry.move) for entry in history)
    counts = attendance.replayed(match.rules, len(table.seats), moves)
    seats = [replace(seat, attendance=it) for seat, it in zip(table.seats, counts, strict=True)]
    return dataclasses.replace(match, table=replace(table, seats=seats))
