from collections import Counter

import pytest

from engine.games.game import IllegalMoveError
from engine.games.hobbiton import events as ev
from engine.games.hobbiton.parts import HOLES
from engine.games.hobbiton.paths import links, positions
from tests.engine.games.hobbiton.drawing import EDITION, Drawn, letters, new_game

NEXT_TURN = (1, "move")
PAIR = ("go:A1", "lift:A2")
SEVEN, EIGHT, NINE = "ddddDDD", "ddddDDDD", "ddddDDDDD"
SQUARE, LINE, L, S = range(4)


def quarter(hole):
    return hole // 8, hole % 4 // 2


def reached(steps, start):
    found = {start}
    for _ in HOLES:
        found |= {hole for step in steps if found & set(step) for hole in step}
    return found


def beige_layer(variants):
    return Counter(letters([pile[0] for pile in new_game(2, variants).start().state.piles]))


def test_h11_a_first_dwarf_may_be_kept_or_risked():
    game = Drawn("D", "greed").play("go:A1")
    assert (game.held[0], game.asks) == ("", (0, "greed"))
    assert (game.play("keep").held[0], game.asks) == ("D", NEXT_TURN)


def test_h11_a_run_stops_when_you_like():
    game = Drawn("D D d D", "greed").play(*PAIR, "lift:A3", "keep")
    assert (game.held[0], game.piles("A1 A2 A3 A4")) == ("DDd", ". . . D")


@pytest.mark.parametrize("other", "RHF")
def test_h11_one_token_that_is_no_dwarf_puts_them_all_back(other):
    game = Drawn(f"D D {other}", "greed").play(*PAIR, "lift:A3")
    assert (game.held[0], game.piles("A1 A2 A3"), game.asks) == ("", f"D D {other}", NEXT_TURN)


def test_h11_each_token_comes_from_a_different_hole():
    game = Drawn("dD dD", "greed").play(*PAIR)
    assert game.targets("lift") == set(HOLES[2:])


def test_h11_a_runes_summons_starts_no_run():
    game = Drawn("R R D D", "greed").play(*PAIR, "lift:A3")
    assert (game.held[0], game.asks) == ("RRD", NEXT_TURN)


def test_h11_a_dwarf_lifted_second_starts_no_run():
    game = Drawn("R D", "greed").play(*PAIR)
    assert (game.held[0], game.asks) == ("", NEXT_TURN)


def test_h11_a_run_is_kept_at_once_at_four():
    game = Drawn("D D D D / D", "greed").play(*PAIR, "lift:A3", "lift:A4")
    assert (game.held[0], game.asks) == ("DDDD", NEXT_TURN)


def test_h11_a_run_is_kept_at_once_when_it_holds_the_last_dwarf():
    game = Drawn("D d", "greed", held=("", EIGHT)).play(*PAIR)
    assert game.outcome.scores == ((2, 2), (8, 8))


def test_h11_a_run_is_kept_at_once_when_no_other_hole_has_a_token():
    game = Drawn("dD" + " ." * 15, "greed", held=("", EIGHT)).play("go:A1")
    assert (game.held[0], game.asks) == ("D", NEXT_TURN)


def test_h12_one_beige_dwarf_is_thorin():
    assert beige_layer("thorin") == {"t": 1, "d": 4, "h": 4, "r": 4, "f": 3}


def test_h12_thorin_found_too_soon_goes_back_and_the_turn_ends():
    game = Drawn("t", "thorin", held=("", EIGHT)).play("go:A1")
    assert game.told(ev.Missed) == [ev.Missed(0, "too_early")]
    assert (game.held[0], game.piles("A1"), game.asks) == ("", "t", NEXT_TURN)


def test_h12_thorin_is_kept_as_the_tenth_and_counts_as_a_dwarf():
    assert Drawn("t", "thorin", held=("", NINE)).play("go:A1").outcome.scores == ((1, 1), (9, 9))


