import random
from itertools import permutations, product

import pytest
from openskill.models import PlackettLuce

from engine.model.ratings import NEWCOMER, Finish, Rating, Tier, rate

ANN, BEN, CAT = 1, 2, 3


def beat(ratings, loser, times=1, rival_forgotten=False):
    for _ in range(times):
        ratings |= rate(ratings, [Finish(ANN, 1, False, rival_forgotten), Finish(loser, 2)])
    return ratings[ANN].tier


def test_a_game_is_rated_as_openskill_rates_the_peoples_order():
    model = PlackettLuce()
    expected = model.rate([[model.rating()] for _ in range(3)], ranks=[2, 1, 3])

    after = rate({}, [Finish(ANN, 5), Finish(BEN, 2), Finish(CAT, 6)])

    assert [(r.mu, r.sigma) for r in after.values()] == [(r.mu, r.sigma) for (r,) in expected]
    assert NEWCOMER.points == 1000


def test_a_void_game_rates_only_those_who_resigned():
    after = rate({}, [Finish(ANN, None), Finish(BEN, None, True), Finish(CAT, None)])

    assert after.keys() == {BEN}
    assert after[BEN].points < NEWCOMER.points
    assert rate({}, [Finish(ANN, None), Finish(BEN, None)]) == {}


def test_resigning_beside_a_stronger_player_gains_nothing():
    ratings = {BEN: Rating(45, 2), CAT: Rating(15, 8)}

    after = rate(ratings, [Finish(ANN, 1), Finish(BEN, 2, True), Finish(CAT, 2, True)])

    assert after[CAT].points < ratings[CAT].points


@pytest.mark.parametrize(
    ("ben", "cat", "tier"),
    [(9, 0, Tier.PROVISIONAL), (3, 1, Tier.PROVISIONAL), (4, 1, Tier.ESTABLISHED)],
)
def test_a_player_is_provisional_until_five_games_and_two_opponents(ben, cat, tier):
    beat(ratings := {}, BEN, ben)
    assert beat(ratings, CAT, cat) is tier


def patterns(people):
    """Every way to place them, ties included, such as (1, 1, 3, 4)."""
    scores = product(range(people), repeat=people)
    return sorted({tuple(sorted(1 + sum(b > a for b in s) for a in s)) for s in scores})


def points_after(rating, places):
    finishes = [Finish(player, place) for player, place in enumerate(places)]
    after = rate(dict.fromkeys(range(len(places)), rating), finishes)
    return [after[player].points for player in range(len(places))]


@pytest.mark.parametrize("rating", [NEWCOMER, Rating(25, 4), Rating(40, 1), Rating(10, 7)], ids=str)
@pytest.mark.parametrize("people", [2, 3, 4, 5])
def test_among_equals_the_gains_follow_the_places(rating, people):
    alone = points_after(rating, range(1, people + 1))
    assert len(patterns(people)) == 2 ** (people - 1)
    for places in patterns(people):
        points = points_after(rating, places)
        assert points_after(rating, places[::-1]) == points[::-1]
        for (place, own), (other_place, other) in permutations(zip(places, points, strict=True), 2):
            assert own >= other or place > other_place, places
            assert own == other or place != other_place, places
        for place, own in zip(places, points, strict=True):
            spanned = alone[place - 1 : place - 1 + places.count(place)]
            assert min(spanned) <= own <= max(spanned), places


@pytest.mark.parametrize("is_void", [False, True])
@pytest.mark.parametrize("people", [2, 3, 4, 5])
def test_a_forfeit_costs_what_last_place_does_however_many_share_it(people, is_void):
    last = points_after(NEWCOMER, range(1, people + 1))[-1]
    for stayed in range(people):
        places = [None if is_void else min(n, stayed) + 1 for n in range(people)]
        after = rate({}, [Finish(n, place, n >= stayed) for n, place in enumerate(places)])
        assert {after[n].points for n in range(stayed, people)} == {last}


def test_a_forfeit_never_gains_whatever_the_ratings():
    chance = random.Random(1)
    for _ in range(300):
        people = range(chance.randint(2, 5))
        ratings = {n: Rating(chance.uniform(5, 50), chance.uniform(1, 25 / 3)) for n in people}
        after = rate(ratings, [Finish(n, n + 1, n == people[-1]) for n in people])
        assert after[people[-1]].points <= ratings[people[-1]].points


def test_someone_who_never_moved_might_not_have_been_there():
    two = [Finish(ANN, 1), Finish(BEN, 2)]
    idle = Finish(CAT, 3, forfeit=True, has_moved=False)

    assert rate({}, [*two, idle]) == rate({}, two)
    assert rate({}, [Finish(ANN, 1), idle]) == {}
