"""How the AI folds the board, and what Hint says of folds and of pairs."""

from typing import get_args

import pytest
from msgspec.structs import replace

from bot.screens.hobbiton.motives import explain_motive
from bot.screens.reader import ENGLISH
from engine.games.chance import derive_seed
from engine.games.game import Setup, visible
from engine.games.hobbiton.events import Lifted
from engine.games.hobbiton.game import HOBBITON
from engine.games.hobbiton.motives import Code, Drawback, Motive, PassedPair
from engine.games.hobbiton.parts import HOLE_INDEX as AT
from engine.games.hobbiton.parts import HOLES, KIND
from engine.games.hobbiton.paths import paths_by_shape
from engine.games.hobbiton.view import Phase
from tests.engine.games.golden.playthrough import play
from tests.engine.games.hobbiton.drawing import EDITION, Drawn

LINE, L, S = "fold:1", "fold:2", "fold:3"


def board(**piles):
    return " ".join(piles.get(name, ".") for name in HOLES)


def advice(game, seen, level="hard", mind=0, view=None):
    """The choice of a seat that has seen the top tokens of the holes in `seen`."""
    player = HOBBITON.player(level, derive_seed(str(mind)))
    for hole in (AT[name] for name in seen.split()):
        pile = game.state.piles[hole]
        player.observe([Lifted(1, hole, len(pile) - 1, pile[-1].face, pile[-1].colour, "match")])
    player.observe(game.events)
    return player.choose(view or game.view(0), game.moves)


def fold(dwarves, rival, level="hard", mind=0, variants="paths tent", held=("DDDD", "ddd")):
    """The fold, with the usual die, when only these remembered Dwarves are on the board."""
    game = Drawn(board(**dict.fromkeys(dwarves.split(), "d")), variants, held=held)
    view = replace(game.view(0), edition=EDITION, figures=(0, AT[rival]))
    return advice(game, dwarves, level, mind, view)


def said(choice):
    return explain_motive(ENGLISH, choice.motive)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_fold_puts_the_next_dwarf_within_our_reach(level):
    # Only the Line has a bridge from A4 to C1.
    choice = fold("A4 C1", rival="D4", level=level, mind=1)

    (other,) = {"A4", "C1"} - {HOLES[choice.motive.then]}
    assert choice.move == LINE
    assert said(choice) == (
        f"Then go to {HOLES[choice.motive.then]}. No other fold gives you a better chance, on your "
        f"next turn, of reaching a Dwarf that you have seen, such as the one at {other}."
    )


@pytest.mark.parametrize("variants", ["tent", "paths tent"])
@pytest.mark.parametrize("dwarves", ["A1 D4", "B2 C3", "A3 D2"])
def test_a_fold_is_the_best_in_a_race_for_the_second_of_two_dwarves(variants, dwarves):
    shapes = paths_by_shape(EDITION, "paths" in variants)
    a, b = (AT[name] for name in dwarves.split())

    def lead(shape, rival, stand):
        theirs, ours = (
            sum(a + b - stand in shapes[shape].reach(start, face) for face in EDITION.die) / 6
            for start in (rival, stand)
        )
        return (1 - theirs) * ours - theirs

    for rival in HOLES:
        choice = fold(dwarves, rival, "normal", mind=1, variants=variants)
        leads = {n: max(lead(n, AT[rival], a), lead(n, AT[rival], b)) for n in (1, 2, 3)}
        assert leads[int(choice.move[-1])] == pytest.approx(max(leads.values()))
        is_even = min(leads.values()) == pytest.approx(max(leads.values()))
        assert (choice.motive.code == "any_shape") == is_even


def test_a_fold_keeps_a_dwarf_from_the_rival():
    # The S's bridge would put D4 two steps from the rival.
    choice = fold("A1 D4", rival="B2", level="normal", mind=1)

    assert choice.move in (LINE, L)
    assert said(choice) == (
        "Then go to A1. No other fold makes it harder for a rival to reach a Dwarf that you have "
        "seen, such as the one at D4."
    )


