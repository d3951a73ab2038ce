from collections import Counter

import pytest

from engine.games.game import IllegalMoveError, visible
from engine.games.hobbiton import events as ev
from engine.games.hobbiton.game import HOBBITON
from engine.games.hobbiton.parts import HOLES
from engine.games.hobbiton.paths import positions
from engine.games.hobbiton.view import Peek, Pile
from tests.engine.games.hobbiton.drawing import EDITION, Drawn, letters, new_game

EVERYWHERE = set(HOLES)
NEXT_TURN = (1, "move")
PAIR = ("go:A1", "lift:A2")


def test_h1_two_to_four_play_as_gandalf_dwalin_kili_and_fili():
    assert list(HOBBITON.seats) == [2, 3, 4]
    assert HOBBITON.figures == ("Gandalf", "Dwalin", "Kili", "Fili")


def test_h1_figures_have_no_powers():
    game = Drawn("D D D D", held=("",) * 4)
    for hole in HOLES[:4]:
        assert game.targets("go") == EVERYWHERE
        game.play(f"go:{hole}")
    assert game.held == ("D",) * 4


def test_h2_every_hole_starts_with_a_green_token_on_a_beige_one():
    below, above = zip(*new_game().start().state.piles, strict=True)
    assert Counter(letters(below)) == {"d": 5, "h": 4, "r": 4, "f": 3}
    assert Counter(letters(above)) == {"D": 5, "H": 4, "R": 4, "F": 3}


def test_h2_each_layer_is_shuffled_by_itself():
    piles = [new_game(seed=seed).start().state.piles[0] for seed in range(200)]
    assert set(map(letters, piles)) == {low + top for low in "dhrf" for top in "DHRF"}


def test_h2_the_holes_are_a_grid_from_a1_to_d4():
    where = {HOLES[hole]: place for hole, place in positions(EDITION.shapes[0]).items()}
    assert where == {f"{'ABCD'[y]}{x + 1}": (x, y) for x in range(4) for y in range(4)}


def test_h2_only_the_top_token_is_lifted():
    game = Drawn("dR").play("go:A1")
    assert game.told(ev.Lifted) == [ev.Lifted(0, 0, 1, "rune", "green", "search")]


def test_h2_top_colours_heights_and_holdings_are_public():
    view = Drawn("dR h .", held=("D", "rr")).view()
    assert view.piles[:3] == (Pile(2, "green", None), Pile(1, "beige", None), Pile(0, None, None))
    assert view.held == ((("dwarf", "green"),), (("rune", "beige"),) * 2)


@pytest.mark.parametrize("seats", HOBBITON.seats)
def test_h3_seats_start_on_the_corners_in_order(seats):
    figures = new_game(seats).start().state.figures
    assert [HOLES[hole] for hole in figures] == ["A1", "D4", "A4", "D1"][:seats]


def test_h3_the_first_seat_begins_and_play_goes_clockwise():
    game = Drawn(".", held=("",) * 3)
    assert [game.play("go:A1").told(ev.Moved)[0].seat for _ in range(5)] == [0, 1, 2, 0, 1]


def test_h4_the_die_shows_one_two_two_three_three_or_map():
    assert Counter(EDITION.die) == {1: 1, 2: 2, 3: 2, "map": 1}
    assert {new_game(seed=seed).start().state.die for seed in range(50)} == {1, 2, 3, "map"}


def test_h4_a_step_is_never_diagonal_and_never_wraps_round():
    assert Drawn(die=1, at="B2").targets("go") == {"A2", "B1", "B3", "C2"}
    assert Drawn(die=1, at="A4").targets("go") == {"A3", "B4"}


def test_h4_a_move_is_exactly_the_number_rolled_and_may_double_back():
    assert Drawn(die=2).targets("go") == {"A1", "A3", "B2", "C1"}
    assert Drawn(die=3).targets("go") == {"A2", "B1", "A4", "B3", "C2", "D1"}
    with pytest.raises(IllegalMoveError):
        Drawn(die=2).play("go:A2")


def test_h4_figures_may_share_a_hole():
    assert Drawn(die=1, at="D3").play("go:D4").view().figures == (15, 15)


def test_h4_a_map_goes_anywhere_and_may_stay_in_place():
    game = Drawn("D", at="A1")
    assert game.targets("go") == EVERYWHERE
    assert game.play("go:A1").held == ("D", "")


def test_h5_a_dwarf_is_shown_to_all_and_kept_and_ends_the_turn():
    game = Drawn("rD").play("go:A1")
    assert ev.Lifted(0, 0, 1, "dwarf", "green", "search") in visible(game.events, None)
    assert (game.held, game.piles("A1"), game.asks) == (("D", ""), "r", NEXT_TURN)


def test_h5_an_empty_hole_ends_the_turn():
    game = Drawn(".").play("go:A1")
    assert (game.told(ev.Missed), game.asks) == ([ev.Missed(0, "empty")], NEXT_TURN)


@pytest.mark.parametrize("first", "RHF")
def test_h6_the_second_token_comes_from_any_other_hole_that_has_one(first):
    game = Drawn(f"r{first} .").play("go:A1")
    assert game.targets("lift") == EVERYWHERE - {"A1", "A2"}
    assert set(game.marks()) == {"A1"}


