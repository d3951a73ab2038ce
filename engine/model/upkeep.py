"""What the passing of time does to a table."""

from engine.model import clocks, ending, presence, schedule, votes
from engine.model.alerts import may_be_notified
from engine.model.match import Match
from engine.model.refusals import Reason, StaleError
from engine.model.table import Notice, NoticeKind, Table


def catch_up(match: Match) -> None:
    """It runs after every operation, and at `wake_at`. It costs nobody anything."""
    table = match.table
    if table.bot_removed_at is not None:
        return
    if table.status == "playing":
        votes.count(match)
    if table.status == "over":
        return
    warning = schedule.expiry_warning(table)
    if schedule.closes_at(table) is not None:
        _notify_once(table, "closing", tuple(votes.undecided(table)))
    elif warning is not None and warning <= match.now:
        seats = match.awaited_people if schedule.is_running(table) else table.people
        _notify_once(table, "expiry", tuple(seats))
    else:
        if schedule.is_warned(table):
            table.notice = None
        _ping(match)


def expire(match: Match) -> None:
    """Whoever keeps others waiting has resigned. If nobody does, the game is void."""
    table = match.table
    if (due := schedule.expiry(table)) is None or due > match.now:
        raise StaleError(Reason.MOVED_ON)
    # With no clock, never moving again would otherwise be a way out of a lost game.
    if stallers := schedule.stallers(match):
        clocks.restart_turn(match)
        presence.give_up_seats(match, stallers)
    else:
        ending.void(match, "expired")


def _notify_once(table: Table, kind: NoticeKind, seats: tuple[int, ...]) -> None:
    if table.notice is None or table.notice.kind != kind:
        _notify(table, kind, seats, seats)


def _notify(table: Table, kind: NoticeKind, seats: tuple[int, ...], loud: tuple[int, ...]) -> None:
    seats, loud = (tuple(s for s in some if may_be_notified(table, s)) for some in (seats, loud))
    table.notices += 1
    table.notice = Notice(kind, seats, loud, table.notices)


def _ping(match: Match) -> None:
    table = match.table
    if table.status == "lobby":
        awaited = table.yet_to_accept
        due = tuple(seat for seat in awaited if not table.seats[seat].pinged)
    else:
        awaited = match.awaited_people if schedule.is_running(table) else []
        times = {seat: schedule.ping_due(table, table.seats[seat]) for seat in awaited}
        due = tuple(seat for seat, time in times.items() if time is not None and time <= match.now)
    if table.notice and not set(table.notice.seats) & set(awaited):
        table.notice = None
    if not due:
        return
    for seat in due:
        table.seats[seat].pinged += 1
    named = tuple(seat for seat in awaited if table.seats[seat].pinged)
    is_last = any(schedule.is_last_call(table, table.seats[seat], match.now) for seat in due)
    kind: NoticeKind = "terms" if table.status == "lobby" else "last_call" if is_last else "turn"
    _notify(table, kind, named, due)
