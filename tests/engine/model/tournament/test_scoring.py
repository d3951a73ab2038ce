import random
from itertools import pairwise, permutations, product

import pytest

from engine.model.tournament.pairing import pair
from engine.model.tournament.scoring import WIN, merits, points_for, ranked


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ([1, 2, 3, 4], [12, 8, 4, 0]),
        ([3, 1, 2], [0, 12, 6]),
        ([1, 2], [12, 0]),
        ([1, 1, 3, 4], [10, 10, 4, 0]),
        ([1, 1, 3], [9, 9, 0]),
        ([1, 2, None, None], [12, 8, 0, 0]),
        ([None, None], [0, 0]),
        ([1], [12]),
        ([], []),
    ],
)
def test_points_go_by_place(places, points):
    assert points_for(places) == points


@pytest.mark.parametrize("size", [2, 3, 4])
def test_every_table_pays_half_a_win_a_seat_however_its_places_are_shared(size):
    for places in product(range(1, size + 1), repeat=size):
        points = points_for(places)

        assert 2 * sum(points) == WIN * size
        for (place, own), (other, theirs) in permutations(zip(places, points, strict=True), 2):
            assert (place < other) == (own > theirs)


@pytest.mark.parametrize("people", range(32, -1, -1))
def test_the_standings_follow_merit_and_then_the_lot_whatever_the_ids(people):
    def run(by_lot):
        chance, games = random.Random(people), []
        for _ in range(3):
            for table in pair(ranked(by_lot, merits(games)), [tuple(game) for game in games]):
                places = [chance.choice([1, 2, 3, 4, None]) for _ in table]
                games.append(dict(zip(table, points_for(places), strict=True)))
        return ranked(by_lot, merits(games)), merits(games), games

    alias = random.Random(people).sample(range(1000), people)
    order, merit, games = run(range(people))

    assert run(alias)[0] == [alias[player] for player in order]
    for above, below in pairwise(order):
        assert (merit[above], below) > (merit[below], above)
    for player in order:
        assert merit[player].points == sum(game.get(player, 0) for game in games)


def test_wins_break_a_tie_and_then_the_strength_of_the_opponents():
    ann, ben, cat, dan, eve, fay = range(6)
    games = [{ann: 6, dan: 6}, {ann: 6, eve: 6}, {ben: 12, eve: 0}, {cat: 12, fay: 0}]

    assert ranked([ann, cat, ben], merits(games)) == [ben, cat, ann]
