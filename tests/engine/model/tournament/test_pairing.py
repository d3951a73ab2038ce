import random
from collections import Counter
from itertools import combinations

import pytest

from engine.model.tournament.pairing import pair, table_sizes

SIZES = range(32, -1, -1)


def repeats(tables, earlier):
    met = Counter(two for table in earlier for two in combinations(sorted(table), 2))
    return sum(met[two] for table in tables for two in combinations(sorted(table), 2))


def in_order(ranked):
    players = iter(ranked)
    return [tuple(next(players) for _ in range(size)) for size in table_sizes(len(ranked))]


@pytest.mark.parametrize("people", SIZES)
def test_everyone_sits_once_at_the_fewest_and_evenest_tables(people):
    chance = random.Random(people)
    ranked, earlier = chance.sample(range(1000), people), []
    for _ in range(4):
        tables = pair(ranked, earlier)

        sizes = [len(table) for table in tables]
        if len(ranked) < 2:
            assert tables == []
        else:
            assert sorted(player for table in tables for player in table) == sorted(ranked)
            assert 4 * (len(tables) - 1) < len(ranked)
            assert 2 <= min(sizes) <= max(sizes) <= min(4, min(sizes) + 1)
        assert repeats(tables, earlier) <= repeats(in_order(ranked), earlier)
        earlier += tables
        ranked = chance.sample(ranked, max(0, len(ranked) - chance.choice((0, 0, 1, 3))))


@pytest.mark.parametrize("people", SIZES)
def test_strangers_sit_in_the_order_of_their_standing(people):
    ranked = random.Random(people).sample(range(1000), people)

    assert pair(ranked, []) == in_order(ranked)


@pytest.mark.parametrize("people", SIZES)
def test_ids_make_no_difference(people):
    chance = random.Random(people)
    ranked, alias = list(range(people)), chance.sample(range(1000), people)
    earlier = in_order(chance.sample(ranked, people))

    def renamed(tables):
        return [tuple(alias[player] for player in table) for table in tables]

    assert pair(alias, renamed(earlier)) == renamed(pair(ranked, earlier))


@pytest.mark.parametrize("people", range(13, 33))
def test_with_four_tables_or_more_the_second_round_has_no_repeat(people):
    chance = random.Random(people)
    first = in_order(range(people))

    assert repeats(pair(chance.sample(range(people), people), first), first) == 0


def test_the_winners_of_the_first_round_meet_in_the_second():
    first = in_order(range(16))
    ranked = [table[place] for place in range(4) for table in first]

    assert pair(ranked, first)[0] == (0, 4, 8, 12)


def test_two_tables_are_mixed_as_far_as_they_can_be():
    first = in_order(range(8))

    assert repeats(pair(range(8), first), first) == 4
