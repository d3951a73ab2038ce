"""Replays a record from its seed, and finds the first thing in it that the rules do not give."""

import reprlib
from collections.abc import Sequence
from hashlib import sha256
from itertools import zip_longest
from typing import Any

from engine.games.chance import Chance
from engine.games.edition import BaseEdition, quoted
from engine.games.game import Event, Outcome, Rules, Setup, Step
from engine.games.registry import GAMES
from engine.model import attendance, places
from engine.model.attendance import Attendance
from engine.model.schedule import MISSES_UNTIL_AWAY
from engine.model.table import Ending, Result
from engine.records.record import Move, Record, Sitter, as_json

_BRIEF = reprlib.Repr()
_BRIEF.maxdict = _BRIEF.maxlist = 10
_BRIEF.maxlevel = 3


class WrongSeedError(Exception):
    """The seed is not the one that a hash stands for."""


class DiffersError(Exception):
    """The message names the first difference."""


def check_seed(record: Record, seen_hash: str | None) -> None:
    actual = sha256(record.seed.encode()).hexdigest()
    for source, claimed in (("the record gives", record.seed_hash), ("you gave", seen_hash)):
        if claimed not in (None, actual):
            raise WrongSeedError(f"The seed's SHA-256 is {actual}, but {source} {claimed}.")


def lobby_order(record: Record) -> list[Sitter]:
    """The one order in the lobby from which this seed draws these seats."""
    drawn = Chance(record.seed).shuffled(range(len(record.seats)), "seat order")
    return [record.seats[drawn.index(place)] for place in range(len(drawn))]


def check_seat_order(record: Record, seen: Sequence[str]) -> None:
    """`seen` is the lobby from the top, as names or figures. The bot does not store it."""
    lobby = lobby_order(record)
    if len(seen) != len(lobby):
        raise DiffersError(f"The record has {len(lobby)} seats, but your lobby has {len(seen)}.")
    for place, (name, seat) in enumerate(zip(seen, lobby, strict=True), 1):
        if name.strip().casefold() not in (seat.figure.casefold(), (seat.name or "").casefold()):
            raise DiffersError(
                f"The seed draws this seat order only if {called(seat)} was number {place} "
                f"in the lobby, but you gave {quoted(name)}."
            )


def called(seat: Sitter) -> str:
    return f"{quoted(seat.name)} ({seat.figure})" if seat.name else seat.figure


def check_play(record: Record, edition: BaseEdition) -> None:
    levels = tuple(seat.level for seat in record.seats if seat.level)
    setup = Setup(len(record.seats), record.seed, record.options.variants, levels)
    rules, state = GAMES[record.game].rules(edition, setup), None
    for number, move in enumerate(record.moves):
        try:
            if move.step != number:
                raise DiffersError(f"the record has step {move.step} in its place")
            state, events = _take(rules, state, move) if number else _set_up(rules, move)
            _compare(move.events, events)
            _check_maker(record, move)
        except DiffersError as error:
            raise DiffersError(f"Step {number} is the first that differs: {error}.") from None
    if len({seat.away is None for seat in record.seats}) > 1:
        raise DiffersError("It says of some seats whether they were away, but not of all.")
    contenders = [_contender(record, rules, seat) for seat in range(len(record.seats))]
    _check_result(record, contenders, rules.outcome(state))


def _set_up(rules: Rules[Any, Any], move: Move) -> Step[Any]:
    if (move.seat, move.maker, move.move) != (None, None, ""):
        raise DiffersError("it should be the set-up, which has no seat, maker or move")
    return rules.start()


def _take(rules: Rules[Any, Any], state: object, move: Move) -> Step[Any]:
    if rules.outcome(state):
        raise DiffersError("the game was already over")
    if move.seat is None or move.maker is None:
        raise DiffersError("it has no seat or no maker")
    if move.move not in rules.moves(state, move.seat):
        raise DiffersError(f"the rules do not allow seat {move.seat} the move {quoted(move.move)}")
    return rules.apply(state, move.seat, move.move)


def _compare(recorded: Sequence[Any], replayed: Sequence[Event]) -> None:
    for theirs, ours in zip_longest(recorded, as_json(replayed), fillvalue=...):
        if theirs != ours:
            claim, truth = ("no event" if e is ... else _BRIEF.repr(e) for e in (theirs, ours))
            raise DiffersError(f"the record has {claim}, but the replay gives {truth}")


