"""What the Quest's table and panel keep on show, and what they spare a person."""

import re

import pytest
from msgspec.structs import replace

from bot.screens.reader import ENGLISH
from bot.screens.screen import Action
from bot.screens.table.board import board
from bot.screens.table.log import events_of, pages
from bot.screens.table.more import help_page
from bot.screens.table.pages import game_page
from bot.screens.table.panel import panel
from bot.screens.table.position import position_page
from engine.games.quest import events as ev
from engine.games.quest.attempts import challenge_of
from engine.games.quest.game import QUEST
from engine.games.quest.view import Phase
from engine.model import play, schedule
from engine.model.refusals import RefusalError
from engine.model.table import Seat
from tests.bot.screens import NAMES, pressable
from tests.bot.screens.tables import URL, at_random, begin, lobby_of, sight_of
from tests.bot.screens.test_limits import SIGNS, assert_within_limits, fullest_lobby, wordy_quest

SHORTCUTS = QUEST.shortcuts


def when(condition):
    """The first moment of some random games at which the public view meets a condition."""
    for seed in range(20):
        for match in at_random(begin(lobby_of(QUEST, NAMES[:3]), seed), seed):
            if match.table.waiting and condition(match, sight_of(match).view):
                return match
    raise AssertionError("no game met the condition")


def press(match, move):
    """It returns the moves that were recorded."""
    before, seat = len(match.unsaved), match.table.waiting[0]
    play.move(match, match.user_at(seat), match.table.decision_tag, move)
    return [(entry.move, entry.maker) for entry in match.unsaved[before:]]


def forces_after(move, phase):
    def condition(match, view):
        if move not in view.offer:
            return False
        state = match.rules.apply(match.state, view.queue[0], move).state
        return state.phase is phase and SHORTCUTS.forced(match.rules.view(state, None))

    return condition


def test_keeping_and_paying_is_one_press_and_two_ordinary_moves():
    match = when(lambda match, view: SHORTCUTS.in_one_press(view))
    seat, table = match.table.waiting[0], board(ENGLISH, sight_of(match))
    (spend,) = (move for move in pressable(table) if "win" in move)
    jewels = match.state.dwarves[seat].jewels

    assert press(match, spend) == [("reroll:", "person"), (spend.partition("+")[2], "person")]
    assert match.state.dwarves[seat].jewels > jewels


def test_no_other_run_of_moves_is_taken_since_its_refusal_would_tell_the_dice():
    match = when(lambda match, view: SHORTCUTS.in_one_press(view))
    for first in sight_of(match).view.offer[1:]:
        for run in (f"{first}+win:", f"{first}+give_up", "reroll:+", "reroll:+pass"):
            with pytest.raises(RefusalError):
                press(match, run)


def test_a_reroll_with_no_real_choice_is_made_and_said_to_be_forced():
    match = when(forces_after("attempt", Phase.REROLL))
    seat = match.table.waiting[0]
    rolled = match.rules.view(match.rules.apply(match.state, seat, "attempt").state, seat)
    ranked = challenge_of(rolled, seat).ranked_rerolls(rolled.dice)
    only = ranked[0]
    assert {reroll.odds for reroll in ranked if reroll.odds.chance} == {only.odds}

    assert press(match, "attempt")[:2] == [("attempt", "person"), (only.move, "person")]
    why = "With no real choice, the reroll was forced."
    for screen in (board(ENGLISH, sight_of(match)), panel(ENGLISH, sight_of(match, seat), URL)):
        assert screen.text.count(why) == 1
    assert SHORTCUTS.forced(replace(rolled, smaug=1)) is None

    forced = match.table.moves
    while match.table.seats[seat].last_move <= forced:
        press(match, match.rules.moves(match.state, match.table.waiting[0])[0])
    assert why in "".join(pages(ENGLISH, events_of(match.unsaved, match.table), sight_of(match)))


@pytest.mark.parametrize("pictures", [True, False])
def test_a_gift_that_feeds_everyone_as_it_lifts_the_lowest_says_both(pictures):
    def is_just_given(match, view):
        gifts = [event for event in match.unsaved[-1].events if isinstance(event, ev.Gifted)]
        return gifts and view.edition.legs[gifts[-1].leg].events[gifts[-1].card].name == name

    name = "Beorn's Table"
    text = board(ENGLISH, sight_of(when(is_just_given)), pictures).text
    assert re.search(rf"{name}\W* gives everyone \+2🍞, and (helps|lifts)", text), text


def test_spending_is_forced_only_on_the_games_last_card():
    match = when(lambda match, view: view.phase is Phase.PAY and len(view.offer) == 2)
    view = replace(sight_of(match).view, smaug=2, cards_left=(0,))
    assert SHORTCUTS.forced(view) is None
    legs = view.edition.legs[: view.leg_number + 1]
    last = replace(view, cards_left=(), edition=replace(view.edition, legs=legs))
    assert SHORTCUTS.forced(last) == view.offer[0]


def test_giving_up_before_the_reroll_is_not_told_as_a_roll_that_cannot_win():
    match = when(
        lambda match, view: view.phase is Phase.REROLL and not SHORTCUTS.in_one_press(view)
    )
    press(match, "reroll:")
    log = pages(ENGLISH, events_of(match.unsaved, match.table), sight_of(match))[0]
    for text in (board(ENGLISH, sight_of(match)).text, log):
        assert "gives up on" in [line for line in text.split("\n") if "Dragon tile:" in line][-1]


