"""People coming and going in a running game: absence, returning and resigning."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from engine.model import clocks, ending, schedule
from engine.model.match import Match
from engine.model.refusals import Reason, RefusalError, StaleError
from engine.model.table import Access, Person, Table


def require_playing(table: Table) -> None:
    if table.status != "playing":
        raise StaleError(Reason.GAME_OVER if table.status == "over" else Reason.NOT_BEGUN)


def playing_seat(match: Match, user: int) -> int:
    require_playing(match.table)
    return match.seated(user)


def active_seat(match: Match, user: int) -> int:
    """For something that only a person who is here can do, and so brings back one who is away."""
    number = playing_seat(match, user)
    if match.table.seats[number].away:
        come_back(match, user)
    return number


def count_miss(match: Match, number: int) -> None:
    """A turn is missed once, however many moves it takes."""
    table = match.table
    seat = table.seats[number]
    if seat.missed_turn != table.turn:
        seat.missed_turn = table.turn
        seat.misses += 1
        seat.away = seat.misses >= schedule.MISSES_UNTIL_AWAY
        _pass_on_host(match)


def sleep_if_deserted(match: Match) -> None:
    table = match.table
    if table.status == "playing" and not table.present and table.stop != "asleep":
        table.stop, table.active_at = "asleep", match.now


def come_back(match: Match, user: int) -> None:
    table = match.table
    number = playing_seat(match, user)
    seat = table.seats[number]
    if not seat.away:
        raise RefusalError(Reason.NOT_AWAY)
    seat.away, seat.misses = False, 0
    _pass_on_host(match)
    if table.stop == "asleep":
        table.stop = None
        clocks.restart_turn(match)


def resume(match: Match, user: int) -> None:
    playing_seat(match, user)
    if match.table.stop != "paused":
        raise StaleError(Reason.NOT_PAUSED)
    clocks.resume(match, active_seat(match, user))


def end_as_moderator(match: Match, moderator: Person) -> None:
    require_playing(match.table)
    if match.has_played(moderator.user):
        raise RefusalError(Reason.NOT_ON_OFFER)
    ending.end_as_moderator(match, moderator)


def resign(match: Match, user: int) -> None:
    give_up_seats(match, [playing_seat(match, user)])


def give_up_seats(match: Match, seats: Iterable[int]) -> None:
    """All at once, so that none of them is left as the winner."""
    table = match.table
    if table.policy.ends == "at_will":
        ending.void(match, "ended")
        return
    for number in seats:
        table.seats[number].resigned_at = table.moves
    ending.end_if_forced(match)
    if table.status == "playing":
        _pass_on_host(match)
        sleep_if_deserted(match)


def is_news(match: Match, seat: int, access: Access) -> bool:
    """Whether what a roll call has found would change the seat."""
    is_shut_out = match.table.seats[seat].clock == "shut_out"
    return access == "gone" or is_shut_out != (access == "shut_out")


def note_access(match: Match, found: Mapping[int, Access]) -> None:
    """What a roll call has found, by seat. Whoever has left the server has resigned."""
    table = match.table
    require_playing(table)
    match.is_roll_called = True
    news = {n: found[n] for n in table.people if n in found and is_news(match, n, found[n])}
    for number, access in news.items():
        seat = table.seats[number]
        if access == "shut_out":
            clocks.shut_out(match, seat)
        elif access == "open":
            clocks.start_after(match, seat, match.now - seat.clock_since)
    if news and table.is_closing:
        # Whoever it waits for gets the whole time to come back in, and is told so.
        until = match.now + schedule.time_to_come_back(table)
        table.votes["end"], table.notice = replace(table.votes["end"], until=until), None
    if gone := [number for number, access in news.items() if access == "gone"]:
        give_up_seats(match, gone)


def note_roll_call(match: Match, asked_at: float | None) -> None:
    """Set the next one. `asked_at` is the table's `roll_call_at` from before this one."""
    table = match.table
    table.roll_calls = sum(table.turn_at + wait <= match.now for wait in schedule.ROLL_CALLS)
    if table.roll_call_at == asked_at:
        table.roll_call_at = schedule.next_recheck(table, match.now)


def _pass_on_host(match: Match) -> None:
    table = match.table
    players = [table.seats[seat].player for seat in table.present or table.people]
    if table.host not in players:
        table.host = players[0] or table.host
