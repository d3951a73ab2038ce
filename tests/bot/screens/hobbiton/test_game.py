import pytest
from msgspec.structs import replace

from bot.screens.hobbiton.game import HobbitonScreens
from bot.screens.hobbiton.shapes import outline
from bot.screens.hobbiton.story import tell
from bot.screens.markup import as_label
from bot.screens.reader import ENGLISH
from engine.games.game import put
from engine.games.hobbiton import events as ev
from engine.games.hobbiton.game import HOBBITON
from engine.games.hobbiton.parts import HOLE_INDEX as AT
from engine.games.hobbiton.parts import HOLES, Shape
from engine.games.hobbiton.view import Peek, Phase, Pile
from tests.bot.screens import (
    LONG_NAMES,
    assert_fits,
    buttons,
    names_for,
    pressable,
    random_game,
    rules_for,
)

SCREENS = HobbitonScreens()
SEAT_NAMES = names_for(HOBBITON)
VARIANTS = tuple(variant.id for variant in HOBBITON.variants)


def view_with(**changes):
    rules = rules_for(HOBBITON, 3)
    return replace(rules.view(rules.start().state, None), **changes)


def lifted(hole, face, why):
    return ev.Lifted(0, AT[hole], 1, face, "green", why)


def test_a_turn_is_one_line_and_the_next_roll_is_left_to_the_decision():
    events = [
        ev.Rolled(0, 2),
        ev.Moved(0, AT["B3"]),
        lifted("B3", "rune", "search"),
        lifted("C1", "food", "match"),
        ev.Missed(0, "no_pair"),
        ev.Rolled(1, 3),
    ]
    assert SCREENS.story(ENGLISH, events, view_with(), SEAT_NAMES) == [
        "**Ann** lifts a 🔮 Rune at B3, then a 🍞 Food at C1: no pair."
    ]


@pytest.mark.parametrize(
    ("events", "line"),
    [
        ([ev.Kept(0, "dwarf", (0, 5))], "**Ann** keeps 2 Dwarves from A1 and B2."),
        (
            [lifted("B3", "rune", "search"), lifted("C1", "food", "match")],
            "**Ann** lifts a 🔮 Rune at B3, then a 🍞 Food at C1.",
        ),
        (
            [lifted("A2", "thorin", "greed"), ev.Missed(0, "too_early")],
            "**Ann** lifts 👑 Thorin at A2: he must come last, so they all go back.",
        ),
        ([ev.Hid(1, 0, 2, "green")], "**Bob** hides the Dwarf at A1."),
        ([ev.Accused(0, 2)], "The Food lures a Dwarf from **Cat**."),
        ([ev.Stole(1, 0)], "Bilbo steals a Dwarf from **Ann** for **Bob**."),
        ([ev.Stole(1, None)], "**Bob** lets Bilbo steal nothing."),
        (
            [lifted("A2", "thorin", "summon"), ev.Missed(0, "too_early")],
            "**Ann** lifts 👑 Thorin at A2: he must come last, so he goes back.",
        ),
    ],
)
def test_a_story_that_begins_in_mid_turn_is_still_a_sentence(events, line):
    assert tell(ENGLISH, events, view_with(), SEAT_NAMES) == line


@pytest.mark.parametrize("reader", [None, 0, 1])
def test_the_story_never_tells_a_peek(reader):
    events = [ev.Looked(0, AT["C4"]), ev.Peeked(0, AT["C4"], 1, "dwarf", "green")]
    assert SCREENS.story(ENGLISH, events, view_with(seat=reader), SEAT_NAMES) == [
        "**Ann** peeks at C4 in secret."
    ]


def test_the_panel_shows_a_peek_and_what_the_seat_holds():
    held = ((("dwarf", "green"), ("hobbit", "green"), ("bilbo", "beige")), (), ())
    view = view_with(seat=0, peek=Peek(AT["C4"], "rune"), held=held)
    assert SCREENS.panel(ENGLISH, view, SEAT_NAMES, None).lines == [
        "You saw a 🔮 Rune at **C4**. Only you know, and it stays here until you next move.",
        "You hold 🧔 1 Dwarf and 👣 2 Hobbits.",
        "**Ann** leads with 1 Dwarf.",
    ]
    assert (
        "Nothing is secret" in SCREENS.panel(ENGLISH, view_with(seat=0), SEAT_NAMES, None).lines[0]
    )


