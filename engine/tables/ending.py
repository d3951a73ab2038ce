"""How a game ends, and who places where."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from engine.game import Outcome
from engine.tables import schedule
from engine.tables.match import Match
from engine.tables.model import Ending, Placing, RefusalError, Result, Seat

Forfeit = Literal["resigned", "absent"] | None


def play_out(match: Match, outcome: Outcome) -> None:
    forfeits = [_forfeit(seat) for seat in match.table.seats]
    keys = [
        (0, 0, 0) if forfeit else (1, *score)
        for forfeit, score in zip(forfeits, outcome.scores, strict=True)
    ]
    placings = tuple(
        Placing(place, score, forfeit, place == 1 and not forfeit and not outcome.everyone_loses)
        for place, score, forfeit in zip(_places(keys), outcome.scores, forfeits, strict=True)
    )
    _finish(match, "played", placings, outcome)


def leave_to_last_person(match: Match) -> None:
    seats = match.table.seats
    places = _places([(seat.is_person, seat.player is None) for seat in seats])
    placings = tuple(
        Placing(place, forfeit=_resigned(seat), won=seat.is_person)
        for place, seat in zip(places, seats, strict=True)
    )
    _finish(match, "last_person", placings)


def void(match: Match, why: Ending) -> None:
    """Nobody wins, but anyone who has resigned keeps the loss."""
    table = match.table
    if table.status != "over":
        seats = table.seats if table.status == "playing" else []
        _finish(match, why, tuple(Placing(None, forfeit=_resigned(seat)) for seat in seats))


def expire(match: Match) -> None:
    table = match.table
    # With no clock, never moving again would otherwise be a way out of a lost game.
    if schedule.is_timed(table) and set(table.people) - set(match.awaited_people):
        for seat in match.awaited_people:
            table.seats[seat].resigned_at = table.moves
    void(match, "expired")


def require_voidable(match: Match, moderator: int) -> Result:
    result = match.table.result
    if result is None:
        raise RefusalError("Only a finished game can be voided.")
    if result.voided or not any(placing.counts for placing in result.placings):
        raise RefusalError("This game is already void.")
    for seat, placing in enumerate(result.placings):
        if match.user_at(seat) == moderator and placing.rating and not placing.won:
            raise RefusalError("You lost this rated game, so another moderator must void it.")
    return result


def void_afterwards(match: Match, moderator: int) -> None:
    match.table.result = replace(require_voidable(match, moderator), voided=True)


def _resigned(seat: Seat) -> Forfeit:
    return None if seat.resigned_at is None else "resigned"


def _forfeit(seat: Seat) -> Forfeit:
    if seat.is_person and (seat.away or seat.moves_by_ai * 4 > seat.moves):
        return "absent"
    return _resigned(seat)


def _places(keys: Sequence[tuple[int, ...]]) -> list[int]:
    return [1 + sum(other > key for other in keys) for key in keys]


def _finish(
    match: Match, why: Ending, placings: tuple[Placing, ...], outcome: Outcome | None = None
) -> None:
    table = match.table
    table.result = Result(
        why,
        match.now + match.downtime,
        placings,
        outcome.reason if outcome else "",
        bool(outcome and outcome.everyone_loses),
    )
    table.status, table.waiting, table.votes = "over", (), {}
    table.stop = table.held_at = table.notice = None
