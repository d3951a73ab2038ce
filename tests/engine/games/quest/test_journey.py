import pytest
from msgspec.structs import replace

from engine.games.game import IllegalMoveError
from engine.games.quest import events as ev
from engine.games.quest.game import QUEST
from engine.games.quest.parts import Ability, Gift, Space, Tile
from engine.games.quest.state import Pile
from engine.games.quest.view import HeldAbility
from tests.engine.games.quest.party import (
    BLANK,
    EDITION,
    TRAVEL,
    Party,
    ability_card,
    adventure,
    after_a_gift,
    dwarf,
    gift,
    leader,
)

FOOD = tuple(Space(provisions=n) for n in range(1, 10))
RING = Space(ring=True)


def road(*spaces, seats=3):
    return Party(seats, spaces=(*spaces, *[BLANK] * 6))


def test_q1_bilbo_starts_on_bag_end_and_smaug_as_far_off_as_the_edition_says():
    view = Party(edition=replace(EDITION, smaug_steps=7)).view()
    assert (view.leg_number, view.position, view.smaug, view.ring) == (0, 0, 7, None)


def test_q1_two_to_five_play_each_as_a_named_dwarf():
    assert (list(QUEST.seats), len(set(QUEST.figures))) == ([2, 3, 4, 5], 5)


def test_q2_the_dwarf_cards_are_numbered_one_to_sixty():
    state = Party().state
    assert sorted(sum(state.hands, state.deck.cards)) == list(range(1, 61))


def test_q2_every_stack_and_pile_is_shuffled():
    edition = replace(EDITION, tiles=(Tile(count=2), Tile(smaug=True, count=3)))
    parties = [Party(seed=seed, edition=edition, spaces=(BLANK,)) for seed in range(40)]
    assert {p.state.card for p in parties} == set(range(5))
    assert len({p.state.deck.cards for p in parties}) == 40
    assert {p.state.tiles.cards[-1] for p in parties} == {0, 1}
    assert sorted(parties[0].state.tiles.cards) == [0, 0, 1, 1, 1]
    assert {p.bid().state.card for p in parties} == set(range(3))


def test_q3_each_player_has_five_secret_cards_and_three_provisions():
    party = Party(5)
    assert [party.view(seat).hand for seat in range(5)] == list(party.state.hands)
    assert ({len(hand) for hand in party.state.hands}, party.view().hand) == ({5}, ())
    assert party.dwarves == (dwarf(1, 1, 1, provisions=3),) * 5


@pytest.mark.parametrize(("level", "space"), [("first", 2), ("standard", 1), ("challenge", 0)])
def test_q3_the_level_says_where_markers_start(level, space):
    assert Party(levels=(level,) * 3).markers == [(space,) * 3] * 3


def test_q3_markers_never_leave_the_track():
    assert road(Space(initiative=9, strength=-9)).bid().markers[0] == (5, 1, 0)


def test_q3_jewels_and_provisions_never_run_out():
    assert road(*FOOD).seat(*[dwarf(provisions=500)] * 3).bid().provisions == [501, 502, 503]
    assert adventure(leader(jewels=500)).attempt("SSSSS").dwarves[0].jewels == 502


def test_q3_an_empty_dwarf_deck_is_reshuffled_from_its_discards():
    party = Party()
    last, *rest = party.state.deck.cards
    state = party.change(deck=Pile((last,), tuple(rest))).play(*["bid:0"] * 3).state
    assert last in state.hands[0]
    assert (len(state.deck.cards), state.deck.discards) == (45, ())
    assert list(state.deck.cards[:40]) != rest[:40]


def test_q3_an_empty_tile_pile_is_reshuffled_from_its_discards():
    party = adventure(tile=Tile(provisions=-1)).attempt("aaaaa").attempt("aaaaa")
    assert (party.provisions, party.state.tiles.shuffles) == ([2, 2, 3], 1)


def test_q4_bids_stay_secret_until_all_are_shown_at_once():
    party = Party()
    hands = party.state.hands
    party.play("bid:4", seat=2).play("bid:1", seat=0)
    assert (party.events, party.waiting) == ((), (1,))
    assert [party.view(seat).bid for seat in (0, 1, 2, None)] == [1, None, 4, None]
    assert party.view().has_bid == (True, False, True)
    assert party.play("bid:0").events[0] == ev.BidsShown((hands[0][1], hands[1][0], hands[2][4]))


def test_q4_from_the_lowest_number_up_each_moves_bilbo_one_space():
    party = road(*FOOD).bid(50, 7, 23)
    assert [(e.seat, e.space) for e in party.told(ev.Stepped)] == [(1, 0), (2, 1), (0, 2)]
    assert (party.provisions, party.view().position) == ([6, 4, 5], 3)
    assert party.bid().provisions == [10, 9, 11]


def test_q4_a_space_gives_provisions_steps_or_a_loss():
    party = road(Space(1, cunning=2), Space(initiative=-1, strength=1), Space(-5)).bid()
    assert party.dwarves == (dwarf(1, 3, 1, 4), dwarf(0, 1, 2, 3), dwarf(provisions=0))


@pytest.mark.parametrize("event", [TRAVEL, ability_card("highest")])
def test_q4_cards_are_discarded_and_hands_drawn_back_to_five_after_every_bid(event):
    party = Party(events=(event,) * 5)
    hands = party.state.hands
    party.play(*["bid:2"] * 3)
    assert party.view().discards == tuple(hand[2] for hand in hands)
    for old, new in zip(hands, party.state.hands, strict=True):
        assert (len(new), set(old) - set(new)) == (5, {old[2]})


