"""What a place is worth, and the order of the standings. It never looks at a name or an id."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

WIN = 12  # which divides evenly at any table, however its places are shared


class Merit(NamedTuple):
    """What ranks a player, the weightiest first. More is better."""

    points: int = 0
    wins: int = 0  # outright
    opposition: Fraction = Fraction(0)  # the average points of those whom they have met


def points_for(places: Sequence[int | None]) -> list[int]:
    """By seat. None is a forfeit, which is below every place and gets nothing.

    Each rival who is beaten is worth an equal share of a win, and one who is level half of that.
    """
    if len(places) == 1:
        return [0 if places[0] is None else WIN]
    points = []
    for place in places:
        if place is None:
            points.append(0)
            continue
        beaten = sum(other is None or other > place for other in places)
        level = places.count(place) - 1
        points.append(WIN * (2 * beaten + level) // (2 * (len(places) - 1)))
    return points


def merits(games: Iterable[Mapping[int, int]]) -> defaultdict[int, Merit]:
    """By player, from the points that each game gave to each of its players."""
    earned: defaultdict[int, list[int]] = defaultdict(list)
    rivals: defaultdict[int, list[int]] = defaultdict(list)
    for game in games:
        for player, points in game.items():
            earned[player].append(points)
            rivals[player] += [other for other in game if other != player]
    found: defaultdict[int, Merit] = defaultdict(Merit)
    for player, own in earned.items():
        theirs = [sum(earned[rival]) for rival in rivals[player]]
        found[player] = Merit(sum(own), own.count(WIN), Fraction(sum(theirs), len(theirs) or 1))
    return found


def ranked(by_lot: Sequence[int], merit: Mapping[int, Merit]) -> list[int]:
    """The best first. Those who are level in everything keep the order of the lot."""
    return sorted(by_lot, key=lambda player: merit[player], reverse=True)
