"""What the passing of time does to a table. It runs after every operation, and at `wake_at`."""

from engine.tables import ending, schedule
from engine.tables.match import Match
from engine.tables.model import Notice


def catch_up(match: Match) -> None:
    table = match.table
    if table.status == "over":
        return
    table.votes = {motion: vote for motion, vote in table.votes.items() if vote.until > match.now}
    warning, expiry = schedule.expiry_warning(table), schedule.expiry(table)
    warned = table.notice is not None and table.notice.kind == "expiry"
    if warning is None or expiry is None or match.now < warning:
        table.notice = None if warned else table.notice
        _ping(match)
    elif not warned:
        seats = tuple(match.awaited_people if schedule.is_running(table) else table.people)
        table.notices += 1
        table.notice = Notice("expiry", table.notices, seats, seats)
    elif expiry <= match.now:
        ending.expire(match)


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
    table.turn_at += max(0, match.now - max(since, table.turn_at))
    table.active_at += max(0, match.now - max(since, table.active_at))


def _ping(match: Match) -> None:
    table = match.table
    awaited = match.awaited_people if schedule.is_running(table) else []
    if table.notice and not set(table.notice.seats) & set(awaited):
        table.notice = None
    times = {seat: schedule.ping_due(table, table.seats[seat]) for seat in awaited}
    due = tuple(seat for seat, time in times.items() if time is not None and time <= match.now)
    if not due:
        return
    for seat in due:
        table.seats[seat].pinged += 1
    named = tuple(seat for seat in awaited if table.seats[seat].pinged)
    again = table.seats[due[0]].pinged > 1
    table.notices += 1
    table.notice = Notice("last_call" if again else "turn", table.notices, named, due)