def test_q4_a_bid_may_be_changed_until_the_last_one_is_in():
    party = Party(spaces=(BLANK,)).seat(dwarf(), leader(), dwarf())
    hand = party.view(0).hand
    party.play("bid:0", "bid:3", seat=0).play("bid:0", "bid:0")
    assert party.told(ev.BidsShown)[0].cards[0] == hand[3]
    with pytest.raises(IllegalMoveError):
        party.play("bid:1", seat=0)


@pytest.mark.parametrize(("third", "provisions"), [(5, [5, 6]), (15, [4, 6]), (25, [4, 5])])
def test_q5_with_two_players_a_third_card_moves_bilbo_to_no_effect(third, provisions):
    party = road(*FOOD, seats=2).bid(10, 20, deck=[third])
    assert (party.provisions, party.view().position) == (provisions, 3)
    assert party.view().discards == (10, 20, third)


def test_q5_the_third_card_leaves_the_ring_with_its_holder():
    party = road(RING, seats=2).change(ring=1).bid(10, 20, deck=[5])
    assert (party.view().ring, party.markers) == (1, [(1, 1, 1)] * 2)


def test_q5_the_third_card_is_for_travelling_cards_only():
    party = Party(2, events=(ability_card("highest"),) * 2).bid(10, 20, deck=[60])
    assert party.told(ev.BidsShown) == [ev.BidsShown((10, 20))]


@pytest.mark.parametrize("holder", [None, 0, 1], ids=["unclaimed", "taken", "own"])
def test_q6_a_ring_space_gives_the_ring_and_costs_one_cunning_whoever_held_it(holder):
    party = road(BLANK, RING).change(ring=holder).bid()
    assert (party.view().ring, party.markers) == (1, [(1, 1, 1), (1, 0, 1), (1, 1, 1)])


@pytest.mark.parametrize(("wins", "winner"), [("highest", 0), ("lowest", 1)])
def test_q7_the_card_says_before_the_bid_whether_highest_or_lowest_wins(wins, winner):
    party = Party(events=(ability_card(wins),) * 2, spaces=FOOD)
    assert party.view().event_card.wins == wins
    party.bid(50, 7, 23)
    held = {seat: each.abilities for seat, each in enumerate(party.dwarves) if each.abilities}
    assert held == {winner: (HeldAbility("Blade", Ability(axes=2)),)}
    assert (party.view().position, party.provisions) == (0, [3, 3, 3])


def test_q8_a_gift_takes_effect_at_once_for_everyone():
    party = after_a_gift(gift(provisions=2, strength=1), dwarf(), dwarf(strength=5, provisions=0))
    assert (party.provisions, party.markers) == ([5, 2], [(1, 1, 2), (1, 1, 5)])
    assert party.view().event_card == TRAVEL


def test_q8_a_gift_may_name_only_the_hungriest():
    dwarves = [dwarf(provisions=n) for n in (1, 2, 1)]
    party = after_a_gift(gift(to="hungriest", provisions=3, cunning=1), *dwarves)
    assert (party.provisions, party.markers) == ([4, 2, 4], [(1, 2, 1), (1, 1, 1), (1, 2, 1)])


def test_q8_on_each_track_the_lowest_marker_and_all_tied_with_it_advance():
    party = after_a_gift(gift(lowest_advance=True), dwarf(0, 3, 2), dwarf(1, 2, 2), dwarf(4, 2, 2))
    assert party.markers == [(1, 3, 3), (1, 3, 3), (4, 3, 3)]


@pytest.mark.parametrize(("seats", "provisions"), [(2, 3), (3, 3), (4, 5), (5, 5)])
def test_q9_some_events_are_travelling_or_a_gift_by_the_number_of_players(seats, provisions):
    either = replace(TRAVEL, max_players=3, otherwise=Gift(provisions=2))
    party = after_a_gift(either, *[dwarf()] * seats)
    assert party.provisions == [provisions] * seats
    assert party.view().event_card == (either if seats <= 3 else TRAVEL)


def test_q10_from_the_last_space_bilbo_goes_on_and_the_other_events_are_put_away():
    party = Party(spaces=FOOD[:3], events=(TRAVEL, gift(provisions=9), TRAVEL))
    party.change(card=0, stack=(2, 1), dwarves=(dwarf(),) * 3).bid()
    assert (party.told(ev.Arrived), party.provisions) == ([ev.Arrived(0)], [4, 5, 6])
    assert party.view().phase == "offer"


def test_q10_one_space_short_the_journey_goes_on():
    assert Party(spaces=FOOD[:4]).bid().view().phase == "bid"


def test_q10_a_step_into_the_adventure_space_gets_nothing():
    assert Party(4, spaces=FOOD[:3], provisions=10).bid().provisions == [14, 15, 16, 13]


def test_q10_nor_does_a_step_still_to_come():
    assert Party(5, spaces=FOOD[:2]).bid().provisions == [4, 5, 3, 3, 3]


def test_q21_each_seat_may_have_its_own_starting_level():
    party = Party(levels=("challenge", "first", "standard"))
    assert party.markers == [(0, 0, 0), (2, 2, 2), (1, 1, 1)]
