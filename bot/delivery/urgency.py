"""Which panels cannot wait, when the bot is behind or the global limit is under pressure."""

from engine.model import schedule
from engine.model.match import Match


def cue(match: Match, user: int, is_in_use: bool) -> object:
    """While the bot is behind, a panel is redrawn at once only when this changes to a value.

    It follows the buttons of a panel that is in use, or that holds the only way on.
    """
    table, seat = match.table, match.seat_of(user)
    if seat is None or not schedule.is_running(table):
        return table.status, table.stop
    if not (is_in_use or _decides_with_others(match, seat)):
        return None
    decision = seat in table.waiting and table.decision_tag
    return decision, table.seats[seat].last_move, match.answer_of(seat)


def is_called_for(match: Match, user: int, wants_pings: bool) -> bool:
    """Whether a DM is worth a share of the global limit, even while that is under pressure."""
    table, seat = match.table, match.seat_of(user)
    if table.status == "over":
        return True
    if seat is None or seat not in table.waiting:
        return False
    return _decides_with_others(match, seat) or (wants_pings and table.seats[seat].pinged > 0)


def _decides_with_others(match: Match, seat: int) -> bool:
    """The board cannot offer such a decision."""
    return seat in match.table.waiting and len(match.table.waiting) > 1
