import pytest
from msgspec.structs import replace

from bot.screens.reader import ENGLISH
from engine.games.quest import events as ev
from engine.games.quest.motives import Motive
from engine.games.quest.parts import Effect
from tests.bot.screens.quest.examples import (
    BLADE,
    DWARF,
    SCREENS,
    SEAT_NAMES,
    SONGS,
    at_a_card,
    on_the_road,
)

ROLL = (0, 1, 2, 2, 4)


def starved_card(steps_left):
    return [
        ev.TieBroken(((0, 9), (1, 4))),
        ev.CardRevealed(0, 0, 0),
        ev.Passed(0, True),
        ev.Passed(1, True),
        ev.CardLost(0, 0, False),
        ev.SmaugFlew(steps_left),
    ]


CASES = {
    "travelling": (
        [
            ev.BidsShown((4, 50, 9)),
            ev.Stepped(0, 4, 0, 1),
            ev.Stepped(None, 9, 0, 0),
            ev.Stepped(1, 50, 0, None),
        ],
        "Bids: **Ann**'s 4 gets the 💍 Ring, −1 Cunning · the deck's 9 uses up a space · "
        "**Bob**'s 50 gets nothing, as the road has ended",
    ),
    "an Ability": (
        [ev.BidsShown((4, 50)), ev.AbilityWon(1, 50, 0, BLADE)],
        "✨ **Bob** bids highest (🔴 4, 🟦 50) and wins **Blade**, which adds 2🪓 once.",
    ),
    "a Gift": (
        [ev.Gifted(0, SONGS, (Effect(), Effect(2)))],
        "🎁 **Songs** helps the hungriest: **Bob** +2🍞",
    ),
    "a tie-break": (
        [ev.TieBroken(((0, 9), (1, 40))), ev.CardRevealed(1, 0, 0)],
        "Tied on Initiative, **Bob** draws highest (🔴 9, 🟦 40) and goes first.",
    ),
    "a free win": (
        [ev.Rolled(0, ROLL), ev.Won(0, 0, 0, ROLL, False, (), 0)],
        "**Ann** rolls 3🛡️ 2🪓 1🍞 and wins **Guard** outright: +2💎.",
    ),
    "a paid win": (
        [ev.Rerolled(0, (3,), ROLL), ev.Won(0, 0, 0, ROLL, True, ("_Blade_",), 1)],
        "**Ann** rerolls 1 die to 3🛡️ 2🪓 1🍞 and wins **Guard** with the 💍 Ring, \\_Blade\\_ and "
        "1🍞 from the pack: +2💎.",
    ),
    "a hopeless roll": (
        [ev.Rolled(0, ROLL), ev.Failed(0, 0, 0, ROLL, False, 0), ev.SmaugFlew(1)],
        "**Ann** rolls 3🛡️ 2🪓 1🍞, which cannot win **Guard**. Dragon tile: −1🍞, and "
        "🐉 Smaug flies closer, now 1 step from Lake-town.",
    ),
    "giving up": (
        [ev.Failed(0, 0, 0, ROLL, True, 1)],
        "**Ann** gives up on **Guard**. Dragon tile: −2 Strength.",
    ),
    "passes": (
        [ev.Passed(0, False), ev.Passed(1, True), ev.CardLost(0, 0, False), ev.SmaugFlew(0)],
        "**Ann** passes. **Bob** must pass, with fewer than 2🍞.\n"
        "Nobody tries **Guard**, so 🐉 Smaug reaches Lake-town!",
    ),
    "a run of forced passes": (
        [*starved_card(4), *starved_card(3), *starved_card(2)],
        "Nobody has the 2🍞 it takes to try, so 3 cards are lost and "
        "🐉 Smaug flies 3 steps closer, now 2 steps from Lake-town.",
    ),
}


@pytest.mark.parametrize(("events", "text"), CASES.values(), ids=CASES)
def test_each_step_is_told_with_its_cause_and_effect(events, text):
    assert "\n".join(SCREENS.story(ENGLISH, events, on_the_road(), SEAT_NAMES)) == text


def test_a_story_cut_short_tells_no_distance_that_it_was_not_given():
    for events, _ in CASES.values():
        for end, event in enumerate(events):
            assert "Lake-town" not in "".join(
                SCREENS.story(ENGLISH, events[:end], on_the_road(), SEAT_NAMES)
            )
            if isinstance(event, ev.SmaugFlew):
                break


def test_a_loss_is_told_as_printed_and_help_and_the_rules_say_where_it_stops():
    spent = on_the_road(dwarves=(replace(DWARF, markers=(0, 0, 0), provisions=0), DWARF))
    for events, text in CASES.values():
        assert "\n".join(SCREENS.story(ENGLISH, events, spent, SEAT_NAMES)) == text
    for text in (
        SCREENS.help(ENGLISH, spent, SEAT_NAMES),
        SCREENS.help(ENGLISH, at_a_card(), SEAT_NAMES),
    ):
        assert "nothing goes below 0" in text
    assert any(
        "nothing goes below 0" in ENGLISH.text(line) for line in SCREENS.topics["tracks"].lines
    )


def test_smaugs_step_is_called_out_when_its_line_is_no_longer_news():
    cases = ("a hopeless roll", "a paid win", "a free win")
    events = [event for case in cases for event in (ev.CardRevealed(0, 0, 0), *CASES[case][0])]
    lines = SCREENS.news(ENGLISH, events, at_a_card(), SEAT_NAMES)
    assert lines[0] == "**Ann** fails, and 🐉 Smaug flies closer, now 1 step from Lake-town."
    assert lines[-1] == CASES["a free win"][1]
    told = SCREENS.news(ENGLISH, CASES["a hopeless roll"][0], at_a_card(), SEAT_NAMES)
    assert told == [CASES["a hopeless roll"][1]]
    events[1 : 1 + len(CASES["a hopeless roll"][0])] = ev.CardLost(0, 0, False), ev.SmaugFlew(1)
    lines = SCREENS.news(ENGLISH, events, at_a_card(), SEAT_NAMES)
    assert lines[0] == "Everyone passes, so 🐉 Smaug flies closer, now 1 step from Lake-town."


@pytest.mark.parametrize(
    ("jewels", "called"),
    [
        ((2, 0), ["👑 **Ann** has taken the lead."]),
        ((4, 3), ["👑 **Ann** has taken the lead."]),
        ((3, 3), ["👑 **Ann** and **Bob** now share the lead."]),
        ((6, 3), []),
        ((2, 3), []),
    ],
)
def test_a_change_of_leader_is_called_out(jewels, called):
    view = at_a_card(dwarves=tuple(replace(DWARF, jewels=n) for n in jewels))
    for tell in (SCREENS.news, SCREENS.story):
        assert tell(ENGLISH, CASES["a free win"][0], view, SEAT_NAMES)[1:] == called


def test_forced_spending_is_told_after_the_roll_that_called_for_it():
    *roll, won = CASES["a paid win"][0]
    (line,) = SCREENS.story(ENGLISH, [*roll, *SCREENS.retold([won], True)], at_a_card(), SEAT_NAMES)
    assert line == f"{CASES['a paid win'][1]} With nothing left to save for, spending was forced."


def test_a_hint_marks_a_space_as_the_table_does():
    assert "space ②," in SCREENS.explain_motive(ENGLISH, Motive("best_space", space=2))
