"""A season is a UTC month of rated games. This is its calendar and its score."""

import calendar
import time
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations

from engine.model.ratings import Finish

MOST_LEAD = 5  # points that one rival can give or take in a season


def month_of(wall_time: float) -> str:
    """Such as "2026-03", in UTC."""
    return time.strftime("%Y-%m", time.gmtime(wall_time))


def start_of(month: str) -> int:
    """In wall time."""
    return calendar.timegm(time.strptime(month, "%Y-%m"))


def end_of(month: str) -> int:
    """The first moment of the next month, in wall time."""
    year, number = map(int, month.split("-"))
    return calendar.timegm((year + number // 12, number % 12 + 1, 1, 0, 0, 0))


def leads(finishes: Sequence[Finish]) -> dict[tuple[int, int], int]:
    """What one rated game adds to each player's lead over each rival: 1, 0 or -1.

    As in the ratings, a void game only costs whoever forfeited it.
    """
    movers = [finish for finish in finishes if finish.has_moved]
    return {
        (own.player, rival.player): _lead(own, rival)
        for own, rival in permutations(movers, 2)
        if own.place is not None or own.forfeit
    }


def points(season_leads: Iterable[int]) -> int:
    """From a player's lead over each rival, summed over the whole season."""
    return sum(max(-MOST_LEAD, min(lead, MOST_LEAD)) for lead in season_leads)


def champions(scores: Mapping[int, int]) -> list[int]:
    """All who have the most points, unless even they lost more than they won."""
    best = max([0, *scores.values()])
    return [player for player, score in scores.items() if score == best]


def _lead(own: Finish, rival: Finish) -> int:
    if own.place is None or rival.place is None:
        return -1
    ours, theirs = (own.forfeit, own.place), (rival.forfeit, rival.place)
    return (ours < theirs) - (ours > theirs)
