"""What a finished table gives to its players in a tournament, however it ended."""

from typing import NamedTuple

from engine.model.table import Seat, Table
from engine.model.tournament.scoring import points_for
from engine.model.tournament.state import Verdict


class Judgement(NamedTuple):
    """All by player."""

    verdict: Verdict
    points: dict[int, int]
    forfeits: tuple[int, ...]
    no_shows: tuple[int, ...]


def judge(table: Table) -> Judgement:
    """A game with no result is a draw between those who are not to blame for that."""
    result = table.result
    assert result is not None
    places: dict[int, int | None] = {}
    no_shows = []
    for seat, placing in zip(table.seats, result.placings, strict=True):
        assert seat.player is not None
        held_it_up = result.ending == "expired" and _held_up(table, seat)
        # Only a clock that ran out counts, and not what the AI played after a resignation.
        has_missed = seat.missed_turn is not None
        is_no_show = not seat.has_moved and (has_missed or held_it_up)
        no_shows += [seat.player] * is_no_show
        has_lost = result.everyone_loses and not result.voided
        if (
            placing.forfeit
            or is_no_show
            or has_lost
            or held_it_up
            or (result.is_void and seat.away)
        ):
            places[seat.player] = None
        else:
            places[seat.player] = 1 if result.is_void else placing.place
    return Judgement(
        "voided" if result.voided else "void" if result.is_void else "played",
        dict(zip(places, points_for([*places.values()]), strict=True)),
        tuple(player for player, place in places.items() if place is None),
        tuple(no_shows),
    )


def _held_up(table: Table, seat: Seat) -> bool:
    """They could not reach a table that others could. A locked thread is nobody's fault."""
    return seat.clock == "shut_out" and bool(table.available)
