"""Moves. A person's, an AI's and a timeout's all pass the same checks."""

from msgspec.structs import replace

from engine.games.game import IllegalMoveError, Step, parted
from engine.model import clocks, daily, ending, presence, schedule, votes
from engine.model.attendance import Attendance, Maker
from engine.model.entries import Entry, Recent
from engine.model.match import RECENT_ENTRIES, Match, TableView
from engine.model.refusals import Reason, RefusalError, StaleError
from engine.model.table import new_tag

CHANGES_A_TURN = 10  # each is a move in the record, which must stay small enough to download


def deal(match: Match) -> None:
    """Set the game up, and begin its first turn."""
    step = match.rules.start()
    _record(match, step, None, None, "")
    for seat in match.table.seats:
        seat.attendance, seat.accepted = Attendance(), None
    clocks.begin_turn(match, match.rules.progress(step.state).turn, None)


def move(match: Match, user: int, tag: str, move: str) -> None:
    """A person's move, or their change of one. `tag` is the decision that they were shown.

    Any forced moves that follow it are made too, as theirs.
    """
    seat = _acting_seat(match, user)
    if tag != match.table.decision_tag:
        raise StaleError(Reason.MOVED_ON)
    is_change = seat not in match.table.waiting
    moves, shortcuts = match.rules.moves(match.state, seat), match.table.game.shortcuts
    if moves and shortcuts:
        moves += shortcuts.in_one_press(match.rules.view(match.state, seat))
    if move not in moves:
        if not moves:
            raise RefusalError(Reason.NOT_YOUR_TURN)
        raise RefusalError(Reason.ALREADY_CHOSEN if is_change else Reason.ILLEGAL_MOVE)
    if is_change and match.table.seats[seat].changes >= CHANGES_A_TURN:
        raise RefusalError(Reason.TOO_MANY_CHANGES, limit=CHANGES_A_TURN)
    match.table.seats[seat].changes += is_change
    match.table.seats[seat].misses = 0
    turn = match.table.turn
    for part in parted(move):
        _apply(match, seat, part, "person")
    while shortcuts and match.table.waiting == (seat,) and match.table.turn == turn:
        if (forced := shortcuts.forced(match.rules.view(match.state, seat))) is None:
            break
        _apply(match, seat, forced, "person")
        match.table.seats[seat].forced += (match.table.moves,)
    if (most := match.table.policy.most_decisions) and not is_change:
        match.table.decisions += 1
        if match.table.decisions >= most:
            ending.void(match, "taught")


def require_decider(seen: TableView, tag: str) -> None:
    """For a page that offers more of a decision's moves."""
    if seen.seat is None:
        raise RefusalError(Reason.NO_SEAT)
    if tag != seen.table.decision_tag:
        raise StaleError(Reason.MOVED_ON)
    if seen.seat not in seen.table.waiting:
        raise RefusalError(Reason.NOT_YOUR_TURN)


def answer_in_advance(match: Match, user: int, tag: str, answer: str) -> None:
    """An empty answer takes the last one back."""
    seat, table = _acting_seat(match, user), match.table
    advance = table.game.advance
    offered = advance.offered(match.rules.view(match.state, seat)) if advance else ()
    if tag != table.round_tag or not offered:
        raise StaleError(Reason.MOVED_ON)
    if answer not in (*offered, ""):
        raise RefusalError(Reason.NOT_ON_OFFER)
    _note_answer(match, seat, answer)
    table.seats[seat].misses = 0


def give_order(match: Match, user: int, order: str) -> None:
    """A standing order answers in advance in every round. An empty one takes the last back."""
    seat, table = presence.playing_seat(match, user), match.table
    if table.seats[seat].away:
        raise RefusalError(Reason.AWAY)
    if not table.orders or order not in (*table.orders, ""):
        raise RefusalError(Reason.NOT_ON_OFFER)
    assert match.hidden is not None
    match.hidden = replace(match.hidden, orders=_with(match.hidden.orders, seat, order))
    table.seats[seat].misses = 0