@pytest.mark.parametrize(("found", "held"), [(EIGHT, "RR"), (NINE, "RRt")])
def test_h12_so_too_when_summoned_by_runes(found, held):
    game = Drawn("R R t", "thorin", held=("", found)).play(*PAIR, "lift:A3")
    assert game.held[0] == held


def test_h12_in_a_greed_run_dwarves_already_lifted_count_as_found():
    game = Drawn("D D t", "thorin greed", held=("", SEVEN)).play(*PAIR, "lift:A3")
    assert game.outcome.scores == ((3, 3), (7, 7))


def test_h12_too_early_in_a_greed_run_thorin_loses_the_whole_run():
    game = Drawn("D t", "thorin greed", held=("", SEVEN)).play(*PAIR)
    assert (game.held[0], game.piles("A1 A2"), game.asks) == ("", "D t", NEXT_TURN)


def test_h12_thorin_too_early_starts_no_greed_run():
    game = Drawn("t D", "thorin greed", held=("", EIGHT)).play("go:A1")
    assert (game.held[0], game.asks) == ("", NEXT_TURN)


def test_h12_a_dwarf_put_back_makes_thorin_too_early_again():
    game = Drawn("F F t", "thorin", held=("", NINE)).play(*PAIR, "hide:A1", "go:A3")
    assert game.told(ev.Missed) == [ev.Missed(1, "too_early")]


def test_h13_one_beige_hobbit_is_bilbo():
    assert beige_layer("bilbo") == {"b": 1, "d": 5, "h": 3, "r": 4, "f": 3}


@pytest.mark.parametrize("pair", ["b H", "H b", "b h"])
def test_h13_bilbo_matches_any_hobbit_and_the_peek_comes_before_the_theft(pair):
    game = Drawn(pair, "bilbo", held=("D", "d", "rr", "D")).play(*PAIR)
    assert game.asks == (0, "peek")
    assert game.play("peek:A3").moves == ("steal:1", "steal:3", "decline")


def test_h13_bilbo_matches_nothing_else():
    assert Drawn("b R", "bilbo").play(*PAIR).held == ("", "")


def test_h13_a_green_dwarf_is_stolen_first():
    game = Drawn("b H", "bilbo", held=("", "dDd")).play(*PAIR, "peek:A3", "steal:1")
    assert (game.held, game.asks) == (("bHD", "dd"), NEXT_TURN)


def test_h13_the_theft_may_be_declined():
    game = Drawn("b H", "bilbo", held=("", "D")).play(*PAIR, "peek:A3", "decline")
    assert (game.held, game.asks) == (("bH", "D"), NEXT_TURN)


def test_h13_the_theft_is_skipped_if_nobody_else_has_a_dwarf():
    assert Drawn("b H", "bilbo", held=("D", "rr")).play(*PAIR, "peek:A3").asks == NEXT_TURN


def test_h13_a_later_pair_without_bilbo_steals_nothing():
    game = Drawn("b H H H", "bilbo", held=("D", "D")).play(*PAIR, "peek:B1", "decline")
    assert game.play("go:A3", "lift:A4", "peek:B1").asks == (0, "move")


def test_h14_each_step_follows_a_path_or_a_bridge():
    assert Drawn("", "paths", die=1, at="B2").targets("go") == {"A2", "B3", "C2"}
    assert Drawn("", "paths", die=2).targets("go") == {"A1", "B2"}
    with pytest.raises(IllegalMoveError):
        Drawn("", "paths", die=1, at="A2").play("go:A3")


def test_h14_a_map_needs_no_path():
    assert Drawn("", "paths").targets("go") == set(HOLES)


def test_h14_three_paths_connect_each_quarter():
    paths = links(EDITION.paths)
    assert len(paths) == 12
    for hole in range(16):
        assert reached(paths, hole) == {h for h in range(16) if quarter(h) == quarter(hole)}


