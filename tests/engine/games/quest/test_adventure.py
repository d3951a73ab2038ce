import pytest

from engine.games.game import IllegalMoveError
from engine.games.quest import events as ev
from engine.games.quest.parts import Ability, Tile
from tests.engine.games.quest.party import BLANK, Party, adventure, dwarf, faces, leader

WIN, MISS = "SSSSS", "aaaaa"
SMAUG = Tile(smaug=True)
HUNGRY = {"shields": 2, "provisions": 4}


def wins(party):
    assert party.told(ev.Won) or party.told(ev.Failed)
    return bool(party.told(ev.Won))


def last_card(*dwarves, **options):
    return adventure(*dwarves, cards=1, leg=3, **options)


def test_q11_each_player_gets_the_provisions_shown():
    assert Party(spaces=(BLANK,), provisions=2).bid().provisions == [5, 5, 5]


def test_q11_the_highest_initiative_reveals_the_first_card():
    party = adventure(dwarf(3, 5, 5), dwarf(4), dwarf(2))
    assert (party.asks, party.told(ev.TieBroken)) == ((1, "offer"), [])


@pytest.mark.parametrize(("deck", "first"), [((30, 20), 0), ((20, 30), 2)])
def test_q11_tied_players_each_turn_a_card_the_highest_wins_and_they_are_discarded(deck, first):
    party = adventure(leader(), dwarf(), leader(), deck=deck)
    assert party.told(ev.TieBroken) == [ev.TieBroken(((0, deck[0]), (2, deck[1])))]
    assert (party.waiting, party.view().discards) == ((first,), (1, 2, 3, *deck))


def test_q12_clockwise_from_the_revealer_each_passes_or_attempts_once():
    party = adventure(dwarf(), leader())
    assert (party.waiting, party.moves) == ((1,), ("attempt", "pass"))
    assert party.attempt(MISS).waiting == (2,)
    assert party.play("pass").waiting == (0,)
    assert party.play("pass").told(ev.CardLost)


def test_q12_with_fewer_than_two_provisions_you_must_pass():
    party = adventure(leader(provisions=1), dwarf(provisions=2))
    assert (party.told(ev.Passed), party.waiting) == ([ev.Passed(0, forced=True)], (1,))


@pytest.mark.parametrize("roll", [WIN, MISS])
def test_q12_the_two_provisions_are_a_threshold_not_a_fee(roll):
    assert adventure(leader(provisions=2)).attempt(roll).provisions[0] == 2


@pytest.mark.parametrize(("roll", "won"), [("SsAaP", True), ("ssAaP", False), ("SsaaP", False)])
def test_q13_five_dice_must_show_every_kind_of_symbol_asked_for(roll, won):
    party = adventure(needs={"shields": 3, "axes": 3, "provisions": 2}).attempt(roll)
    assert (party.told(ev.Rolled), wins(party)) == ([ev.Rolled(0, faces(roll))], won)


@pytest.mark.parametrize(("cunning", "most"), [(3, 1), (4, 2), (5, 3)])
def test_q13_cunning_at_or_below_the_marker_says_how_many_dice_may_be_rerolled(cunning, most):
    party = adventure(leader(cunning=cunning)).attempt("SSaAp")
    assert {len(move.removeprefix("reroll:")) for move in party.moves} == set(range(most + 1))
    with pytest.raises(IllegalMoveError):
        party.reroll("SSaAp"[: most + 1], "S" * (most + 1))


def test_q13_the_chosen_dice_are_rerolled_together_and_the_rest_stay():
    party = adventure(leader(cunning=4)).attempt("SaaPp").reroll("aa", "Ss")
    assert party.told(ev.Rerolled) == [ev.Rerolled(0, faces("aa"), faces("SSsPp"))]
    assert wins(party)


def test_q13_there_is_only_one_reroll():
    assert not wins(adventure(leader(cunning=5)).attempt("SSaaa").reroll("a", "p"))


@pytest.mark.parametrize(
    ("initiative", "strength", "won"), [(5, 4, True), (4, 5, False), (5, 3, False)]
)
def test_q13_initiative_adds_shields_and_strength_adds_axes(initiative, strength, won):
    party = adventure(dwarf(initiative, 1, strength), needs={"shields": 4, "axes": 4})
    assert wins(party.attempt("sappp")) == won


