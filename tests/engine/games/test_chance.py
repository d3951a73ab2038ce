"""Stored games replay from their seed, so the known answers here must never change."""

from collections import Counter
from itertools import permutations

from engine.games.chance import Chance, derive_seed, new_seed

CHANCE = Chance("000102030405060708090a0b0c0d0e0f")


def is_even(counts, kinds):
    """Every kind turns up, each within five standard deviations of its share."""
    share = counts.total() / len(kinds)
    return set(counts) == set(kinds) and all(
        abs(count - share) < 5 * share**0.5 for count in counts.values()
    )


def test_a_draw_is_the_keyed_blake2b_of_its_purpose_and_counter():
    # printf dice:0 | openssl mac -macopt hexkey:SEED -macopt size:16 BLAKE2BMAC
    digest = 0x47923E87ACE3EA64F776A85F099917FD
    assert CHANCE.pick(range(10**18), "dice", 0) == digest % 10**18


def test_picks_have_known_answers():
    assert "".join(CHANCE.pick("abcdef", "die", n) for n in range(10)) == "abcaecefbb"


def test_dice_have_known_answers():
    assert CHANCE.dice(5, "dice", 0) == [5, 0, 0, 3, 3]
    assert CHANCE.dice(2, "dice", 0) == [5, 0]


def test_a_fraction_has_a_known_answer():
    assert CHANCE.fraction("fade", 3) == 8597538982496240 / 2**53


def test_a_shuffle_has_a_known_answer():
    assert CHANCE.shuffled(range(8), "deck") == (7, 5, 4, 1, 2, 3, 0, 6)


def test_a_derived_seed_has_a_known_answer():
    # printf golden | b2sum -l 128
    assert derive_seed("golden") == "e400c30bc0c57b7de30c6b3cb756c382"


def test_one_more_shuffle_shifts_no_later_roll():
    before = CHANCE.dice(5, "dice", 7)
    CHANCE.shuffled(range(60), "deck")
    assert CHANCE.dice(5, "dice", 7) == before


def test_the_seed_the_purpose_and_the_counter_each_change_a_shuffle():
    orders = {
        chance.shuffled(range(20), purpose, counter)
        for chance in (CHANCE, Chance(derive_seed("other")))
        for purpose in ("deck", "tiles")
        for counter in (0, 1)
    }
    assert len(orders) == 8


def test_dice_are_fair_and_independent():
    pairs = Counter(tuple(CHANCE.dice(5, "dice", n)[::4]) for n in range(7200))
    assert is_even(pairs, [(a, b) for a in range(6) for b in range(6)])


def test_every_order_of_a_shuffle_is_as_likely():
    orders = Counter(CHANCE.shuffled("abc", "deck", n) for n in range(6000))
    assert is_even(orders, list(permutations("abc")))


def test_fractions_spread_evenly_from_zero_up_to_one():
    assert is_even(Counter(CHANCE.fraction("f", n) * 10 // 1 for n in range(5000)), range(10))


def test_new_seeds_have_128_bits_and_differ():
    seeds = {new_seed() for _ in range(50)}
    assert (len(seeds), {len(bytes.fromhex(seed)) for seed in seeds}) == (50, {16})
