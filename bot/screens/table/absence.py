"""The clock, and what missing it costs."""

from collections.abc import Iterable, Iterator

from bot.screens.names import SeatNames
from bot.screens.reader import Phrase, Reader
from bot.screens.table.countdown import countdowns
from engine.model import schedule
from engine.model.match import TableView


def clock_lines(reader: Reader, seen: TableView, names: SeatNames) -> Iterator[str]:
    """For a running game."""
    table = seen.table
    if countdown := " ".join(countdowns(reader, seen, names)):
        yield f"-# ⏱️ {countdown}"
    awaited = set(table.waiting).intersection(table.present)
    if excused := sorted(seat for seat in awaited if table.seats[seat].clock == "excused"):
        waits = Phrase("-# After the break, the clock waits up to a day for {names}.")
        if schedule.grace(table) < schedule.GRACE:
            waits = Phrase("-# After the break, the clock waits up to ten minutes for {names}.")
        yield reader.text(waits, names=names.of(excused))
    if unseen := table.unseen:
        yield reader.plural(
            "-# No time runs out for {names} until they press a button here.",
            "-# No time runs out for {names} until they press a button here.",
            len(unseen),
            names=names.of(unseen),
        )
    if shut_out := table.shut_out:
        yield reader.plural(
            "-# {names} cannot reach the table, so their clock is stopped.",
            "-# {names} cannot reach the table, so their clock is stopped.",
            len(shut_out),
            names=names.of(shut_out),
        )
    if away := sorted(set(table.people) - {*table.present, *table.shut_out}):
        yield reader.plural(
            "-# The AI plays for {names} until they press **I'm back**.",
            "-# The AI plays for {names} until they press **I'm back**.",
            len(away),
            names=names.of(away),
        )


def own_misses(reader: Reader, seen: TableView) -> str | None:
    """For someone who has missed a turn: how many more they may miss."""
    counted = None if seen.seat is None else seen.table.seats[seen.seat].attendance
    if counted is None or not counted.missed:
        return None
    missed = reader.plural(
        "You have missed {missed} of your {n} turn.",
        "You have missed {missed} of your {n} turns.",
        counted.turns,
        missed=counted.missed,
    )
    if seen.seat not in seen.table.present:
        outlook = reader.text("You will rank last unless you press **I'm back**.")
    elif counted.is_too_poor:
        outlook = reader.plural(
            "You will rank last unless you play {n} more turn without a miss.",
            "You will rank last unless you play {n} more turns without a miss.",
            counted.turns_to_recover,
        )
    elif not counted.misses_left:
        outlook = reader.text("Miss your next turn, and you may rank last.")
    else:
        outlook = reader.plural(
            "You may miss {n} more without ranking last.",
            "You may miss {n} more without ranking last.",
            counted.misses_left,
        )
    return f"{missed} {outlook}"


def misses_of(
    reader: Reader, seen: TableView, names: SeatNames, seats: Iterable[int]
) -> Iterator[str]:
    """The same in public, for those whose time has just run out."""
    for seat in seats:
        counted, name = seen.table.seats[seat].attendance, names.bold[seat]
        if counted is None or seat not in seen.table.present or seen.table.status == "over":
            continue
        if counted.is_too_poor:
            yield reader.plural(
                "-# {name} will rank last unless they play {n} more turn without a miss.",
                "-# {name} will rank last unless they play {n} more turns without a miss.",
                counted.turns_to_recover,
                name=name,
            )
        elif counted.misses_left:
            yield reader.plural(
                "-# {name} may miss {n} more turn without ranking last.",
                "-# {name} may miss {n} more turns without ranking last.",
                counted.misses_left,
                name=name,
            )
        else:
            yield reader.text("-# {name} may rank last if they miss their next turn.", name=name)