def _note_answer(match: Match, seat: int, answer: str) -> None:
    assert match.hidden is not None
    match.hidden = replace(match.hidden, answers=_with(match.hidden.answers, seat, answer))


def _with(by_seat: dict[int, str], seat: int, value: str) -> dict[int, str]:
    return {number: it for number, it in {**by_seat, seat: value}.items() if it}


def move_automatically(match: Match, tag: str, seat: int, maker: Maker, move: str) -> None:
    """A move that nobody clicked for. It is refused unless it is still the one that is due."""
    table = match.table
    # A person may have clicked, or come back, while the AI was thinking.
    if tag != table.decision_tag or schedule.automatic_move(match, match.now) != (seat, maker):
        raise StaleError(Reason.MOVED_ON)
    if move not in match.rules.moves(match.state, seat):
        raise IllegalMoveError
    if maker == "advance":
        answer, advance = match.answer_of(seat), table.game.advance
        assert answer and advance
        # The answer may have been changed while its move was being worked out.
        if move != advance.carry_out(answer, match.rules.view(match.state, seat)):
            raise StaleError(Reason.MOVED_ON)
        _note_answer(match, seat, answer)  # what an order begins, it finishes
    if maker == "timeout":
        presence.count_miss(match, seat)
    _apply(match, seat, move, maker)
    presence.sleep_if_deserted(match)


def _acting_seat(match: Match, user: int) -> int:
    seat = presence.playing_seat(match, user)
    day = match.table.day
    if day is not None and match.now + match.downtime >= daily.closes_at(day):
        raise RefusalError(Reason.LAPSED)  # the deal is open, whether or not the timer has rung
    if match.table.seats[seat].away:
        raise RefusalError(Reason.AWAY)
    if match.table.stop:
        raise RefusalError(Reason.PAUSED)
    if match.table.is_closing:
        raise RefusalError(Reason.CLOSING)
    return seat


def _apply(match: Match, number: int, move: str, maker: Maker) -> None:
    table, rules = match.table, match.rules
    seat, before = table.seats[number], rules.progress(match.state)
    # A changed bid is not counted, or changing it could hide how much the AI has played.
    if number in table.waiting and seat.attendance:
        seat.attendance = seat.attendance.after(table.turn, maker)
    overtime = clocks.overtime(match, seat) if number in table.waiting and maker != "ai" else 0
    if maker in ("person", "advance"):
        votes.lapse_for_move(match, number)
    table.moves += 1
    if maker == "person":
        seat.last_move = table.moves
    table.round_has_person |= maker != "ai"
    step = rules.apply(match.state, number, move)
    _record(match, step, number, maker, move)
    after = rules.progress(step.state)
    if after.turn != before.turn or number not in table.waiting:
        seat.reserve_spent += overtime
    if after.decision != before.decision:
        table.decision_tag = new_tag()
    if after.turn != before.turn:
        clocks.begin_turn(match, after.turn, number if maker == "person" else None)
    if after.round != before.round:
        _begin_round(match)
    if not table.waiting:
        ending.end_if_forced(match)


def _begin_round(match: Match) -> None:
    table = match.table
    if table.round_has_person:
        table.recap_from = table.round_from
    table.round_from, table.round_has_person = table.moves + 1, False
    table.round_tag = new_tag()
    assert match.hidden is not None
    match.hidden = replace(match.hidden, answers={})


def _record(
    match: Match, step: Step[object], seat: int | None, maker: Maker | None, move: str
) -> None:
    entry = Entry(match.table.moves, seat, maker, move, step.events, match.now)
    match.state = step.state
    match.table.waiting = match.rules.waiting(step.state)
    match.unsaved.append(entry)
    if entry.events or maker == "timeout":
        match.recent = (*match.recent, Recent.of(entry))[-RECENT_ENTRIES:]