def test_a_hole_shows_its_top_its_unusual_height_and_the_figure():
    piles = (Pile(3, "green", None), Pile(1, "beige", None), Pile(0, None, None))
    view = view_with(piles=(*piles, Pile(2, "green", "food"), *view_with().piles[4:]))
    assert [
        (button.emoji, button.label)
        for button in SCREENS.decision(ENGLISH, view, SEAT_NAMES).rows[0]
    ] == [
        ("🟢", "A1³•"),
        ("🟫", "A2"),
        ("🕳️", "A3"),
        ("🍞", "A4"),
    ]


def test_shapes_are_drawn_before_one_is_chosen_and_their_names_stay_text():
    edition = view_with().edition
    rude = replace(edition.shapes[1], name="@everyone **")
    edition = replace(edition, shapes=put(edition.shapes, 1, rude))
    view = view_with(edition=edition, phase=Phase.FOLD, die="map", offer=("fold:1", "fold:2"))
    section = SCREENS.decision(ENGLISH, view, SEAT_NAMES)
    assert [button.label for button in buttons(section)] == [
        f"{as_label(rude.name)} ⠛⠛⠛⠛",
        "L ⣿⣤⣤",
    ]
    assert "@everyone" not in section.lines[0] + tell(ENGLISH, [ev.Folded(0, 1)], view, SEAT_NAMES)
    assert "@everyone" not in SCREENS.help(ENGLISH, view, SEAT_NAMES) + SCREENS.heading(
        ENGLISH, replace(view, shape=1)
    )
    assert outline(Shape("Odd", ("A1 .. A2",), ())) == "⠁⠁"


def test_random_games_can_be_played_from_the_buttons_and_fit_a_message():
    names, phases = names_for(HOBBITON, LONG_NAMES), set()
    for seed, variants in enumerate([(), *[VARIANTS] * 4]):
        rules, history = rules_for(HOBBITON, 4, variants, seed), []
        for state, events in random_game(rules, seed):
            history += events
            view = rules.view(state, None)
            phases.add(view.phase)
            section = SCREENS.decision(ENGLISH, view, names)
            assert_fits(section)
            assert pressable(section) == set(rules.moves(state, view.decider))
            assert all(len(button.label) <= 30 for button in buttons(section))
            if len(section.rows) == 4:
                # A fifth button in any earlier row would wrap into the grid on a phone.
                assert [len(row) for row in section.rows[:3]] == [4, 4, 4]
                assert [b.label[:2] for row in section.rows for b in row[:4]] == list(HOLES)
                assert all(len(button.label) <= 4 for button in buttons(section))
            assert all(SCREENS.name_move(ENGLISH, view, names, move) for move in view.offer)
            assert len(SCREENS.help(ENGLISH, view, names)) < 1200
            assert_fits(SCREENS.panel(ENGLISH, rules.view(state, view.decider), names, None))
            assert all(line[0] in "*TB" for line in SCREENS.story(ENGLISH, events, view, names))
        lines = SCREENS.story(ENGLISH, history, view, names)
        assert len(lines) == sum(isinstance(event, ev.Rolled) for event in history)
        assert max(map(len, lines)) < 300
    assert phases == set(Phase)


def test_a_move_asks_for_a_blue_button_and_help_explains_the_signs_on_it():
    view = view_with(phase=Phase.MOVE, die="2")
    assert "rolls 2. Press a blue hole" in SCREENS.decision(ENGLISH, view, SEAT_NAMES).lines[0]
    for sign in ("🟢 is", "🟫 its", "small number", "• is", "ring", "tick", "arrow", "⭐"):
        assert sign in SCREENS.help(ENGLISH, view, SEAT_NAMES)
