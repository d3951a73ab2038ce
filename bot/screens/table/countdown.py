"""How long a turn may still take, and what is left in reserve."""

from collections.abc import Iterator

from bot.screens.markup import moment
from bot.screens.names import SeatNames
from bot.screens.reader import Phrase, Reader
from engine.model import schedule
from engine.model.match import TableView


def countdowns(reader: Reader, seen: TableView, names: SeatNames) -> Iterator[str]:
    """Sentences for a running game. Someone who must decide is shown only their own time."""
    table = seen.table
    in_time: list[tuple[float, bool]] = []
    late: list[str] = []
    for number in [seen.seat] if seen.seat in table.waiting else table.waiting:
        seat = table.seats[number]
        due, deadline = schedule.due_at(table, seat), schedule.deadline_of(table, seat)
        if due is None or deadline is None:
            continue
        if not schedule.is_on_reserve(table, seat, seen.now):
            in_time.append((due, deadline > due))
            continue
        when = moment(deadline + seen.downtime)
        if number == seen.seat:
            yield reader.text("You are using your reserve, which runs out {when}.", when=when)
            return
        line = Phrase("{name} is using their reserve, which runs out {when}.")
        late.append(reader.text(line, name=names.bold[number], when=when))
    if seen.seat is None:
        yield from late
    # Beside their own reserve, another's time would read as theirs.
    is_waiting_for_others = table.is_slow and seen.seat not in (None, *table.waiting)
    if in_time and not is_waiting_for_others:
        due, has_reserve = min(in_time)
        # Translators: here and elsewhere, Discord shows {when} as "in 2 minutes" or the like.
        line = Phrase("Time runs out {when}.")
        if has_reserve and seen.seat is None:
            line = Phrase("Due {when}, and then reserve time is used.")
        elif has_reserve:
            # Translators: the reader's move is.
            line = Phrase("Due {when}.")
        yield reader.text(line, when=moment(due + seen.downtime))
    if table.is_slow and seen.seat is not None:
        own = _reserve(reader, schedule.reserve_of(table, table.seats[seen.seat]))
        # It comes first, or it would read as what the late player has left.
        yield " · ".join([own, *late])


def _reserve(reader: Reader, seconds: float) -> str:
    """Rounded down, so that nobody counts on more than they have."""
    days, rest = divmod(int(seconds), schedule.DAY)
    hours = rest // schedule.HOUR
    parts = [reader.plural("{n} day", "{n} days", days)] * bool(days)
    parts += [reader.plural("{n} hour", "{n} hours", hours)] * bool(hours)
    if parts:
        # Translators: a store of spare time for late turns. {time} is such as "2 days".
        return reader.text("Reserve: {time}", time=parts)
    if seconds:
        return reader.text("Reserve: under an hour")
    return reader.text("Reserve: none")