@pytest.mark.parametrize("level", ["easy", "random-folds"])
def test_easy_and_the_yardstick_fold_at_random(level):
    assert {fold("A4 C1", "D4", level, mind).move for mind in range(20)} == {LINE, L, S}


@pytest.mark.parametrize("variants", ["paths tent", "paths tent greed"])
def test_the_shape_makes_no_difference_when_this_turn_ends_the_game(variants):
    dwarves, held = ("A4 C1", "ddd") if "greed" in variants else ("A4", "dddd")

    choice = fold(dwarves, "D4", variants=variants, held=("DDDDD", held))

    assert said(choice).endswith("so any will do.")


def test_the_yardstick_plays_as_normal_until_there_is_a_fold():
    setup = Setup(2, derive_seed("yardstick"), ("paths",))
    normal, yardstick = (
        play(HOBBITON, EDITION, setup, [kind] * 2) for kind in ("normal", "random-folds")
    )

    assert [step[1] for step in normal] == [step[1] for step in yardstick]


@pytest.mark.parametrize(
    ("drawing", "held", "drawback"),
    [
        ("H H D", "", "The pair at A1 and A2 promises less: it wins no Dwarf"),
        ("F F D", "", "The pair at A1 and A2 promises less: it wins no Dwarf"),
        ("F F D", "d", "The Food at A1 and A2 promises less: a rival would put a Dwarf back"),
    ],
)
def test_hint_says_why_a_dwarf_beats_a_pair(drawing, held, drawback):
    choice = advice(Drawn(drawing, held=("", held)), "A1 A2 A3")

    assert choice.move == "go:A3"
    assert said(choice).startswith(
        f"You have seen a Dwarf there, and he is yours to take. {drawback}"
    )


def test_hint_says_when_it_gives_up_a_sure_pair_for_bilbo():
    game = Drawn(board(A1="H", A2="H", A3="b"), "bilbo", held=("", "ddd")).play("go:A1")

    choice = advice(game, "A2")

    assert choice.move == "lift:A3"
    assert said(choice).endswith("but this may be Bilbo, who also steals a Dwarf.")


@pytest.mark.parametrize("variants", [("paths", "tent"), ("tent", "bilbo", "greed", "thorin")])
def test_in_whole_games_hints_name_each_pair_passed_over_and_go_where_the_fold_said(variants):
    passes = folds = 0
    for number in range(5):
        setup = Setup(2, derive_seed(str(number)), (*variants, "assisted"))
        rules, player = HOBBITON.rules(EDITION, setup), HOBBITON.player("hard", setup.seed)
        (state, events), promised = rules.start(), None
        while not rules.outcome(state):
            player.observe(visible(events, None))
            (seat,) = rules.waiting(state)
            view = rules.view(state, seat)
            move, motive = player.choose(view, view.offer)
            if promised is not None:
                assert move == f"go:{HOLES[promised]}"
                folds += 1
            promised = motive.then
            if pairs := marked_pairs(view):
                is_taken = any(AT[move[-2:]] in pair for pair in pairs)
                assert (motive.passed is None) if is_taken else (motive.passed[1:3] in pairs)
                passes += not is_taken
                if view.phase is Phase.MATCH and not is_taken:
                    assert motive.code == "maybe_pair"
            state, events = rules.apply(state, seat, move)

    assert passes > 3
    assert folds > 3


def marked_pairs(view):
    """The pairs that assisted memory shows, and that this decision could take."""
    if view.phase not in (Phase.MOVE, Phase.MATCH):
        return []
    kinds = {hole: KIND[pile.mark] for hole, pile in enumerate(view.piles) if pile.mark}
    firsts = view.lifted or [hole for hole in kinds if f"go:{HOLES[hole]}" in view.offer]
    return [(a, b) for a in firsts for b in kinds if a != b and kinds[a] == kinds[b] != "dwarf"]


def test_every_reason_has_a_sentence_of_its_own():
    motives = [Motive(code, 0.5, "rune", 1) for code in get_args(Code)]
    motives += [Motive("unseen", passed=PassedPair(why, 0, 1)) for why in get_args(Drawback)]

    assert len({explain_motive(ENGLISH, motive) for motive in motives}) == len(motives)