def test_q13_the_rings_holder_turns_a_die_and_keeps_the_ring():
    party = adventure(ring=0).attempt("Ssaaa")
    assert (party.told(ev.Won)[0].ring, party.view().ring) == (True, 0)
    assert not wins(adventure(ring=1).attempt("Ssaaa"))


def test_q13_the_ring_turns_one_die_an_attempt():
    assert not wins(adventure(ring=0).attempt("Saaaa"))


def test_q13_the_ring_and_any_number_of_abilities_come_after_the_reroll():
    abilities = [Ability(shields=1), Ability(turns_a_die=True)]
    party = adventure(leader(cunning=3, abilities=abilities), needs={"shields": 7}, ring=0)
    assert party.attempt(MISS).asks == (0, "reroll")
    assert party.reroll("a", "S").moves == ("win:0.1", "give_up")
    assert party.play("win:0.1").dwarves[0] == leader(cunning=3, jewels=2)


def test_q7_an_ability_is_used_once_and_the_others_are_kept():
    party = adventure(leader(abilities=[Ability(axes=2), Ability(shields=2)]))
    party.attempt("Ssaaa").play("win:1")
    assert [held.ability for held in party.dwarves[0].abilities] == [Ability(axes=2)]
    assert not wins(party.play("pass", "pass").attempt("Ssaaa"))


def test_q13_provision_tokens_make_up_missing_provisions():
    party = adventure(needs=HUNGRY).attempt("Saaap").play("win:")
    assert party.dwarves[0] == leader(provisions=0, jewels=2)
    assert not wins(adventure(needs=HUNGRY).attempt("Saaaa"))


def test_q13_provision_tokens_make_up_nothing_else():
    assert not wins(adventure(leader(provisions=20), needs=HUNGRY).attempt("sPPPP"))


def test_q13_a_player_may_give_up_rather_than_spend_and_then_spends_nothing():
    before = leader(abilities=[Ability(shields=2)])
    party = adventure(before, needs=HUNGRY).attempt("aaaap").play("give_up")
    assert party.told(ev.Failed)[0].gave_up
    assert (party.dwarves[0], party.asks) == (before, (1, "offer"))


def test_q13_a_failed_attempt_spends_nothing():
    before = leader(abilities=[Ability(shields=1)])
    party = adventure(before, needs=HUNGRY).attempt("aaaap")
    assert (wins(party), party.dwarves[0]) == (False, before)


def test_q13_spare_symbols_are_not_kept():
    assert adventure(needs=HUNGRY).attempt("SSPPP").dwarves[0] == leader(jewels=2)


def test_q14_success_takes_the_jewels_and_the_player_to_the_left_reveals_the_next():
    party = adventure(seats=4)
    won = party.view().card
    view = party.play("pass").attempt(WIN).view()
    assert [each.jewels for each in party.dwarves] == [0, 2, 0, 0]
    assert view.queue == (2, 3, 0, 1)
    assert won not in (view.card, *view.cards_left)


def test_q14_the_first_seat_is_to_the_left_of_the_last():
    assert adventure(dwarf(), dwarf(), leader()).attempt(WIN).waiting == (0,)


def test_q15_a_dragon_tile_takes_provisions_down_to_none_and_lowers_markers():
    party = adventure(tile=Tile(provisions=-5, initiative=-1, strength=-2)).attempt(MISS)
    assert (party.dwarves[0], party.view().smaug) == (dwarf(1, 1, 0, provisions=0), 10)


def test_q15_a_tile_may_move_smaug_and_the_card_goes_on_clockwise():
    party = adventure(tile=SMAUG)
    card = party.view().card
    view = party.attempt(MISS).view()
    assert (view.smaug, view.card, party.asks) == (9, card, (1, "offer"))


def test_q15_losses_come_before_smaugs_last_step():
    tile = Tile(provisions=-1, initiative=-2, smaug=True)
    party = adventure(tile=tile, smaug=1, variants=("points",)).attempt(MISS)
    assert party.outcome.scores == ((0, 2), (1, 3), (1, 3))


