"""The odds, against a brute force over ordered dice that shares no code with them."""

from collections import Counter
from functools import cache
from itertools import combinations, product

import pytest

from engine.games.quest.challenge import Challenge, Payment, challenge_for
from engine.games.quest.parts import Ability
from tests.engine.games.quest.party import EDITION, card, dwarf, faces

SIDES = ((1, 0, 0), (2, 0, 0), (0, 1, 0), (0, 2, 0), (0, 0, 1), (0, 0, 2))
THROWS = Counter(tuple(sorted(roll)) for roll in product(range(6), repeat=5))
AXES, SHIELDS, TURN = Ability(axes=2), Ability(shields=2), Ability(turns_a_die=True)
CAKES = Ability(provisions=3)

CASES = {
    "bare dice": ((3, 2, 2), dwarf(), False),
    "tracks and a reroll": ((5, 5, 3), dwarf(5, 3, 3, provisions=2), False),
    "ring": ((4, 3, 3), dwarf(cunning=4, provisions=2), True),
    "three rerolls": ((4, 4, 4), dwarf(cunning=5, abilities=[SHIELDS, CAKES]), False),
    "two turned dice": ((5, 4, 3), dwarf(cunning=3, provisions=2, abilities=[TURN, AXES]), True),
    "twin abilities": ((3, 4, 3), dwarf(abilities=[AXES, SHIELDS, AXES, CAKES]), False),
    "hopeless": ((6, 5, 0), dwarf(cunning=3), True),
    "certain": ((3, 2, 3), dwarf(5, 3, 3), False),
}


def subsets(count, most):
    return [places for size in range(most + 1) for places in combinations(range(count), size)]


def changed(roll, places):
    """Every way that the dice in these places can fall."""
    kept = [face for place, face in enumerate(roll) if place not in places]
    return [tuple(sorted((*kept, *new))) for new in product(range(6), repeat=len(places))]


@cache
def totals(roll, turns):
    rolls = {new for places in subsets(5, turns) for new in changed(roll, places)}
    return {tuple(map(sum, zip(*(SIDES[face] for face in new), strict=True))) for new in rolls}


class BruteForce:
    def __init__(self, needs, player, ring):
        tracks, (initiative, cunning, strength) = EDITION.tracks, player.markers
        self.needs, self.player, self.ring = needs, player, ring
        self.shields = sum(tracks.initiative[: initiative + 1])
        self.axes = sum(tracks.strength[: strength + 1])
        self.rerolls = subsets(5, sum(tracks.cunning[: cunning + 1]))
        self.abilities = [held.ability for held in player.abilities]
        self.wins = {roll: self.price(roll, self.abilities) is not None for roll in THROWS}
        self.free = {roll: self.price(roll, []) == 0 for roll in THROWS}

    def price(self, roll, used):
        """The fewest provision tokens that win with these Abilities, or None."""
        shields, axes, provisions = self.needs
        prices = [
            max(0, provisions - p - sum(ability.provisions for ability in used))
            for s, a, p in totals(roll, self.ring + sum(ability.turns_a_die for ability in used))
            if s + self.shields + sum(ability.shields for ability in used) >= shields
            and a + self.axes + sum(ability.axes for ability in used) >= axes
        ]
        return min((price for price in prices if price <= self.player.provisions), default=None)

    def after_rerolls(self, roll):
        """By the faces thrown again: the chance to win, and to win for nothing."""
        odds = {}
        for thrown, places in {tuple(roll[p] for p in ps): ps for ps in self.rerolls}.items():
            ends = changed(roll, places)
            counts = sum(map(self.wins.get, ends)), sum(map(self.free.get, ends))
            odds[thrown] = tuple(count / len(ends) for count in counts)
        return odds

    def thrifty_ways(self, roll):
        """The wins that could not do without one of their Abilities at the same price."""
        ways = set()
        for places in subsets(len(self.abilities), len(self.abilities)):
            used = [self.abilities[place] for place in places]
            price = self.price(roll, used)
            fewer = [self.price(roll, used[:n] + used[n + 1 :]) for n in range(len(used))]
            if price is not None and price not in fewer:
                ways.add((frozenset(Counter(used).items()), price))
        return ways


def challenge(needs, player, ring):
    shields, axes, provisions = needs
    peril = card(shields=shields, axes=axes, provisions=provisions)
    return challenge_for(EDITION, peril, player, ring)


@pytest.fixture(params=CASES.values(), ids=CASES, scope="module")
def case(request):
    brute = BruteForce(*request.param)
    return challenge(*request.param), brute, {roll: brute.after_rerolls(roll) for roll in THROWS}


def test_the_chance_before_rolling_is_that_of_the_best_reroll(case):
    ours, _, after = case
    wins = sum(ways * max(after[roll].values())[0] for roll, ways in THROWS.items())
    assert ours.odds().chance == pytest.approx(wins / 6**5)


def test_the_chance_of_a_free_win_is_that_of_following_the_advice(case):
    ours, brute, after = case
    free = sum(
        ways * (brute.free[roll] or after[roll][ours.ranked_rerolls(roll)[0].thrown][1])
        for roll, ways in THROWS.items()
    )
    assert ours.odds().free == pytest.approx(free / 6**5)


def test_every_reroll_is_listed_once_with_its_true_odds_and_the_best_first(case):
    ours, _, after = case
    for roll, true in after.items():
        ranked = ours.ranked_rerolls(roll)
        assert sorted(reroll.thrown for reroll in ranked) == sorted(true)
        expected = [figure for reroll in ranked for figure in true[reroll.thrown]]
        assert [figure for reroll in ranked for figure in reroll.odds[:2]] == pytest.approx(
            expected
        )
        assert expected[::2] == sorted(expected[::2], reverse=True)


def test_a_roll_is_settled_at_once_only_when_it_is_free_or_hopeless(case):
    ours, brute, after = case
    for roll, true in after.items():
        assert ours.is_free(roll) == brute.free[roll]
        assert ours.has_hope(roll, 0) == brute.wins[roll]
        assert ours.has_hope(roll, ours.rerolls) == (max(true.values())[0] > 0)


def test_the_payments_are_each_way_to_win_that_wastes_nothing_once(case):
    ours, brute, _ = case
    for roll in THROWS:
        offered = [
            (frozenset(Counter(brute.abilities[p] for p in way.abilities).items()), way.provisions)
            for way in ours.payments(roll)
        ]
        assert Counter(offered) == Counter(brute.thrifty_ways(roll))


def test_a_twin_of_an_ability_is_not_offered_with_a_needless_other():
    ours = challenge((0, 2, 0), dwarf(abilities=[AXES, AXES, SHIELDS]), ring=False)
    assert ours.payments(faces("ppppp")) == (Payment((0,), 0),)


def test_odds_that_can_be_worked_out_by_hand():
    assert challenge((1, 0, 0), dwarf(), False).odds().chance == pytest.approx(1 - (2 / 3) ** 5)
    assert challenge((10, 0, 0), dwarf(), False).odds().chance == pytest.approx(1 / 6**5)
    assert challenge((10, 0, 0), dwarf(), True).odds().chance == pytest.approx(26 / 6**5)


def test_the_average_spending_is_what_each_winning_roll_lacks():
    challenge = Challenge(EDITION.die, (1, 0, 4), 0, False, (), 2)
    rolls = list(product(EDITION.die, repeat=5))
    lacking = [
        4 - sum(f.provisions for f in roll) for roll in rolls if any(f.shields for f in roll)
    ]
    spent = sum(short for short in lacking if 0 < short <= 2)
    assert challenge.odds().provisions == pytest.approx(spent / 6**5)
