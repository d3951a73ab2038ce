"""The score of a game and its rematches."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.model.match import Match
from engine.model.table import Seat, SeriesScore, Table


def score_of(games: Iterable[Table]) -> tuple[SeriesScore, ...]:
    """A void game counts for nobody, and a shared win for each who shared it."""
    scores: dict[tuple[int | None, int | None], SeriesScore] = {}
    for table in games:
        if table.result is None or table.result.is_void:
            continue
        for seat, placing in zip(table.seats, table.result.placings, strict=True):
            score = scores.get(_who(seat)) or SeriesScore(*_who(seat), 0)
            scores[_who(seat)] = replace(score, wins=score.wins + placing.won)
    return tuple(scores.values())


def rescore(match: Match, earlier: Iterable[Table]) -> None:
    """One of the games before this one has been voided."""
    match.table.series = score_of(earlier)


def wins_by_seat(table: Table) -> list[int] | None:
    """With this game's, once it is over. None unless two of its seats were in the series before."""
    before = {(score.player, score.figure): score.wins for score in table.series}
    if sum(_who(seat) in before for seat in table.seats) < 2:
        return None
    now = {(score.player, score.figure): score.wins for score in score_of([table])}
    return [before.get(_who(seat), 0) + now.get(_who(seat), 0) for seat in table.seats]


def _who(seat: Seat) -> tuple[int | None, int | None]:
    """A person may change figures, but an AI is known only by its own."""
    return (seat.player, None) if seat.player else (None, seat.figure)