@pytest.mark.parametrize("pictures", [True, False])
def test_a_persons_own_result_outlasts_the_turns_of_four_ais(pictures):
    match = lobby_of(QUEST, NAMES[:1])
    match.table.seats += [Seat(figure, ai="normal") for figure in range(1, 5)]
    table, ai = begin(match).table, QUEST.player("normal", "5eed" * 8)
    (own,), expected, checked = table.people, "", set()
    while table.waiting:
        seat, maker = schedule.automatic_move(match, match.now) or (own, "person")
        move = ai.choose(match.rules.view(match.state, seat), match.rules.moves(match.state, seat))
        before = len(match.unsaved)
        if maker == "person":
            for screen in (
                board(ENGLISH, sight_of(match), pictures),
                panel(ENGLISH, sight_of(match, own), URL),
            ):
                assert not expected or re.search(expected, screen.text), screen.text
            checked.add(expected.partition("*'s")[1] or expected)
            expected = ""
            press(match, move.move)
        else:
            play.move_automatically(match, table.decision_tag, seat, maker, move.move)
        for event in (event for entry in match.unsaved[before:] for event in entry.events):
            if isinstance(event, ev.Stepped) and event.seat == own:
                expected = rf"Ann\*\*'s {event.bid} gets"
            elif isinstance(event, ev.Won | ev.Failed) and event.seat == own:
                expected = "Ann.* wins " if isinstance(event, ev.Won) else "Ann.*Dragon tile:"
    assert checked == {"", "*'s", "Ann.* wins ", "Ann.*Dragon tile:"}


def test_a_timeout_is_told_before_what_the_ai_made_of_it():
    match = when(lambda match, view: view.phase is Phase.OFFER and len(view.queue) == 3)
    seat, match.now = match.table.waiting[0], match.now + 200
    play.move_automatically(match, match.table.decision_tag, seat, "timeout", "pass")
    text = board(ENGLISH, sight_of(match)).text
    assert text.startswith("> ⏱️ Time ran out for")
    assert "pass" in text.partition("\n\n")[0]


def test_a_roll_in_words_says_what_the_tracks_add():
    def both_tracks_help(match, view):
        return view.dice and all(view.edition.tracks.symbols(view.dwarves[view.queue[0]].markers))

    match = when(both_tracks_help)
    view = sight_of(match).view
    shields, _, axes = view.edition.tracks.symbols(view.dwarves[view.queue[0]].markers)
    hand = panel(ENGLISH, sight_of(match, view.queue[0]), URL)
    for screen in (hand, board(ENGLISH, sight_of(match), False)):
        assert f"and tracks add {shields}🛡️ {axes}🪓." in screen.text


def test_a_paused_game_asks_for_no_move():
    match = begin(lobby_of(QUEST, NAMES[:2]))
    assert "Press a card" in panel(ENGLISH, sight_of(match, 0), URL).text
    match.table.stop = "paused"
    paused = panel(ENGLISH, sight_of(match, 0), URL).text
    assert "Press a card" not in paused
    assert f"Your cards: {', '.join(map(str, match.state.hands[0]))}." in paused
    assert help_page(ENGLISH, sight_of(match, 0)).text.startswith("⏸️ The game is paused.")


def test_the_position_in_words_has_every_seat_and_only_its_readers_cards():
    match = when(lambda match, view: view.phase is Phase.REROLL)
    public, own = (position_page(ENGLISH, sight_of(match, seat)).text for seat in (None, 0))
    for name, dwarf in zip(("Ann", "Bob", "Cat"), match.state.dwarves, strict=True):
        assert f"**{name}** has " in public
        assert f"Initiative {dwarf.markers[0]} gives" in public
    assert "The dice show" in public
    assert not set(public) & set("🛡🪓🍞💎")
    assert "You hold" not in public
    assert f"You hold {match.state.hands[0][0]}, " in own


def road_pages(match):
    """Every page that the Road's buttons lead to."""
    found, keys = {}, ["road"]
    for key in keys:
        found[key] = game_page(ENGLISH, sight_of(match, 0), key)
        keys += sorted(pressable(found[key], Action.PAGE) - {*keys})
    return found


def test_the_road_page_lays_the_whole_board_open():
    match = when(lambda match, view: view.position and view.phase is Phase.BID)
    view, found = sight_of(match).view, road_pages(match)
    played = ", ".join(map(str, sorted(view.discards)))
    assert f"since the last shuffle: {played}." in found["road"].text
    for number, leg in enumerate(view.edition.legs):
        text = found[f"road:{number}:0"].text.replace("\\", "")
        assert f"\n{len(leg.spaces)}. " in text
        assert all(f"{card.name} needs" in text for card in leg.cards)
        assert text.count("(walked)") == view.position * (number == view.leg_number)
    first_axe = view.edition.tracks.strength.index(1)
    assert f"adds axes to every roll: 1🪓 at {first_axe}, " in found["road:tracks"].text
    for key in ("", "road:9:0", "road:0:1", "road:x", "choices"):
        assert game_page(ENGLISH, sight_of(match, 0), key) is None


@pytest.mark.parametrize("sign", SIGNS)
def test_the_longest_editions_road_takes_more_pages_and_loses_nothing(sign):
    edition = wordy_quest(sign)
    leg = edition.legs[0]
    leg = replace(leg, spaces=(leg.spaces * 2)[:20], cards=leg.cards * 4)
    match = begin(fullest_lobby(QUEST, sign), edition=edition)
    match.edition = replace(edition, legs=(leg,) * 4, short=replace(edition.short, legs=(leg,) * 2))
    match._rules = None
    found = road_pages(match)
    for page in found.values():
        assert_within_limits(page)
    text = "\n".join(page.text for key, page in found.items() if key.startswith("road:1:"))
    assert (text.count(" needs "), text.count("Ring")) == (12, 20)
    assert "road:1:1" in found
