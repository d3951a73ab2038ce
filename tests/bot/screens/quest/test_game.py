from itertools import combinations

import pytest
from msgspec.structs import replace

from bot.screens.markup import visible_length
from bot.screens.reader import ENGLISH
from bot.screens.screen import LABEL_ROOM, Action, Select
from engine.games.game import parted
from engine.games.quest.game import QUEST
from engine.games.quest.parts import Ability, Symbols, Tile
from engine.games.quest.view import HeldAbility, Phase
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


def other_choices(view):
    own = replace(view, seat=view.queue[0])
    return SCREENS.page(ENGLISH, own, SEAT_NAMES, QUEST.figures, "choices").section


def reachable(section, view):
    """A press that stands for several moves counts as its first."""
    if pressable(section, Action.PAGE):
        assert_fits(others := other_choices(view))
        assert pressable(section) <= pressable(others)
        section = others
    moves = {parted(move)[0] for move in pressable(section)}
    for select in (row for row in section.rows if isinstance(row, Select)):
        values = [item.value for item in select.items]
        for size in range(select.least, select.most + 1):
            moves |= {SCREENS.picked(choice) for choice in combinations(values, size)}
    assert all(visible_length(label) <= LABEL_ROOM for label in labels(section))
    return moves


def test_the_table_shows_the_stakes_and_who_has_bid_but_no_cards():
    section = SCREENS.decision(ENGLISH, on_the_road(has_bid=(True, False)), SEAT_NAMES)
    assert section.rows == ()
    assert section.unpictured == [
        "**Ford** — *Wet.*",
        "🥾 From the lowest bid up: ①~+2~Strength ②~the~💍~Ring,~−1~Cunning ③~nothing. "
        "A third card, from the deck, bids too.".replace("~", "\u00a0"),
    ]
    assert section.lines == ["✅ **Ann** has bid. Waiting for **Bob**. Press **My hand** to bid."]


def test_an_ability_says_which_bid_wins():
    assert SCREENS.decision(ENGLISH, on_the_road(card=BLADE), SEAT_NAMES).unpictured == [
        "**Blade**",
        "✨ The **highest** bid wins this Ability: it adds 2🪓, once.",
    ]


def test_the_panel_says_who_leads_and_which_spaces_the_bid_is_for():
    view = on_the_road(seat=0, hand=(1, 2, 3, 4, 5), dwarves=(DWARF, replace(DWARF, jewels=4)))
    pack, spaces, _ = SCREENS.panel(ENGLISH, view, SEAT_NAMES, None).lines
    assert pack == (
        "**Bob** leads with 4 jewels. You have 0💎, 3🍞, Initiative 1, Cunning 1 and Strength 1."
    )
    assert spaces == SCREENS.decision(ENGLISH, view, SEAT_NAMES).unpictured[1]


@pytest.mark.parametrize(("leg", "is_shown"), [(2, True), (3, False)])
def test_the_panel_shows_the_cards_only_while_a_bid_is_to_come(leg, is_shown):
    view = at_a_card(seat=1, queue=(0,), hand=(1, 2, 3, 4, 5), leg_number=leg)
    lines = SCREENS.panel(ENGLISH, view, SEAT_NAMES, None).lines
    assert ("Your cards: 1, 2, 3, 4, 5." in lines) is is_shown


def test_the_panel_marks_the_bid_and_keeps_its_number_out_of_the_move():
    view = on_the_road(seat=0, hand=(11, 22, 33, 44, 55), bid=2, has_bid=(True, False))
    section = SCREENS.panel(ENGLISH, view, SEAT_NAMES, None)
    assert section.lines[-1] == "You bid **33**, and can change it while we wait for **Bob**."
    assert labels(section) == ["11", "22", "33", "44", "55"]
    assert pressable(section) == {"bid:0", "bid:1", "bid:3", "bid:4"}
    assert SCREENS.name_move(ENGLISH, view, SEAT_NAMES, "bid:3") == "Bid 44"


def test_an_offer_gives_the_exact_chance_and_the_risk():
    # With no tracks, 3 shields fail on 4^5 + 2*5*4^4 + 10*4^3 of the 6^5 rolls: 46% win.
    view = at_a_card(dwarves=(replace(DWARF, markers=(0, 0, 0)), DWARF))
    section = SCREENS.decision(ENGLISH, view, SEAT_NAMES)
    assert labels(section) == ["Attempt · 46%", "Pass"]
    assert section.unpictured == [
        "⚔️ **Guard** needs 3🛡️ 2🍞 and pays 2💎. Next: **Bob** (answer early in My hand).",
        "**Ann**'s tracks give nothing yet. Of the 4 Dragon tiles left, 1 takes up to 1🍞, "
        "3 take track steps and 1 moves Smaug.",
    ]


def test_the_risk_counts_only_the_tiles_that_are_left():
    def told(**changes):
        section = SCREENS.decision(ENGLISH, at_a_card(smaug=1, **changes), SEAT_NAMES)
        return " ".join([*section.unpictured, *section.lines])

    assert "1 of the 3 Dragon tiles left would end the game" in told(tiles_drawn=(1,))
    assert "The last Dragon tile would end the game" in told(tiles_drawn=(1, 1, 1))
    assert "Of the 3 Dragon tiles left, 3 take track steps." in told(tiles_drawn=(0,))
    assert "end the game" not in told(tiles_drawn=(0,))
    assert told(tiles_drawn=(1, 0, 1, 1)) == told()
    both = replace(EDITION, tiles=(Tile(provisions=-3, cunning=-1, count=2),))
    assert "2 take up to 3🍞, 2 take track steps and 2 take both." in told(edition=both)


