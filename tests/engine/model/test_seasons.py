import random
from collections import Counter

import pytest

from engine.model.ratings import Finish
from engine.model.seasons import MOST_LEAD, champions, end_of, leads, month_of, points, start_of

PLAYERS = range(1, 7)


def scores(games):
    total = Counter()
    for finishes in games:
        total.update(leads(finishes))
    return {p: points(lead for (own, _), lead in total.items() if own == p) for p in PLAYERS}


def in_order(*players):
    return [Finish(player, place) for place, player in enumerate(players, 1)]


def any_game(chance):
    """With shared places, forfeits and people who never moved."""
    return [
        Finish(player, chance.randint(1, 4), chance.random() < 0.2, has_moved=chance.random() < 0.9)
        for player in chance.sample(PLAYERS, chance.randint(2, 4))
    ]


def any_seasons():
    chance = random.Random(1)
    return [(chance, [any_game(chance) for _ in range(size)]) for size in range(100)]


def test_a_table_of_four_pays_by_the_people_ahead_and_behind():
    assert scores([in_order(1, 2, 3, 4)]) == {1: 3, 2: 1, 3: -1, 4: -3, 5: 0, 6: 0}


def test_a_shared_place_is_level_and_a_forfeit_is_behind_whatever_its_place():
    game = [Finish(1, 2), Finish(2, 2), Finish(3, 1, forfeit=True), Finish(4, 1, has_moved=False)]
    assert scores([game]) == {1: 1, 2: 1, 3: -2, 4: 0, 5: 0, 6: 0}


def test_a_void_game_costs_whoever_forfeited_and_pays_nobody():
    game = [Finish(1, None), Finish(2, None), Finish(3, None, forfeit=True)]
    assert leads(game) == {(3, 1): -1, (3, 2): -1}


def test_beating_several_people_outscores_beating_one_again_and_again():
    season = scores([in_order(1, 2)] * 90 + [in_order(3, 4, 5, 6)] * 2)
    assert (season[1], champions(season)) == (MOST_LEAD, [3])


def test_points_add_up_to_nothing_and_do_not_depend_on_the_order_of_games():
    for chance, games in any_seasons():
        assert sum(scores(games).values()) == 0
        assert scores(chance.sample(games, len(games))) == scores(games)


def test_more_games_that_are_won_as_often_as_lost_change_nothing():
    for chance, games in any_seasons():
        table = chance.sample(PLAYERS, chance.randint(2, 4))
        assert scores([*games, in_order(*table), in_order(*table[::-1])]) == scores(games)


def test_a_better_place_never_scores_less_and_a_win_never_costs():
    for chance, games in any_seasons():
        own, *others = chance.sample(PLAYERS, 4)
        by_place = [
            scores([*games, in_order(*others[:n], own, *others[n:])])[own] for n in range(4)
        ]
        assert by_place == sorted(by_place, reverse=True)
        assert by_place[0] >= scores(games)[own] >= by_place[-1]


def test_the_champions_are_all_those_whom_nobody_outscored():
    for _, games in any_seasons():
        season = scores(games)
        assert champions(season) == [p for p in PLAYERS if season[p] == max(season.values())]
    assert champions({}) == champions({1: -1}) == []


@pytest.mark.parametrize(("month", "after"), [("2026-12", "2027-01"), ("2028-02", "2028-03")])
def test_a_season_ends_as_the_next_begins(month, after):
    assert (month_of(end_of(month) - 0.001), month_of(end_of(month))) == (month, after)
    assert end_of(month) == start_of(after)
