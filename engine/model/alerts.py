"""Who is notified of something that asks for no move: being away, or the end of the game."""

from engine.model import schedule
from engine.model.match import Match
from engine.model.table import Table


def may_be_notified(table: Table, seat: int) -> bool:
    """After some restores, whoever has not clicked since may have been forgotten."""
    is_set_back = table.restored == "without_erasures" and table.seats[seat].clock == "unseen"
    return not (is_set_back or table.seats[seat].is_unheard)


def out_of_reach(table: Table) -> list[int]:
    """The seats of those who missed the ending, and cannot see its channel."""
    if (result := table.result) is None:
        return []
    is_gone = result.ending == "channel_gone"
    return [seat for seat in result.unaware if is_gone or table.seats[seat].clock == "shut_out"]


def absent(table: Table) -> list[int]:
    """The seats of those who are away, and could come back."""
    if table.status != "playing":
        return []
    away = (seat for seat in table.people if table.seats[seat].away and table.seats[seat].has_clock)
    return [seat for seat in away if may_be_notified(table, seat)]


def unaware_of_ending(match: Match) -> tuple[int, ...]:
    """For a game that is ending now: the seats of its people who are not watching."""
    table = match.table
    if table.status != "playing" or not table.policy.is_public:
        return ()
    seats = set(table.people)
    # A last resignation may be an expiry's. One that a roll call makes is of someone who has gone.
    if not match.is_roll_called:
        seats |= {n for n, seat in enumerate(table.seats) if seat.resigned_at == table.moves}
    # In a live game, people watch while the others move.
    watches_for = schedule.QUIET if table.pace == "live" else schedule.PING_DELAY
    return tuple(
        seat
        for seat in sorted(seats)
        if match.now - table.seats[seat].seen_at >= watches_for and may_be_notified(table, seat)
    )
