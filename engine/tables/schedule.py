"""When things fall due at a table: deadlines, pings, roll calls and expiry."""

from engine.tables.match import Match
from engine.tables.model import Maker, Pace, Seat, Table

MINUTE, HOUR, DAY = 60, 3600, 86400

TURN_LIMIT: dict[Pace, int] = {"live": 2 * MINUTE, "slow": DAY}
PING_DELAY = 20
QUIET = 3 * MINUTE
LAST_CALL = 3 * HOUR
MISSES_UNTIL_AWAY = 2
LOBBY_LIFE = 30 * MINUTE
IDLE_LIFE = 7 * DAY
# Discord does not say who leaves a server, so a long wait is checked on.
ROLL_CALLS = (10 * MINUTE, HOUR, 6 * HOUR, DAY, 3 * DAY)


def is_running(table: Table) -> bool:
    return table.status == "playing" and table.stop is None


def is_timed(table: Table) -> bool:
    return is_running(table) and table.held_at is None


def deadline(table: Table) -> float | None:
    limit = TURN_LIMIT.get(table.pace)
    return table.turn_at + limit if limit and is_timed(table) else None


def vote_life(table: Table) -> int:
    return 5 * MINUTE if table.pace == "live" else DAY


def expiry(table: Table) -> float | None:
    if table.status == "over" or deadline(table) is not None:
        return None
    # Between people only a move counts, or a loser could stall for ever by asking for things.
    if is_timed(table) and not table.is_solo:
        return table.turn_at + IDLE_LIFE
    return table.active_at + _life(table)


def expiry_warning(table: Table) -> float | None:
    if (expires := expiry(table)) is None:
        return None
    return expires - {LOBBY_LIFE: 5 * MINUTE, DAY: LAST_CALL, IDLE_LIFE: DAY}[_life(table)]


def _life(table: Table) -> int:
    if table.status == "lobby":
        return DAY if table.pace == "slow" else LOBBY_LIFE
    return IDLE_LIFE


def ping_due(table: Table, seat: Seat) -> float | None:
    if table.is_solo or not is_timed(table):
        return None
    if table.pace == "slow":
        return {0: table.turn_at, 1: table.turn_at + DAY - LAST_CALL}.get(seat.pinged)
    if seat.pinged:
        return None
    if table.turn_at - seat.seen_at >= QUIET:
        return table.turn_at
    return max(table.turn_at, seat.seen_at) + PING_DELAY


def roll_call_due(table: Table) -> float | None:
    if table.is_solo or not is_timed(table) or table.roll_calls >= len(ROLL_CALLS):
        return None
    return table.turn_at + ROLL_CALLS[table.roll_calls]


def automatic_move(match: Match, now: float) -> tuple[int, Maker] | None:
    """A seat that nobody is going to click for, and who moves for it."""
    if not is_running(match.table):
        return None
    for seat in match.table.waiting:
        if (maker := match.maker_for(seat)) != "person":
            return seat, maker
    due = deadline(match.table)
    return (match.table.waiting[0], "timeout") if due is not None and due <= now else None


def wake_at(match: Match) -> float | None:
    table = match.table
    if table.status == "over":
        return None
    if automatic_move(match, match.now):
        return match.now
    warned = table.notice is not None and table.notice.kind == "expiry"
    times = [
        deadline(table),
        roll_call_due(table),
        expiry(table) if warned else expiry_warning(table),
        *(ping_due(table, table.seats[seat]) for seat in match.awaited_people),
        *(vote.until for vote in table.votes.values()),
    ]
    return min(time for time in times if time is not None)
