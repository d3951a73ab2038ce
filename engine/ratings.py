"""What one game does to its people's ratings. Playing and rebuilding both come through `rate`."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

DAILY_CAP = 3
GAMES_TO_ESTABLISH = 5
FIRST_POINTS = 1000
POINTS_PER_SKILL = 40


class Tier(IntEnum):
    """A higher tier ranks above a lower one, whatever the points."""

    UNRATED = 0
    PROVISIONAL = 1
    ESTABLISHED = 2


class Rating(Struct, frozen=True, array_like=True, gc=False):
    mu: float = 25
    sigma: float = 25 / 3
    games: int = 0
    rival: int | None = None  # the only opponent so far
    has_met_two: bool = False
    peak: int = 0

    @property
    def points(self) -> int:
        return _points(self.mu, self.sigma)

    @property
    def tier(self) -> Tier:
        if self.games >= GAMES_TO_ESTABLISH and self.has_met_two:
            return Tier.ESTABLISHED
        return Tier.PROVISIONAL if self.games else Tier.UNRATED


NEWCOMER = Rating()


class Finish(NamedTuple):
    player: int
    place: int | None  # None in a void game
    forfeit: bool = False
    rival_forgotten: bool = False  # so the next opponent may be the same person under a new id


def rate(ratings: Mapping[int, Rating], finishes: Sequence[Finish]) -> dict[int, Rating]:
    """The new ratings of those whom the game rates."""
    before = {finish.player: ratings.get(finish.player, NEWCOMER) for finish in finishes}
    stayed = [finish for finish in finishes if not finish.forfeit]
    skills = {}
    if stayed and stayed[0].place is not None:
        skills = _skills(before, {finish.player: finish.place or 0 for finish in finishes})
    # Each forfeit is rated alone, or tying for last with a stronger player would be a gain.
    for finish in finishes:
        if finish.forfeit and stayed:
            places = {other.player: other.place or 0 for other in stayed}
            places[finish.player] = max(places.values()) + 1
            skills[finish.player] = _skills(before, places)[finish.player]
    return {
        finish.player: _after(before, finish, *skills[finish.player])
        for finish in finishes
        if finish.player in skills
    }


def _after(before: dict[int, Rating], finish: Finish, mu: float, sigma: float) -> Rating:
    old = before[finish.player]
    met = before.keys() - {finish.player}
    if old.rival is not None and not finish.rival_forgotten:
        met.add(old.rival)
    has_met_two = old.has_met_two or len(met) > 1
    rival = None if has_met_two else met.pop()
    return Rating(mu, sigma, old.games + 1, rival, has_met_two, max(old.peak, _points(mu, sigma)))


def _skills(ratings: dict[int, Rating], places: dict[int, int]) -> dict[int, tuple[float, float]]:
    model = _model()
    teams = [[model.rating(ratings[player].mu, ratings[player].sigma)] for player in places]
    rated = model.rate(teams, ranks=[*places.values()])
    return {player: (new.mu, new.sigma) for player, (new,) in zip(places, rated, strict=True)}


def _points(mu: float, sigma: float) -> int:
    return round(FIRST_POINTS + POINTS_PER_SKILL * (mu - 3 * sigma))


@cache
def _model() -> "PlackettLuce":
    from openskill.models import PlackettLuce  # slow to import, and most commands never rate

    return PlackettLuce()
