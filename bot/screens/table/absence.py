"""The clock, and what missing it costs."""

from collections.abc import Iterable, Iterator

from bot.screens.game import Cast
from bot.screens.reader import Reader
from bot.screens.table.cast import names
from bot.screens.words import count, moment
from engine.model import schedule
from engine.model.match import TableView


def clock_lines(seen: TableView, cast: Cast) -> Iterator[str]:
    """For a running game. Someone who must decide is shown their own deadline."""
    table = seen.table
    deadline = schedule.deadline(table)
    if seen.seat in table.waiting:
        deadline = schedule.deadline_of(table, table.seats[seen.seat])
    if deadline is not None:
        yield f"-# ⏱️ Time runs out {moment(deadline + seen.downtime)}."
    awaited = set(table.waiting).intersection(table.present)
    if excused := sorted(seat for seat in awaited if table.seats[seat].clock == "excused"):
        yield f"-# After the break, the clock waits up to a day for {names(cast, excused)}."
    if unseen := table.unseen:
        yield f"-# No time runs out for {names(cast, unseen)} until they press a button here."
    if shut_out := table.shut_out:
        yield f"-# {names(cast, shut_out)} cannot reach the table, so their clock is stopped."
    if away := sorted(set(table.people) - {*table.present, *table.shut_out}):
        yield f"-# The AI plays for {names(cast, away)} until they press **I'm back**."


def own_misses(reader: Reader, seen: TableView) -> str | None:
    """For someone who has missed a turn: how many more they may miss."""
    counted = None if seen.seat is None else seen.table.seats[seen.seat].attendance
    if counted is None or not counted.missed:
        return None
    missed = f"You have missed {counted.missed} of your {count(counted.turns, 'turn')}."
    if seen.seat not in seen.table.present:
        return f"{missed} You will rank last unless you press **I'm back**."
    if counted.is_too_poor:
        turns = count(counted.turns_to_recover, "more turn")
        return f"{missed} You will rank last unless you play {turns} without a miss."
    if not counted.misses_left:
        return f"{missed} Miss your next turn, and you may rank last."
    return f"{missed} You may miss {counted.misses_left} more without ranking last."


def misses_of(seen: TableView, cast: Cast, seats: Iterable[int]) -> Iterator[str]:
    """The same in public, for those whose time has just run out."""
    for seat in seats:
        counted = seen.table.seats[seat].attendance
        if counted is None or seat not in seen.table.present or seen.table.status == "over":
            continue
        if counted.is_too_poor:
            turns = count(counted.turns_to_recover, "more turn")
            yield f"-# {cast.names[seat]} will rank last unless they play {turns} without a miss."
        elif counted.misses_left:
            turns = count(counted.misses_left, "more turn")
            yield f"-# {cast.names[seat]} may miss {turns} without ranking last."
        else:
            yield f"-# {cast.names[seat]} may rank last if they miss their next turn."
