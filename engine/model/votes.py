"""Votes to pause a game or to call it off. `count` runs after every change to the table."""

from collections.abc import Collection

from msgspec.structs import replace

from engine.model import clocks, ending, presence, schedule
from engine.model.match import Match
from engine.model.refusals import Reason, RefusalError, StaleError
from engine.model.table import Motion, Table, Vote, new_tag

OFFERS_A_TURN = 3  # by one person; each may ping those who are away


def offer(match: Match, user: int, motion: Motion) -> None:
    """Ask the others, or agree with whoever has already asked."""
    table, number = match.table, presence.active_seat(match, user)
    require_a_say(table)
    if vote := _live(match, motion):
        _agree(match, motion, vote, number)
        return
    if motion == "pause" and not schedule.is_running(table):
        raise RefusalError(Reason.ALREADY_STOPPED)
    # Otherwise a losing majority could stop the clock for ever.
    if motion == "pause" and table.paused_turn == table.turn:
        raise RefusalError(Reason.ALREADY_PAUSED_ONCE)
    seat = table.seats[number]
    if seat.offers >= OFFERS_A_TURN:
        raise RefusalError(Reason.TOO_MANY_OFFERS, limit=OFFERS_A_TURN)
    seat.offers += 1
    _agree(match, motion, Vote((), match.now + schedule.vote_life(table), new_tag()), number)


def require_a_say(table: Table) -> None:
    if table.policy.ends == "played_out":
        raise RefusalError(Reason.MUST_BE_PLAYED_OUT)


def agree(match: Match, user: int, tag: str) -> None:
    number = presence.active_seat(match, user)
    for motion, vote in _tagged(match, [tag]).items():
        _agree(match, motion, vote, number)


def oppose(match: Match, user: int, tags: Collection[str]) -> None:
    """Withdraw from those of these votes that the user has agreed to, and decline the others."""
    number = presence.active_seat(match, user)
    votes = _tagged(match, tags)
    if all(number in vote.against for vote in votes.values()):
        raise RefusalError(Reason.ALREADY_DECLINED)
    for motion, vote in votes.items():
        if number == vote.maker or (number in vote.seats and vote.stage == "closing"):
            _put(match, motion, None)
        elif number in vote.seats:
            _put(match, motion, replace(vote, seats=tuple(s for s in vote.seats if s != number)))
        else:
            _put(match, motion, replace(vote, against=tuple({*vote.against, number})))


def lapse_for_move(match: Match, seat: int) -> None:
    """An offer is about the game as it stood, so it does not outlive its maker's next move."""
    votes = match.table.votes.items()
    match.table.votes = {motion: vote for motion, vote in votes if vote.maker != seat}


def count(match: Match) -> None:
    """Carry out the votes that have passed, and drop those that have lapsed."""
    table = match.table
    for motion in ("end", "pause"):
        if (vote := table.votes.get(motion)) is None:
            continue
        people = table.people
        vote = replace(
            vote,
            seats=tuple(seat for seat in vote.seats if seat in people),
            against=tuple(seat for seat in vote.against if seat in people),
        )
        if not vote.seats or _has_lapsed(match, vote):
            _put(match, motion, None)
        elif vote.stage == "declined":
            _put(match, motion, vote if vote.against else None)
        else:
            (_count_end if motion == "end" else _count_pause)(match, vote)


def close(match: Match) -> None:
    """The time for those who are away to come back is up."""
    table = match.table
    if (due := schedule.closes_at(table)) is None or due > match.now:
        raise StaleError(Reason.MOVED_ON)
    # Whoever agreed before they went, or could not have come back, is not to blame.
    for number, seat in enumerate(table.seats):
        if number in table.votes["end"].seats or not seat.has_clock:
            seat.away = False
    is_unanswered = any(table.seats[seat].away for seat in table.people)
    ending.void(match, "unanswered" if is_unanswered else "agreed")


def undecided(table: Table) -> list[int]:
    """The seats that a vote to end is waiting for."""
    vote = table.live_votes.get("end")
    return [seat for seat in table.people if seat not in vote.seats] if vote else []


def _count_pause(match: Match, vote: Vote) -> None:
    voters = set(match.table.available)
    ayes = voters.intersection(vote.seats)
    if not ayes or match.table.stop:
        _put(match, "pause", None)
    elif 2 * len(ayes) > len(voters):
        _put(match, "pause", None)
        clocks.pause(match)
    elif 2 * len(voters.difference(vote.against)) <= len(voters):
        _put(match, "pause", replace(vote, stage="declined"))
    else:
        _put(match, "pause", vote)


def _count_end(match: Match, vote: Vote) -> None:
    table, ayes = match.table, set(vote.seats)
    is_closing = bool(table.available) and ayes.issuperset(table.available)
    if ayes.issuperset(table.people):
        ending.void(match, "ended" if table.policy.ends == "at_will" else "agreed")
    elif vote.against:
        until = match.now + schedule.vote_life(table)
        _put(match, "end", replace(vote, stage="declined", until=until))
    elif is_closing == (vote.stage == "closing"):
        _put(match, "end", vote)
    elif is_closing:
        until = match.now + schedule.time_to_come_back(table)
        _put(match, "end", replace(vote, stage="closing", until=until))
    else:
        _put(match, "end", replace(vote, stage="open", until=match.now + schedule.vote_life(table)))


def _agree(match: Match, motion: Motion, vote: Vote, seat: int) -> None:
    if seat in vote.seats:
        raise RefusalError(Reason.ALREADY_AGREED)
    against = tuple(other for other in vote.against if other != seat)
    _put(match, motion, replace(vote, seats=(*vote.seats, seat), against=against))
    if motion == "end":
        match.table.roll_call_at = match.now  # it may be waiting for someone who has left


def _put(match: Match, motion: Motion, vote: Vote | None) -> None:
    table, was_closing = match.table, match.table.is_closing
    if vote:
        table.votes[motion] = vote
    else:
        del table.votes[motion]
    if was_closing and not table.is_closing:
        clocks.restart_turn(match)


def _has_lapsed(match: Match, vote: Vote) -> bool:
    return vote.stage != "closing" and vote.until <= match.now


def _live(match: Match, motion: Motion) -> Vote | None:
    vote = match.table.live_votes.get(motion)
    return None if vote is None or _has_lapsed(match, vote) else vote


def _tagged(match: Match, tags: Collection[str]) -> dict[Motion, Vote]:
    votes = match.table.live_votes.items()
    found = {motion: vote for motion, vote in votes if vote.tag in tags and _live(match, motion)}
    if not found:
        raise StaleError(Reason.VOTE_OVER)
    return found
