import pytest
from openskill.models import PlackettLuce

from engine.ratings import NEWCOMER, Finish, Rating, Tier, rate

ANN, BEN, CAT = 1, 2, 3


def beat(ratings, loser, times=1, rival_forgotten=False):
    for _ in range(times):
        ratings |= rate(ratings, [Finish(ANN, 1, False, rival_forgotten), Finish(loser, 2)])
    return ratings[ANN].tier


def test_a_game_is_rated_as_openskill_rates_the_peoples_order():
    model = PlackettLuce()
    expected = model.rate([[model.rating()] for _ in range(3)], ranks=[2, 1, 2])

    after = rate({}, [Finish(ANN, 5), Finish(BEN, 2), Finish(CAT, 5)])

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