@pytest.mark.parametrize(
    ("needs", "abilities", "told"),
    [
        (Symbols(shields=1), (), "A win would probably spend nothing."),
        # Only five dice of 2🍞 leave 3 to spend; there is no other way to win.
        (Symbols(provisions=13), (), "A win would probably spend 3 of your 3🍞."),
        (Symbols(axes=12), (HeldAbility("Blade", Ability(axes=9)),), "probably spend an Ability."),
        (Symbols(axes=12), (), "⚠️ **No roll can win**, so an attempt only draws a Dragon tile."),
    ],
)
def test_an_offer_says_what_a_win_would_probably_spend(needs, abilities, told):
    leg = replace(LEG, cards=(replace(LEG.cards[0], needs=needs),))
    dwarves = (replace(DWARF, abilities=abilities), DWARF)
    view = at_a_card(edition=replace(EDITION, legs=(leg,) * 4), dwarves=dwarves)
    section = SCREENS.decision(ENGLISH, view, SEAT_NAMES)
    assert told in section.lines[-1]
    assert (buttons(section)[0].style == "danger") is ("No roll" in told)


@pytest.mark.parametrize(
    ("changes", "called"),
    [
        ({"cards_left": (0,)}, []),
        ({}, ["🏁 This Adventure's last card."]),
        ({"leg_number": 3}, ["🏁 **The last card of the game!**"]),
    ],
)
def test_the_last_card_is_called_out(changes, called):
    assert SCREENS.decision(ENGLISH, at_a_card(**changes), SEAT_NAMES).lines[:-1] == called


@pytest.mark.parametrize(
    ("changes", "warning", "label"),
    [
        ({}, "Smaug flies a step closer.", "Pass · Smaug moves"),
        ({"smaug": 1}, "**the game ends**.", "Pass · ends the game"),
        ({"smaug": 1, "variants": ("bitter",)}, "**everybody loses**.", "Pass · ends the game"),
        ({"tried": True}, "Failing draws a Dragon tile.", "Pass"),
    ],
)
def test_a_pass_that_moves_smaug_is_warned_of(changes, warning, label):
    section = SCREENS.decision(ENGLISH, at_a_card(queue=(0,), **changes), SEAT_NAMES)
    assert section.lines[-1].endswith(warning)
    assert labels(section)[-1] == label


def test_keeping_the_dice_is_offered_only_when_that_can_win():
    view = at_a_card(phase=Phase.REROLL, dice=(1, 2, 2, 2, 4))
    can_win = SCREENS.decision(ENGLISH, view, SEAT_NAMES)
    assert labels(can_win) == ["Reroll [1🪓] [1🪓] · 100%", "Spend 1🍞 to win", "Other choices"]
    assert can_win.lines[-1].endswith("[1🪓] [1🪓]: **100%** to win, 56% without spending.")
    assert len({line.partition(": ")[2] for line in other_choices(view).lines[3:6]}) > 1
    assert labels(other_choices(view))[-1] == "Give up"
    cannot = SCREENS.decision(
        ENGLISH, at_a_card(phase=Phase.REROLL, dice=(2, 2, 2, 2, 5)), SEAT_NAMES
    )
    assert labels(cannot) == ["Reroll [1🪓] [1🪓] · 33%", "Give up", "Other choices"]


@pytest.mark.parametrize("phase", [Phase.REROLL, Phase.PAY])
@pytest.mark.parametrize(("dice", "warned"), [((1, 2, 2, 2, 4), False), ((1, 2, 2, 2, 2), True)])
def test_spending_down_to_fewer_than_two_provisions_is_warned_of(dice, warned, phase):
    section = SCREENS.decision(ENGLISH, at_a_card(phase=phase, dice=dice), SEAT_NAMES)
    assert ("leaves you under 2🍞" in section.lines[-1]) is warned
    (spend,) = (button for button in buttons(section) if "win" in button.argument)
    assert (spend.emoji == "⚠️") is warned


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
            *SCREENS.decision(ENGLISH, view, SEAT_NAMES).unpictured,
            *SCREENS.position(ENGLISH, view, SEAT_NAMES),
            *SCREENS.page(ENGLISH, view, SEAT_NAMES, QUEST.figures, "road").section.unpictured,
            *SCREENS.page(ENGLISH, view, SEAT_NAMES, QUEST.figures, "road:0:0").section.lines,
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
            assert len(table.lines) <= 4
            assert reachable(table, view) == set(view.offer)
            for seat in range(seats):
                own, legal = rules.view(state, seat), rules.moves(state, seat)
                panel = SCREENS.panel(ENGLISH, own, names, None)
                assert_fits(panel)
                assert len("\n".join(panel.lines)) < 1200
                assert reachable(panel, own) == set(legal)
                assert pressable(panel, Action.ANSWER) == set(QUEST.advance.offered(own))
                assert all(SCREENS.name_move(ENGLISH, own, names, move) for move in legal)
                assert len(SCREENS.help(ENGLISH, own, names)) < 1200
            assert all(len(line) < 260 for line in SCREENS.story(ENGLISH, events, view, names))
        told = "\n".join(SCREENS.story(ENGLISH, history, view, names))
        assert ("Smaug reaches Lake-town" in told) is (view.smaug == 0)
    assert phases == set(Phase)
