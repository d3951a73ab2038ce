"""Operations on a table's clocks: starting a turn, pausing, and time that is given back."""

from msgspec.structs import replace

from engine.model import schedule
from engine.model.match import Match
from engine.model.table import Seat


def restart_turn(match: Match) -> None:
    table = match.table
    table.turn_at, table.roll_calls, table.notice = match.now, 0, None
    for seat in table.seats:
        seat.pinged = 0


def begin_turn(match: Match, turn: int, mover: int | None) -> None:
    """If a live game has stood still, whatever the cause, only the mover is known to be here."""
    table, wall_time = match.table, match.now + match.downtime
    lasted = wall_time - (table.turn_wall_time or wall_time)
    for number in table.available:
        seat = table.seats[number]
        if seat.clock == "excused" and seat.missed_turn == table.turn:
            seat.clock = "running"  # its day of grace is spent
        elif table.pace == "live" and lasted > schedule.LONG_BREAK and number != mover:
            seat.clock = "excused"
    for seat in table.seats:
        seat.offers = seat.changes = 0
    table.turn, table.turn_wall_time = turn, wall_time
    restart_turn(match)


def overtime(match: Match, seat: Seat) -> float:
    """The reserve that a seat which must decide has used on this turn."""
    table = match.table
    if (due := schedule.due_at(table, seat)) is None:
        return 0
    until = match.now if table.held_at is None else table.held_at
    return min(max(0, until - due), schedule.reserve_of(table, seat))


def pause(match: Match) -> None:
    table = match.table
    for number in table.waiting:  # their turn will start afresh, but not their reserve
        table.seats[number].reserve_spent += overtime(match, table.seats[number])
    table.stop, table.paused_turn = "paused", table.turn
    table.paused_wall_time, table.active_at = match.now + match.downtime, match.now


def resume(match: Match, resumer: int) -> None:
    """After a long pause the others may be asleep, so their clocks wait for them."""
    table = match.table
    table.stop, table.turn_wall_time = None, match.now + match.downtime
    restart_turn(match)
    for number in table.available:
        if number != resumer:
            start_after(
                match, table.seats[number], match.now + match.downtime - table.paused_wall_time
            )


def shut_out(match: Match, seat: Seat) -> None:
    if seat.clock != "shut_out":
        seat.clock, seat.clock_since = "shut_out", match.now
        match.table.roll_call_at = match.now + schedule.FIRST_RECHECK


def start_after(match: Match, seat: Seat, gap: float) -> None:
    """Start a seat's clock afresh, after `gap` seconds in which its owner could not play."""
    is_long = gap > schedule.LONG_BREAK and match.table.pace in schedule.TURN_LIMIT
    if is_long or seat.clock != "excused":
        seat.clock = "excused" if is_long else "running"
    seat.clock_since, seat.pinged = match.now, 0


def start_for_click(match: Match, user: int) -> None:
    """Their click shows that they are here, and can play."""
    number = match.seat_of(user)
    if number is not None and (seat := match.table.seats[number]).clock != "running":
        if number in match.table.waiting:
            seat.reserve_spent += overtime(match, seat)
        seat.clock, seat.clock_since, seat.seen_at = "running", match.now, match.now


def start_no_sooner(match: Match, time: float) -> None:
    """Until then the table shows an earlier moment, so nobody can see that their turn has come."""
    for number in match.table.available:
        seat = match.table.seats[number]
        seat.clock_since = max(seat.clock_since, time)


def hold(match: Match, since: float) -> None:
    """Stop the table's clock, because its players cannot see it."""
    if match.table.held_at is None and match.table.status != "over":
        match.table.held_at = since


def release(match: Match, since: float) -> None:
    """Give back the time during which the table was out of date."""
    table = match.table
    if table.status == "over":
        return
    if table.held_at is not None:
        since, table.held_at = min(since, table.held_at), None

    def moved_on(time: float) -> float:
        return time + max(0, match.now - max(since, time))

    table.turn_at, table.active_at = moved_on(table.turn_at), moved_on(table.active_at)
    for seat in table.seats:
        if seat.clock_since and seat.clock != "shut_out":
            seat.clock_since = moved_on(seat.clock_since)
    table.votes = {
        motion: replace(vote, until=vote.until + max(0, match.now - since))
        for motion, vote in table.votes.items()
    }


def hold_for_bot(match: Match) -> None:
    """The bot has been removed from the table's server."""
    if match.table.status != "over" and match.table.bot_removed_at is None:
        match.table.bot_removed_at = match.now


def release_for_bot(match: Match) -> None:
    """The bot is back in the table's server."""
    table = match.table
    if (since := table.bot_removed_at) is not None:
        table.bot_removed_at = None
        release(match, since)
        if table.status == "playing" and match.now - since > schedule.LONG_BREAK:
            for number in table.available:
                start_after(match, table.seats[number], match.now - since)
