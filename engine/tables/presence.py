"""People coming and going in a running game: absence, pauses, resigning and calling it off."""

from engine.tables import ending, schedule
from engine.tables.match import Match
from engine.tables.model import Motion, RefusalError, StaleError, Table, Vote


def require_playing(table: Table) -> None:
    if table.status != "playing":
        over = table.status == "over"
        raise StaleError("This game is over." if over else "The game has not begun yet.")


def playing_seat(match: Match, user: int) -> int:
    require_playing(match.table)
    return match.seated(user)


def restart_turn(match: Match) -> None:
    table = match.table
    table.turn_at, table.roll_calls, table.notice = match.now, 0, None
    for seat in table.seats:
        seat.pinged = 0


def count_miss(match: Match, number: int) -> None:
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
        raise RefusalError("You already hold your seat.")
    seat.away, seat.misses = False, 0
    _pass_on_host(match)
    if table.stop == "asleep":
        table.stop = None
        restart_turn(match)


def ask_to_pause(match: Match, user: int) -> None:
    table = match.table
    seat = playing_seat(match, user)
    if table.stop:
        raise RefusalError("The game has already stopped.")
    if table.seats[seat].away:
        raise RefusalError("Press **I'm back** on the table first.")
    # Otherwise a losing majority could stop the clock for ever.
    if table.paused_turn == table.turn:
        raise RefusalError("This turn has had its pause. You can ask again on the next.")
    if 2 * len(set(_vote(match, "pause", seat)) & set(table.present)) > len(table.present):
        table.stop, table.paused_turn = "paused", table.turn
        del table.votes["pause"]


def resume(match: Match, user: int) -> None:
    playing_seat(match, user)
    if match.table.stop != "paused":
        raise StaleError("The game is not paused.")
    match.table.stop = None
    restart_turn(match)


def ask_to_end(match: Match, user: int, is_moderator: bool) -> None:
    table = match.table
    if is_moderator and table.status == "playing" and not match.has_played(user):
        ending.void(match, "moderator")
        return
    if set(_vote(match, "end", playing_seat(match, user))) >= set(table.people):
        ending.void(match, "ended" if table.is_solo else "agreed")


def resign(match: Match, user: int) -> None:
    table = match.table
    seat = playing_seat(match, user)
    if table.is_solo:
        ending.void(match, "ended")
        return
    table.seats[seat].resigned_at = table.moves
    table.votes = {}
    if len(table.people) == 1:
        ending.leave_to_last_person(match)
    else:
        _pass_on_host(match)
        sleep_if_deserted(match)


def leave_server(match: Match, user: int) -> None:
    """They resign, and a vote to end that was waiting for them goes on without them."""
    table = match.table
    vote = table.votes.get("end")
    resign(match, user)
    if vote and vote.until > match.now and table.status == "playing":
        if agreed := tuple(seat for seat in vote.seats if seat in table.people):
            table.votes["end"] = Vote(agreed, vote.until)
        if len(agreed) == len(table.people):
            ending.void(match, "agreed")


def note_roll_call(match: Match, turn: int) -> None:
    if match.table.turn == turn:
        match.table.roll_calls += 1


def _vote(match: Match, motion: Motion, seat: int) -> tuple[int, ...]:
    table = match.table
    vote = table.votes.get(motion)
    if vote is None or vote.until <= match.now:
        vote = Vote((), match.now + schedule.vote_life(table))
    if seat in vote.seats:
        raise RefusalError("You have already asked. The table shows who else agrees.")
    table.votes[motion] = Vote((*vote.seats, seat), vote.until)
    return table.votes[motion].seats


def _pass_on_host(match: Match) -> None:
    table = match.table
    players = [table.seats[seat].player for seat in table.present or table.people]
    if table.host not in players:
        table.host = players[0] or table.host
