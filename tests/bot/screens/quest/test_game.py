from itertools import combinations

import pytest
from msgspec.structs import replace

from bot.screens.reader import ENGLISH
from bot.screens.screen import Action, Select
from engine.games.quest.game import QUEST
from engine.games.quest.view import Phase
from tests.bot.screens import (
    LONG_NAMES,
    assert_fits,
    buttons,
    names_for,
    pressable,
    random_game,
    rules_for,
)
from tests.bot.screens.quest.examples import (
    BLADE,
    DWARF,
    EDITION,
    LEG,
    SCREENS,
    SEAT_NAMES,
    at_a_card,
    on_the_road,
)


def labels(section):
    return [button.label for button in buttons(section)]


def reachable(section):
    moves = pressable(section)
    for select in (row for row in section.rows if isinstance(row, Select)):
        values = [item.value for item in select.items]
        for size in range(select.least, select.most + 1):
            moves |= {SCREENS.picked(choice) for choice in combinations(values, size)}
    return moves


def test_the_table_shows_the_stakes_and_who_has_bid_but_no_cards():
    section = SCREENS.decision(ENGLISH, on_the_road(has_bid=(True, False)), SEAT_NAMES)
    assert section.rows == ()
    assert section.lines == [
        "🥾 **Ford** — *Wet.*",
        "From the lowest bid up: ①~+2~Strength ②~the~💍~Ring,~−1~Cunning ③~nothing. "
        "A third card, from the deck, bids too.".replace("~", "\u00a0"),
        "✅ **Ann** has bid. Waiting for **Bob**. Press **My hand** to bid.",
    ]


def test_an_ability_says_which_bid_wins():
    assert SCREENS.decision(ENGLISH, on_the_road(card=BLADE), SEAT_NAMES).lines[:2] == [
        "✨ **Blade**",
        "The **highest** bid wins this Ability: it adds 2🪓, once.",
    ]


def test_the_panel_marks_the_bid_and_keeps_its_number_out_of_the_move():
    view = on_the_road(seat=0, hand=(11, 22, 33, 44, 55), bid=2, has_bid=(True, False))
    section = SCREENS.panel(ENGLISH, view, SEAT_NAMES, None)
    assert section.lines[-1] == "You bid **33**. You can change it until the last bid is in."
    assert labels(section) == ["11", "22", "33", "44", "55"]
    assert pressable(section) == {"bid:0", "bid:1", "bid:3", "bid:4"}
    assert SCREENS.name_move(ENGLISH, view, SEAT_NAMES, "bid:3") == "Bid 44"


def test_an_offer_gives_the_exact_chance_and_the_risk():
    # With no tracks, 3 shields fail on 4^5 + 2*5*4^4 + 10*4^3 of the 6^5 rolls: 46% win.
    view = at_a_card(dwarves=(replace(DWARF, markers=(0, 0, 0)), DWARF))
    card, question, risk = SCREENS.decision(ENGLISH, view, SEAT_NAMES).lines
    assert card == "⚔️ **Guard** needs 3🛡️ 2🍞 and pays 2💎. Next: **Bob** (answer early in My hand)."
    assert "Your tracks give nothing yet: **46%** to win, " in question
    assert (
        risk == "Failing draws a Dragon tile: lose up to 1🍞 or 2 track steps; 1 of 4 move Smaug."
    )


@pytest.mark.parametrize(
    ("changes", "warning", "label"),
    [
        ({}, "Smaug flies a step closer.", "Pass · Smaug moves"),
        ({"smaug": 1}, "**the game ends**.", "Pass · ends the game"),
        ({"smaug": 1, "variants": ("bitter",)}, "**everybody loses**.", "Pass · ends the game"),
        ({"tried": True}, "1 of 4 move Smaug.", "Pass"),
    ],
)
def test_a_pass_that_moves_smaug_is_warned_of(changes, warning, label):
    section = SCREENS.decision(ENGLISH, at_a_card(queue=(0,), **changes), SEAT_NAMES)
    assert section.lines[-1].endswith(warning)
    assert labels(section)[-1] == label


