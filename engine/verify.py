"""Replays a record from its seed, and finds the first thing in it that the rules do not give."""

import reprlib
from collections.abc import Sequence
from hashlib import sha256
from itertools import zip_longest
from typing import Any

from engine.chance import Chance
from engine.edition import BaseEdition, quoted
from engine.game import Event, Outcome, Rules, Setup, Step
from engine.record import Move, Record, Sitter, as_json
from engine.registry import GAMES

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
        except DiffersError as error:
            raise DiffersError(f"Step {number} is the first that differs: {error}.") from None
    outcome = rules.outcome(state)
    if outcome:
        _check_played_out(record, outcome)
    else:
        _check_broken_off(record)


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


def _check_played_out(record: Record, outcome: Outcome) -> None:
    result = record.result
    _agree("the ending", (result.ending, result.reason), ("played", outcome.reason))
    _agree("everyone_loses", result.everyone_loses, outcome.everyone_loses)
    # Who was absent is the table's word. Given that, the places follow from the scores.
    ranks = [() if p.forfeit else s for p, s in zip(result.placings, outcome.scores, strict=True)]
    for seat, placing in enumerate(result.placings):
        _agree(f"seat {seat}'s score", placing.score, outcome.scores[seat])
    for seat, placing in enumerate(result.placings):
        place = 1 + sum(rank > ranks[seat] for rank in ranks)
        won = place == 1 and not placing.forfeit and not outcome.everyone_loses
        _agree(f"seat {seat}'s place and win", (placing.place, placing.won), (place, won))


def _check_broken_off(record: Record) -> None:
    result = record.result
    if result.ending == "played":
        last = len(record.moves) - 1
        raise DiffersError(f"The result says played out, but the game goes on after step {last}.")
    for number, (seat, placing) in enumerate(zip(record.seats, result.placings, strict=True)):
        won = result.ending == "last_person" and not seat.ai and seat.resigned_after is None
        _agree(f"seat {number}'s score and win", (placing.score, placing.won), (None, won))


def _agree(what: str, recorded: object, replayed: object) -> None:
    if recorded != replayed:
        raise DiffersError(
            f"The result differs in {what}: the record has {_BRIEF.repr(recorded)}, "
            f"but the replay gives {replayed!r}."
        )
