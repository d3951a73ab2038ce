"""What a finished table means for the records and ratings of its people."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from engine.model.ratings import Finish, Rating, rate
from engine.model.table import Placing, Result, Table


class Reckoning(NamedTuple):
    """All that one result changes."""

    finishes: list[Finish]  # in the order of the seats
    ratings: dict[int, Rating]  # the new ones; none if the game rated nobody
    result: Result  # with each change of rating filled in


def placings_by_player(table: Table) -> dict[int, Placing]:
    """In the order of the seats. A lobby that never began has none."""
    assert table.result is not None
    placed = zip(table.seats, table.result.placings, strict=False)
    return {seat.player: placing for seat, placing in placed if seat.player}


def reckon(table: Table, before: Mapping[int, Rating], forgotten: Collection[int]) -> Reckoning:
    """`before` is its people's ratings, and `forgotten` those of their rivals who are gone."""
    assert table.result is not None
    movers = {seat.player for seat in table.seats if seat.has_moved}
    finishes = [
        Finish(
            player,
            placing.place,
            forfeit=bool(placing.forfeit),
            rival_forgotten=before[player].rival in forgotten,
            has_moved=player in movers,
        )
        for player, placing in placings_by_player(table).items()
    ]
    after = {} if table.unrated else rate(before, finishes)
    placings = tuple(
        replace(placing, rating=(before[seat.player].points, after[seat.player].points))
        if seat.player in after
        else placing
        for seat, placing in zip(table.seats, table.result.placings, strict=False)
    )
    return Reckoning(finishes, after, replace(table.result, placings=placings))


def comparable_score(table: Table, placing: Placing) -> int | None:
    """One that may be a personal best. A house edition can make any score easy, so has none."""
    is_comparable = not placing.forfeit and table.options.edition is None
    return placing.score[0] if placing.score and is_comparable else None