@pytest.mark.parametrize("leg", range(4))
def test_q16_in_every_adventure_smaug_moves_if_everyone_passes(leg):
    party = adventure(dwarf(), leader(), leg=leg).all_pass()
    assert (party.view().smaug, len(party.view().cards_left), party.waiting) == (9, 1, (1,))


def test_q16_ties_for_the_next_card_are_broken_as_for_the_first():
    party = adventure(leader(), leader(), deck=(30, 20, 21, 31))
    assert (party.waiting, party.all_pass().waiting) == ((0,), (1,))


def test_q16_forced_passes_count_so_a_starving_party_speeds_smaug_on():
    party = adventure(*[dwarf(provisions=1)] * 3)
    assert [event.steps_left for event in party.told(ev.SmaugFlew)] == [9, 8, 7]


def test_q16_if_someone_tried_and_nobody_won_smaug_stays():
    party = adventure(leader(), dwarf(), dwarf(0), tile=Tile(initiative=-2))
    party.attempt(MISS).play("pass", "pass")
    assert (party.view().smaug, len(party.view().cards_left), party.waiting) == (10, 1, (1,))
    assert party.all_pass().view().smaug == 9


def test_q17_when_the_cards_are_used_up_the_next_leg_begins():
    party = adventure(cards=2).attempt(WIN)
    assert party.view().leg_number == 0
    view = party.all_pass().view()
    assert (view.leg_number, view.position, view.phase, len(view.cards_left)) == (1, 0, "bid", 4)


def test_q18_the_game_ends_after_the_fourth_adventure():
    party = adventure(cards=1).attempt(WIN)
    for _ in range(3):
        assert party.outcome is None
        party.bid().attempt(WIN)
    assert (party.outcome.reason, party.outcome.scores[0], party.waiting) == ("journey", (8, 3), ())


def test_q18_the_game_ends_at_once_when_smaug_reaches_lake_town():
    by_tile = adventure(leader(jewels=1), smaug=1, tile=SMAUG).attempt(MISS)
    by_passes = adventure(leader(jewels=1), smaug=1).all_pass()
    for party in (by_tile, by_passes):
        assert (party.outcome.reason, party.outcome.winners) == ("smaug", (0,))
        assert (party.events[-1], party.waiting) == (ev.SmaugFlew(0), ())


@pytest.mark.parametrize(
    ("jewels", "provisions", "winners"),
    [(4, 9, (0,)), (5, 4, (1,)), (5, 3, (0, 1))],
    ids=["jewels", "provisions", "shared"],
)
def test_q18_most_jewels_wins_then_most_provisions_then_it_is_shared(jewels, provisions, winners):
    party = last_card(leader(jewels=5), dwarf(jewels=jewels, provisions=provisions))
    assert party.all_pass().outcome.winners == winners


@pytest.mark.parametrize("smaug", [5, 1], ids=["journey", "smaug"])
def test_q19_the_lowest_marker_pays_jewels_however_the_game_ends(smaug):
    dwarves = dwarf(5, 5, 0, jewels=4), dwarf(3, 4, 5), dwarf(4, 2, 3)
    party = last_card(*dwarves, variants=("points",), smaug=smaug).all_pass()
    assert party.told(ev.PointsScored) == [ev.PointsScored((0, 6, 3))]
    assert (party.outcome.scores, party.outcome.winners) == (((4, 3), (6, 3), (3, 3)), (1,))


@pytest.mark.parametrize("variants", [("bitter",), ("bitter", "points")])
def test_q20_everybody_loses_if_smaug_arrives_even_on_the_last_card(variants):
    options = {"variants": variants, "smaug": 1, "tile": SMAUG}
    assert adventure(**options).all_pass().outcome.winners == ()
    assert last_card(**options).all_pass().outcome.winners == ()
    assert last_card(**options).play("pass", "pass").attempt(MISS).outcome.winners == ()


def test_q20_with_smaug_one_step_short_the_game_is_won_as_usual():
    assert last_card(variants=("bitter",), smaug=1).attempt(WIN).outcome.winners == (0,)
