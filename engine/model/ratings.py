"""What one game does to its people's ratings. Playing and rebuilding both come through `rate`."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import cache
from itertools import chain, groupby, permutations, product
from math import inf
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

DAILY_CAP = 3
GAMES_TO_ESTABLISH = 5
FIRST_POINTS = 1000
POINTS_PER_SKILL = 40

Rank = tuple[bool, float]  # whether it is a forfeit, and then the place; the lower is the better


class Tier(IntEnum):
    """A higher tier ranks above a lower one, whatever the points."""

    UNRATED = 0
    PROVISIONAL = 1
    ESTABLISHED = 2


class Rating(Struct, frozen=True, array_like=True, gc=False):
    """What is believed of one player's skill."""

    mu: float = 25
    sigma: float = 25 / 3
    games: int = 0
    rival: int | None = None  # the only opponent so far
    has_met_two: bool = False
    peak: int = FIRST_POINTS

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
    """One person's part in a game, as the rating sees it."""

    player: int
    place: int | None  # None in a void game
    forfeit: bool = False
    rival_forgotten: bool = False  # so the next opponent may be the same person under a new id
    has_moved: bool = True


def rate(ratings: Mapping[int, Rating], finishes: Sequence[Finish]) -> dict[int, Rating]:
    """The new ratings of those whom the game rates."""
    finishes = [finish for finish in finishes if finish.has_moved]
    if len(finishes) < 2:
        return {}
    before = {finish.player: ratings.get(finish.player, NEWCOMER) for finish in finishes}
    ranks: dict[int, Rank] = {it.player: (it.forfeit, it.place or 0) for it in finishes}
    skills = _skills(before, ranks) if finishes[0].place is not None else {}
    # Each forfeit is rated as last alone, or sharing that place would soften it.
    for finish in finishes:
        if finish.forfeit:
            last = ranks | {finish.player: (True, inf)}
            skills[finish.player] = _skills(before, last)[finish.player]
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


def _skills(
    ratings: Mapping[int, Rating], ranks: Mapping[int, Rank]
) -> dict[int, tuple[float, float]]:
    """Each player's new mu and sigma, averaged over every order of those who tie.

    OpenSkill's own handling of a tie divides the credit, so that a shared win can pay less than
    the place below it.
    """
    model, rank_of = _model(), ranks.__getitem__
    ties = [permutations(tied) for _, tied in groupby(sorted(ranks, key=rank_of), rank_of)]
    found = defaultdict(list)
    for groups in product(*ties):
        order = [*chain(*groups)]
        teams = [[model.rating(ratings[player].mu, ratings[player].sigma)] for player in order]
        for player, (new,) in zip(order, model.rate(teams), strict=True):
            found[player].append(new)
    return {
        player: (fmean(new.mu for new in each), fmean(new.sigma for new in each))
        for player, each in found.items()
    }


def _points(mu: float, sigma: float) -> int:
    return round(FIRST_POINTS + POINTS_PER_SKILL * (mu - 3 * sigma))


@cache
def _model() -> "PlackettLuce":
    from openskill.models import PlackettLuce  # slow to import, and most commands never rate

    return PlackettLuce()