def _check_maker(record: Record, move: Move) -> None:
    if move.seat is None:
        return
    seat = record.seats[move.seat]
    has_resigned = seat.resigned_after is not None and seat.resigned_after < move.step
    if (seat.ai or has_resigned) and move.maker != "ai":
        raise DiffersError(f"the AI held seat {move.seat}, but the maker is {move.maker}")


def _attendance(record: Record, rules: Rules[Any, Any], seat: int, last_step: int) -> Attendance:
    moves = ((move.seat, move.maker, move.move) for move in record.moves[: last_step + 1])
    return attendance.replayed(rules, len(record.seats), moves)[seat]


def _contender(record: Record, rules: Rules[Any, Any], number: int) -> places.Contender:
    seat = record.seats[number]
    resigned = seat.resigned_after is not None
    if (seat.ai and (resigned or seat.away)) or (seat.resigned_after or 0) >= len(record.moves):
        raise DiffersError(f"Seat {number} cannot have resigned, or been away, as the record says.")
    counted = _attendance(record, rules, number, len(record.moves))
    if seat.away is None:
        # The first release counted absence by moves, so its word is taken for who was absent.
        away, may_be_away = record.result.placings[number].forfeit == "absent", counted.missed > 0
    else:
        own = (m.step for m in record.moves if m.seat == number and m.maker == "person")
        in_a_row = counted.missed - _attendance(record, rules, number, max(own, default=0)).missed
        away, may_be_away = seat.away, in_a_row >= MISSES_UNTIL_AWAY
    if away and not may_be_away:
        raise DiffersError(f"Seat {number} is said to be absent, but missed too few turns for it.")
    missed_too_many = seat.away is not None and counted.is_too_poor
    return places.Contender(bool(seat.ai), resigned, away, missed_too_many)


def _possible_endings(
    record: Record, contenders: Sequence[places.Contender], outcome: Outcome | None
) -> list[Ending]:
    if forced := places.forced_ending(contenders, outcome):
        # Under the first release, a game expired as those who kept it waiting resigned.
        may_have_expired = not outcome and record.seats[0].away is None
        return [forced, "expired"] if may_have_expired else [forced]
    is_solo = sum(not contender.is_ai for contender in contenders) == 1
    endings: list[Ending] = [
        "ended" if is_solo else "agreed",
        "moderator",
        "expired",
        "channel_gone",
    ]
    if len(contenders) == 1:
        endings.append("lapsed")
    if is_solo:
        endings.append("taught")
    is_anyone_away = any(contender.remains and contender.away for contender in contenders)
    return [*endings, "unanswered"] if is_anyone_away else endings


def _check_result(
    record: Record, contenders: Sequence[places.Contender], outcome: Outcome | None
) -> None:
    result = record.result
    if result.ending == "played" and not outcome:
        last = len(record.moves) - 1
        raise DiffersError(f"The result says played out, but the game goes on after step {last}.")
    possible = _possible_endings(record, contenders, outcome)
    ending = next((ending for ending in possible if ending == result.ending), None)
    if ending is None:
        raise DiffersError(
            f"The result differs in the ending: the record has {quoted(result.ending)}, "
            f"but the replay allows only {', '.join(possible)}."
        )
    _agree("the reason", result.reason, outcome.reason if outcome else "")
    _agree("everyone_loses", result.everyone_loses, bool(outcome and outcome.everyone_loses))
    # Any game can have been voided afterwards.
    _agree("void", result.void, result.void or Result(ending, 0).is_void)
    placed = zip(result.placings, places.placings(ending, contenders, outcome), strict=True)
    for seat, (recorded, replayed) in enumerate(placed):
        for part in ("score", "forfeit", "place", "won"):
            _agree(f"seat {seat}'s {part}", getattr(recorded, part), getattr(replayed, part))


def _agree(what: str, recorded: object, replayed: object) -> None:
    if recorded != replayed:
        raise DiffersError(
            f"The result differs in {what}: the record has {_BRIEF.repr(recorded)}, "
            f"but the replay gives {replayed!r}."
        )