def test_keeping_the_dice_is_offered_only_when_that_can_win():
    can_win = SCREENS.decision(
        ENGLISH, at_a_card(phase=Phase.REROLL, dice=(1, 2, 2, 2, 4)), SEAT_NAMES
    )
    assert labels(can_win)[0] == "Reroll [1🪓] [1🪓] · 100% (56% free)"
    assert len({label.partition(" · ")[2] for label in labels(can_win)[:3]}) > 1
    assert can_win.lines[-1].endswith("gives **100%** to win, 56% without spending.")
    assert labels(can_win)[-1] == "Keep, and spend 1🍞"
    cannot = SCREENS.decision(
        ENGLISH, at_a_card(phase=Phase.REROLL, dice=(2, 2, 2, 2, 5)), SEAT_NAMES
    )
    assert labels(cannot)[0] == "Reroll [1🪓] [1🪓] · 33% (33% free)"
    assert labels(cannot)[-1] == "Give up"


@pytest.mark.parametrize(("dice", "warned"), [((1, 2, 2, 2, 4), False), ((1, 2, 2, 2, 2), True)])
def test_spending_down_to_fewer_than_two_provisions_is_warned_of(dice, warned):
    section = SCREENS.decision(ENGLISH, at_a_card(phase=Phase.PAY, dice=dice), SEAT_NAMES)
    assert ("leaves you under 2🍞" in section.lines[-1]) is warned
    assert (buttons(section)[0].emoji == "⚠️") is warned


def test_a_seat_in_line_can_answer_early_and_take_it_back():
    view = at_a_card(seat=1)
    assert pressable(SCREENS.panel(ENGLISH, view, SEAT_NAMES, None), Action.ANSWER) == {
        "attempt",
        "pass",
    }
    answered = SCREENS.panel(ENGLISH, view, SEAT_NAMES, "pass")
    assert answered.lines[-1] == "✅ You will **pass**."
    assert pressable(answered, Action.ANSWER) == {"attempt", ""}


@pytest.mark.parametrize(
    "values", [[], [""], ["9.0"], ["1.5"], ["1.0", "1.0"], ["1.0", "x"], ["١.٠"], ["1.0\n"]]
)
def test_junk_from_a_select_spells_no_move(values):
    assert SCREENS.picked(values) == ""


def test_a_house_editions_words_stay_text():
    rude = {"name": "@everyone", "flavour": "@everyone"}
    leg = replace(
        LEG,
        adventure="@everyone",
        events=tuple(replace(card, **rude) for card in LEG.events),
        cards=(replace(LEG.cards[0], **rude),),
    )
    edition = replace(EDITION, legs=(leg,) * 4)
    for view in (on_the_road(edition=edition, seat=1), at_a_card(edition=edition, seat=1)):
        lines = [
            *SCREENS.decision(ENGLISH, view, SEAT_NAMES).lines,
            *SCREENS.panel(ENGLISH, view, SEAT_NAMES, None).lines,
        ]
        text = "\n".join([SCREENS.heading(ENGLISH, view), *lines])
        assert "@\u200beveryone" in text
        assert "@everyone" not in text


def test_random_games_can_be_played_from_the_buttons_and_fit_a_message():
    names, phases = names_for(QUEST, LONG_NAMES), set()
    for seed, seats in enumerate((5, 5, 5, 4, 2, 3)):
        variants = tuple(v.id for v in QUEST.variants if v.id != "short" or seats == 3)
        rules, history = rules_for(QUEST, seats, variants, seed), []
        for state, events in random_game(rules, seed):
            history += events
            view = rules.view(state, None)
            phases.add(view.phase)
            table = SCREENS.decision(ENGLISH, view, names)
            assert_fits(table)
            assert len(table.lines) <= 3
            assert reachable(table) == set(view.offer)
            for seat in range(seats):
                own, legal = rules.view(state, seat), rules.moves(state, seat)
                panel = SCREENS.panel(ENGLISH, own, names, None)
                assert_fits(panel)
                assert len("\n".join(panel.lines)) < 1200
                assert reachable(panel) == set(legal)
                assert pressable(panel, Action.ANSWER) == set(QUEST.advance.offered(own))
                assert all(SCREENS.name_move(ENGLISH, own, names, move) for move in legal)
                assert len(SCREENS.help(ENGLISH, own, names)) < 1200
            assert all(len(line) < 260 for line in SCREENS.story(ENGLISH, events, view, names))
        told = "\n".join(SCREENS.story(ENGLISH, history, view, names))
        assert ("Smaug reaches Lake-town" in told) is (view.smaug == 0)
    assert phases == set(Phase)