@pytest.mark.parametrize("drawing", ["R H", "H F", "F R"])
def test_h6_tokens_that_differ_are_shown_and_both_go_back(drawing):
    game = Drawn(drawing).play(*PAIR)
    assert [e.hole for e in visible(game.told(ev.Lifted), None)] == [0, 1]
    assert (game.held, game.piles("A1 A2"), game.asks) == (("", ""), drawing, NEXT_TURN)
    assert game.marks() == {}


def test_h6_a_dwarf_lifted_second_is_never_kept():
    game = Drawn("R D", held=("ddddDDDDD", "")).play(*PAIR)
    assert (game.held[0], game.piles("A1 A2"), game.asks) == ("ddddDDDDD", "R D", NEXT_TURN)


@pytest.mark.parametrize("kind", "rhf")
def test_h6_a_pair_is_kept_whatever_its_colours(kind):
    game = Drawn(f"d{kind.upper()} {kind}").play(*PAIR)
    assert (game.held[0], game.piles("A1 A2")) == (kind.upper() + kind, "d .")


@pytest.mark.parametrize("hole", ["A1", "A2"])
def test_h6_the_action_may_use_either_hole_just_uncovered(hole):
    assert Drawn("dR dR").play(*PAIR, f"lift:{hole}").held[0] == "RRd"
    assert Drawn("dH dH").play(*PAIR, f"peek:{hole}").view(0).peek.face == "dwarf"


def test_h7_two_runes_summon_a_dwarf_from_any_hole():
    game = Drawn("R R D").play(*PAIR)
    assert game.targets("lift") == EVERYWHERE - {"A1", "A2"}
    game.play("lift:A3")
    assert ev.Lifted(0, 2, 0, "dwarf", "green", "summon") in visible(game.events, None)
    assert (game.held[0], game.piles("A3"), game.asks) == ("RRD", ".", NEXT_TURN)


@pytest.mark.parametrize("other", "RHF")
def test_h7_anything_else_summoned_goes_back(other):
    game = Drawn(f"R R {other}").play(*PAIR, "lift:A3")
    assert (game.held[0], game.piles("A3"), game.asks) == ("RR", other, NEXT_TURN)


def test_h8_two_hobbits_peek_and_put_back_even_a_dwarf():
    game = Drawn("H H rD").play(*PAIR, "peek:A3")
    assert ev.Peeked(0, 2, 1, "dwarf", "green") in visible(game.events, 0)
    assert game.view(0).peek == Peek(2, "dwarf")
    assert (game.held[0], game.piles("A3"), game.asks) == ("HH", "rD", NEXT_TURN)


@pytest.mark.parametrize("other", [1, None])
def test_h8_the_others_learn_only_which_hole(other):
    game = Drawn("H H rD").play(*PAIR).play("peek:A3")
    assert visible(game.events, other) == (ev.Looked(0, 2), ev.Rolled(1, "map"))
    assert (game.view(other).peek, game.marks(other)) == (None, {})


def test_h9_two_food_choose_another_player_who_has_a_dwarf():
    game = Drawn("F F", held=("D", "d", "rr", "D")).play(*PAIR)
    assert game.moves == ("accuse:1", "accuse:3")


def test_h9_that_player_puts_the_dwarf_back_and_the_turn_passes_as_usual():
    game = Drawn("F F", held=("", "D", "D")).play(*PAIR, "accuse:2")
    assert (game.asks, game.rules.moves(game.state, 0)) == ((2, "hide"), ())
    assert (game.play("hide:A1").held, game.asks) == (("FF", "D", ""), NEXT_TURN)


@pytest.mark.parametrize(("hole", "depth", "pile"), [("A1", 0, "D"), ("A3", 2, "rHD")])
def test_h9_the_hole_is_public_and_may_be_empty_or_full(hole, depth, pile):
    game = Drawn("F F rH", held=("", "D")).play(*PAIR)
    assert game.targets("hide") == EVERYWHERE
    game.play(f"hide:{hole}")
    assert ev.Hid(1, HOLES.index(hole), depth, "green") in visible(game.events, None)
    assert game.piles(hole) == pile


@pytest.mark.parametrize(("held", "left", "hidden"), [("dDd", "dd", "D"), ("RRd", "RR", "d")])
def test_h9_the_token_keeps_its_colour_and_green_goes_back_first(held, left, hidden):
    game = Drawn("F F", held=("", held)).play(*PAIR, "hide:A1")
    assert (game.held[1], game.piles("A1")) == (left, hidden)


def test_h9_nothing_happens_if_no_other_player_has_a_dwarf():
    game = Drawn("F F", held=("D", "rr")).play(*PAIR)
    assert (game.held, game.asks) == (("DFF", "rr"), NEXT_TURN)


def test_h10_the_game_ends_as_soon_as_all_ten_dwarves_are_held():
    game = Drawn("D D R R", held=("dddd", "dDDD")).play("go:A1")
    assert game.outcome is None
    game.play("go:A3", "lift:A4", "lift:A2")
    assert (game.outcome.scores, game.waiting) == (((5, 5), (5, 7)), ())


@pytest.mark.parametrize(
    ("held", "winners"),
    [(("ddddd", "DDDDrrhh"), (0,)), (("dddd", "dDDDDrr"), (1,)), (("ddddhh", "dDDDDrr"), (0, 1))],
    ids=["dwarves", "tokens", "shared"],
)
def test_h10_most_dwarves_wins_then_most_tokens_and_then_it_is_shared(held, winners):
    assert Drawn("D", held=held).play("go:A1").outcome.winners == winners
