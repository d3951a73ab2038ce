from collections import Counter

import pytest

from bot.screens.hobbiton.motives import explain_motive
from bot.screens.reader import ENGLISH
from engine.games.chance import derive_seed
from engine.games.game import AI_LEVELS, Setup, visible
from engine.games.hobbiton.events import Lifted
from engine.games.hobbiton.game import HOBBITON
from engine.games.hobbiton.parts import HOLE_INDEX
from tests.engine.games.golden.playthrough import play
from tests.engine.games.hobbiton.drawing import EDITION, Drawn

EVERY_VARIANT = tuple(variant.id for variant in HOBBITON.variants)
MINDS = 200
GREEN_BOARD = "D " + "F " * 15


def lifted(hole, face, colour="green"):
    return Lifted(1, HOLE_INDEX[hole], 0, face, colour, "match")


def choices(level, game, events, minds=MINDS):
    """What players with different seeds make of the same sights."""
    made = []
    for number in range(minds):
        player = HOBBITON.player(level, derive_seed(str(number)))
        player.observe(events)
        made.append(player.choose(game.view(0), game.moves))
    return made


def recall_rate(level, since, variants="", times=1):
    """How often a Dwarf at A1 is fetched, after `since` other lifts."""
    game = Drawn(GREEN_BOARD, variants)
    game.play("go:D4", "lift:A1", "go:D4", "lift:A1")
    assert ("A1" in game.marks(0)) == (variants == "assisted")
    events = [lifted("A1", "dwarf")] * times + [lifted("D4", "food")] * since
    return Counter(choice.move for choice in choices(level, game, events))["go:A1"] / MINDS


@pytest.mark.parametrize("variants", ["", "assisted"])
@pytest.mark.parametrize("level", ["easy", "normal"])
def test_easy_and_normal_forget_little_by_little_even_when_assisted(level, variants):
    fresh, older, ancient = (recall_rate(level, since, variants) for since in (0, 8, 150))

    assert fresh == 1
    assert fresh - 0.15 > older > ancient + 0.1
    assert ancient < 0.15  # a blind guess finds it one time in sixteen


def test_easy_forgets_sooner_than_normal():
    assert recall_rate("easy", 10) < recall_rate("normal", 10) - 0.2


def test_a_token_seen_again_is_remembered_for_longer():
    assert recall_rate("normal", 25, times=4) > recall_rate("normal", 25) + 0.1


def test_hard_never_forgets():
    assert recall_rate("hard", 150) == 1


@pytest.mark.parametrize(("held", "colour"), [("DDDD", "beige"), ("dddd", "green")])
def test_only_hard_counts_which_colour_still_hides_the_dwarves(held, colour):
    game = Drawn("F f " * 8, held=(held, held[0]))

    def colours(level):
        holes = (HOLE_INDEX[c.move.removeprefix("go:")] for c in choices(level, game, [], 30))
        return {game.view(0).piles[hole].colour for hole in holes}

    assert colours("hard") == {colour}
    assert colours("normal") == {"beige", "green"}


def test_hard_works_out_a_dwarf_that_nobody_has_seen():
    game = Drawn("h h h h / f f f d / . . . . / . . . .", held=("ddddDDDDD", "rrrr"))
    tops = zip(HOLE_INDEX, game.state.piles[:7], strict=False)
    events = [lifted(hole, pile[-1].face, "beige") for hole, pile in tops]

    (choice,) = choices("hard", game, events, minds=1)

    assert choice.move == "go:B4"
    assert choice.motive.chance == pytest.approx(1)


@pytest.mark.parametrize("variants", [(), *((v,) for v in EVERY_VARIANT), EVERY_VARIANT], ids=str)
def test_every_level_plays_every_variant_and_chooses_the_same_when_rebuilt(variants):
    setup = Setup(3, derive_seed(str(variants)), variants)
    rules, steps = HOBBITON.rules(EDITION, setup), play(HOBBITON, EDITION, setup, AI_LEVELS)
    history, state = list(steps[0].events), steps[0].state

    for seat, move, after, events in steps[1:]:
        rebuilt = HOBBITON.player(AI_LEVELS[seat], derive_seed(f"{seat}/{setup.seed}"))
        rebuilt.observe(visible(history, seat))
        choice = rebuilt.choose(rules.view(state, seat), rules.moves(state, seat))
        assert choice.move == move
        assert explain_motive(ENGLISH, choice.motive)
        history += events
        state = after

    assert rules.outcome(state).reason == "found"


@pytest.mark.parametrize(
    ("drawing", "moves", "seen", "advice", "reason"),
    [
        ("F D", "", {"A2": "dwarf"}, "go:A2", "You have seen a Dwarf there, and he is yours"),
        ("R R", "go:A1", {"A2": "rune"}, "lift:A2", "You have seen a Rune there, which makes"),
        ("D F", "go:A1", {}, "keep", "The best chance of another Dwarf is 31%"),
    ],
)
def test_a_reason_says_what_the_choice_rests_on(drawing, moves, seen, advice, reason):
    game = Drawn(drawing, "greed").play(*moves.split())
    events = [*(lifted(hole, face) for hole, face in seen.items()), *game.events]

    (choice,) = choices("hard", game, events, minds=1)

    assert choice.move == advice
    assert explain_motive(ENGLISH, choice.motive).startswith(reason)
