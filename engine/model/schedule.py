"""When things fall due at a table: deadlines, pings, roll calls and expiry."""

from engine.model.attendance import Maker
from engine.model.match import Match
from engine.model.table import Pace, Seat, Table

MINUTE, HOUR, DAY = 60, 3600, 86400

TURN_LIMIT: dict[Pace, int] = {
    "live": 2 * MINUTE,
    "slow12": 12 * HOUR,
    "slow": DAY,
    "slow48": 2 * DAY,
}
RESERVE = 3 * DAY  # each person's in a slow game, which is spent before a turn is missed
PING_DELAY = 20
QUIET = 3 * MINUTE
STILL_LOOKING = 10 * MINUTE  # after a click in a slow game, in which nobody is pinged
LAST_CALL = 3 * HOUR
MISSES_UNTIL_AWAY = 2
# After a longer break, a seat's clock waits for its owner's click, for at most `GRACE`.
LONG_BREAK, GRACE = 10 * MINUTE, DAY
LOBBY_LIFE = 30 * MINUTE
IDLE_LIFE = 7 * DAY
PAUSE_LIFE = 31 * DAY
LIVE_ROUND_PATIENCE = 10 * MINUTE  # with a table that a whole live tournament waits for
# Discord does not say who leaves a server or loses a channel, so a long wait is checked on.
ROLL_CALLS = (10 * MINUTE, HOUR, 6 * HOUR, DAY, 3 * DAY)
# Someone who is shut out is checked on less and less often, between these.
FIRST_RECHECK, SLOWEST_RECHECK = MINUTE, HOUR


def is_running(table: Table) -> bool:
    """Whether moves can be made."""
    is_stopped = table.stop or table.is_closing or table.bot_removed_at is not None
    return table.status == "playing" and not is_stopped


def is_timed(table: Table) -> bool:
    """Whether time counts: it is running, and its players can see it."""
    return is_running(table) and table.held_at is None


def grace(table: Table) -> int:
    return _round_patience(table) or GRACE


def _round_patience(table: Table) -> int | None:
    """For how long a table may stand still, if others wait for it."""
    if table.policy.ends != "played_out":
        return None
    return LIVE_ROUND_PATIENCE if table.pace == "live" else DAY


def _waited_since(table: Table, seat: Seat) -> float:
    return max(table.turn_at, seat.clock_since)


def reserve_of(table: Table, seat: Seat) -> float:
    """What was left of it when this turn began."""
    return RESERVE - seat.reserve_spent if table.is_slow else 0


def due_at(table: Table, seat: Seat) -> float | None:
    """When the turn's own time is up. It does not check that the seat has anything to decide."""
    limit = TURN_LIMIT.get(table.pace)
    if not (limit and is_running(table) and seat.has_clock):
        return None
    return _waited_since(table, seat) + (grace(table) if seat.clock == "excused" else 0) + limit


def deadline_of(table: Table, seat: Seat) -> float | None:
    """When the AI takes the turn over, which is once any reserve is spent too."""
    due = due_at(table, seat)
    return due + reserve_of(table, seat) if due is not None and is_timed(table) else None


def is_on_reserve(table: Table, seat: Seat, now: float) -> bool:
    """For a seat that must decide."""
    due = due_at(table, seat)
    return due is not None and due <= now and reserve_of(table, seat) > 0


def deadline(table: Table) -> float | None:
    """The earliest of those who must decide."""
    times = (deadline_of(table, table.seats[seat]) for seat in table.waiting)
    return min((time for time in times if time is not None), default=None)


def vote_life(table: Table) -> int:
    return 5 * MINUTE if table.pace == "live" else max(DAY, TURN_LIMIT.get(table.pace, 0))


def time_to_come_back(table: Table) -> int:
    """Before the game is called off without those who are away."""
    return 10 * MINUTE if table.pace == "live" and not (table.shut_out or table.unseen) else DAY


def closes_at(table: Table) -> float | None:
    """When a game that is being called off stops waiting for those who are away."""
    return table.votes["end"].until if table.is_closing and table.held_at is None else None


def expiry(table: Table) -> float | None:
    """When a table that has no deadline has been idle for too long."""
    if table.status == "over" or deadline(table) is not None or closes_at(table) is not None:
        return None
    # Between people only a move counts, or a loser could stall for ever by asking for things.
    if is_timed(table) and table.policy.has_clock:
        since = max(_waited_since(table, table.seats[seat]) for seat in table.waiting)
        return since + _life(table)
    return max(table.active_at, table.held_at or 0) + _life(table)