def test_h14_the_squares_four_bridges_favour_no_corner():
    square = EDITION.shapes[SQUARE]
    steps = set(links(EDITION.paths + square.bridges))
    turned = [hole % 4 * 4 + 3 - hole // 4 for hole in range(16)]
    assert len(square.bridges) == 4
    assert {tuple(sorted((turned[a], turned[b]))) for a, b in steps} == steps


def test_h14_the_tent_blocks_nothing():
    for variants in ("", "paths"):
        assert {"B3", "C2"} <= Drawn("", variants, die=1, at="B2").targets("go")


def test_h15_on_a_map_the_player_folds_then_moves_anywhere_and_searches():
    game = Drawn("D", "tent")
    assert game.asks == (0, "fold")
    assert game.play(f"fold:{L}").targets("go") == set(HOLES)
    assert (game.play("go:A1").held[0], game.view().shape) == ("D", L)


def test_h15_a_number_folds_nothing_and_nor_does_a_map_without_the_variant():
    assert Drawn("", "tent", die=2).asks == Drawn().asks == (0, "move")


def test_h15_the_quarters_lie_as_a_square_at_the_start_a_line_an_l_or_an_s():
    outlines = [{(x // 2, y // 2) for x, y in positions(s).values()} for s in EDITION.shapes]
    assert new_game(2, "tent").start().state.shape == SQUARE
    assert outlines == [
        {(0, 0), (1, 0), (0, 1), (1, 1)},
        {(0, 0), (1, 0), (2, 0), (3, 0)},
        {(0, 0), (0, 1), (1, 1), (2, 1)},
        {(1, 0), (2, 0), (0, 1), (1, 1)},
    ]


@pytest.mark.parametrize("shape", EDITION.shapes, ids=lambda shape: shape.name)
def test_h15_every_shape_keeps_quarters_whole_and_is_fully_connected(shape):
    places = {(quarter(hole), x // 2, y // 2) for hole, (x, y) in positions(shape).items()}
    assert len(places) == 4
    assert all(quarter(a) != quarter(b) for a, b in links(shape.bridges))
    assert len(reached(links(EDITION.paths + shape.bridges), 0)) == 16


@pytest.mark.parametrize("shape", range(4))
def test_h15_the_new_shape_differs_from_the_present_one(shape):
    assert Drawn("", "tent", shape=shape).targets("fold") == set("0123") - {str(shape)}


def test_h15_a_hole_keeps_its_name_tokens_and_figures():
    game = Drawn("dR h . D", "tent", at="C1")
    before = game.state
    after = game.play(f"fold:{LINE}").state
    assert (after.piles, after.figures) == (before.piles, before.figures)


@pytest.mark.parametrize(
    ("variants", "shape", "neighbours"),
    [
        ("tent", SQUARE, "A1 B2 C1"),
        ("tent", LINE, "A1 B2"),
        ("tent", S, "A1 B2 C3"),
        ("tent paths", S, "A1 C3"),
    ],
)
def test_h15_a_fold_changes_neighbours_and_with_paths_the_bridges(variants, shape, neighbours):
    game = Drawn("", variants, die=1, at="B1", shape=shape)
    assert game.targets("go") == set(neighbours.split())


def test_assisted_memory_keeps_seen_tokens_marked_for_everyone():
    game = Drawn("R D", "assisted").play(*PAIR, "go:B1", "lift:A1")
    for seat in (0, 1, None):
        assert game.marks(seat) == {"A1": "rune", "A2": "dwarf", "B1": "food"}


def test_assisted_memory_does_not_mark_what_a_kept_token_uncovers():
    assert Drawn("rD", "assisted").play("go:A1").marks() == {}


def test_assisted_memory_keeps_a_peek_secret():
    game = Drawn("H H D", "assisted").play(*PAIR, "peek:A3")
    assert game.marks(1) == game.marks() == {}
    assert [bool(game.view(seat).peek) for seat in (0, 1, None)] == [True, False, False]


def test_assisted_memory_marks_a_dwarf_put_back_and_remembers_what_it_covers():
    game = Drawn("F F R", "assisted", held=("D", "")).play("go:A3", "lift:A1", *PAIR, "hide:A3")
    assert game.marks() == {"A3": "dwarf"}
    assert game.play("go:A3").marks() == {"A3": "rune"}
