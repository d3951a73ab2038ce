"""The built-in edition's numbers may be tuned freely, within this frame."""

from collections import Counter
from itertools import pairwise
from statistics import mean

import pytest
from msgspec.structs import astuple, replace

from engine.games.edition import EditionError, built_in
from engine.games.quest.check import check_edition
from engine.games.quest.game import QUEST
from engine.games.quest.parts import AbilityCard, Gift, TravelCard
from tests.engine.games.quest.party import DIE, TRAVEL, gift, small_edition

EDITION = built_in(QUEST)
LEGS = EDITION.legs


def test_q1_there_are_four_legs_and_smaug_is_ten_steps_from_lake_town():
    assert (len(LEGS), EDITION.smaug_steps) == (4, 10)


def test_q2_there_are_38_events_and_31_adventure_cards():
    assert (sum(len(leg.events) for leg in LEGS), sum(len(leg.cards) for leg in LEGS)) == (38, 31)


def test_a_leg_has_fifteen_spaces_mostly_gains_with_a_few_losses():
    for leg in LEGS:
        changes = [space.provisions + sum(space.steps) for space in leg.spaces if not space.ring]
        assert len(leg.spaces) == 15
        assert sum(change > 0 for change in changes) >= 8
        assert min(changes) < 0


def test_neighbouring_spaces_differ():
    assert all(a != b for leg in LEGS for a, b in pairwise(leg.spaces))


def test_there_are_three_ring_spaces():
    assert sum(space.ring for leg in LEGS for space in leg.spaces) == 3


def test_a_leg_has_nine_or_ten_events_of_which_five_can_travel():
    for leg in LEGS:
        limits = [card.max_players for card in leg.events if isinstance(card, TravelCard)]
        assert len(leg.events) in (9, 10)
        assert sorted(limits) == [3, 4, 5, 5, 5]


def test_the_die_shows_one_or_two_of_each_symbol():
    assert Counter(EDITION.die) == Counter(DIE)


def test_the_tracks_have_about_twelve_spaces_with_symbols_and_points():
    for track in astuple(EDITION.tracks):
        assert 10 <= len(track) <= 14
        assert any(track)


def test_every_ability_adds_symbols_or_turns_a_die():
    cards = [card for leg in LEGS for card in leg.events if isinstance(card, AbilityCard)]
    assert cards
    assert all(any(astuple(card.ability)) for card in cards)


def test_adventures_have_seven_or_eight_cards_and_grow_harder_and_richer():
    needs = [mean(sum(astuple(card.needs)) for card in leg.cards) for leg in LEGS]
    jewels = [mean(card.jewels for card in leg.cards) for leg in LEGS]
    assert {len(leg.cards) for leg in LEGS} <= {7, 8}
    assert all(a < b for figures in (needs, jewels) for a, b in pairwise(figures))


def test_the_adventures_pay_84_jewels():
    assert sum(card.jewels for leg in LEGS for card in leg.cards) == 84


def test_eight_to_sixteen_of_the_24_dragon_tiles_show_smaug():
    assert sum(tile.count for tile in EDITION.tiles) == 24
    assert 8 <= sum(tile.count for tile in EDITION.tiles if tile.smaug) <= 16


@pytest.mark.parametrize(
    "card",
    [
        gift(strength=9, lowest_advance=True),
        replace(TRAVEL, max_players=3, otherwise=Gift(cunning=9, lowest_advance=True)),
    ],
)
def test_a_gift_too_large_to_be_saved_is_refused(card):
    with pytest.raises(EditionError, match="legs #1, events #6: a Gift may give at most 9 steps"):
        check_edition(small_edition(events=(*[TRAVEL] * 5, card)))
    check_edition(small_edition(events=(*[TRAVEL] * 5, gift(strength=8, lowest_advance=True))))