def expiry_warning(table: Table) -> float | None:
    if (expires := expiry(table)) is None:
        return None
    notice = {LOBBY_LIFE: 5 * MINUTE, DAY: LAST_CALL, IDLE_LIFE: DAY, PAUSE_LIFE: 3 * DAY}
    notice[LIVE_ROUND_PATIENCE] = 5 * MINUTE
    return expires - notice[_life(table)]


def is_warned(table: Table) -> bool:
    """Whether its people have been told that it will expire."""
    return table.notice is not None and table.notice.kind == "expiry"


def stallers(match: Match) -> list[int]:
    """The seats that could move, and keep somebody else waiting."""
    table, awaited = match.table, match.awaited_people
    if not (is_timed(table) and set(table.people).difference(awaited)):
        return []
    return [seat for seat in awaited if table.seats[seat].has_clock]


def _life(table: Table) -> int:
    if patience := _round_patience(table):
        return patience
    if table.status == "lobby":
        return DAY if table.is_slow else LOBBY_LIFE
    return PAUSE_LIFE if table.stop == "paused" else IDLE_LIFE


def _slow_pings(table: Table, seat: Seat) -> list[float]:
    """As the turn begins, as any reserve does, and the last call."""
    due, reserve = due_at(table, seat) or 0, reserve_of(table, seat)
    reminder = [due] if reserve > LAST_CALL else []  # or the last call has been made already
    return sorted({_waited_since(table, seat), *reminder, due + reserve - LAST_CALL})


def is_last_call(table: Table, seat: Seat, now: float) -> bool:
    end = deadline_of(table, seat)
    return table.is_slow and end is not None and end - LAST_CALL <= now


def ping_due(table: Table, seat: Seat) -> float | None:
    if (
        not (table.policy.has_clock and is_timed(table))
        or seat.clock == "shut_out"
        or seat.is_unheard
    ):
        return None
    since = _waited_since(table, seat)
    if seat.clock == "unseen":
        return None if seat.pinged or table.restored == "without_erasures" else since
    if table.is_slow:
        due = next(iter(_slow_pings(table, seat)[seat.pinged :]), None)
        return None if due is None else max(due, seat.seen_at + STILL_LOOKING)
    if seat.pinged:
        return None
    if since - seat.seen_at >= QUIET or seat.clock == "excused":
        return since
    return max(since, seat.seen_at) + PING_DELAY


def roll_call_due(table: Table) -> float | None:
    if table.status != "playing" or not table.policy.has_clock:
        return None
    times = [] if table.roll_call_at is None else [table.roll_call_at]
    if is_timed(table) and table.roll_calls < len(ROLL_CALLS):
        times.append(table.turn_at + ROLL_CALLS[table.roll_calls])
    return min(times, default=None)


def next_recheck(table: Table, now: float) -> float | None:
    """When to ask again about those who are shut out."""
    ages = [now - table.seats[seat].clock_since for seat in table.shut_out]
    return now + min(max(min(ages), FIRST_RECHECK), SLOWEST_RECHECK) if ages else None


def automatic_move(match: Match, now: float) -> tuple[int, Maker] | None:
    """A seat that nobody is going to click for, and who moves for it."""
    table = match.table
    if not is_running(table):
        return None
    for seat in table.waiting:
        if (maker := match.maker_for(seat)) != "person":
            return seat, maker
    for seat in table.waiting:
        if (due := deadline_of(table, table.seats[seat])) is not None and due <= now:
            return seat, "timeout"
    return None


def wake_at(match: Match, now: float) -> float | None:
    """When the table next needs something done that nobody clicks for."""
    table = match.table
    if table.status == "over" or table.bot_removed_at is not None:
        return None
    if automatic_move(match, now):
        return now
    times = [deadline(table), roll_call_due(table), closes_at(table)]
    times += [vote.until for vote in table.votes.values() if vote.stage != "closing"]
    if is_warned(table):
        times.append(expiry(table))  # the warning stands in for any ping
    else:
        times.append(expiry_warning(table))
        times += [ping_due(table, table.seats[seat]) for seat in match.awaited_people]
    return min(time for time in times if time is not None)
