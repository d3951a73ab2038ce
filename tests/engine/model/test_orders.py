"""Standing orders, on whole seeded games with no Discord."""

import random

import msgspec
import pytest
from msgspec.structs import replace

from benchmarks.pace import Party, Sitting
from engine.games.quest.attempts import challenge_of
from engine.games.registry import GAMES
from engine.model import clocks, play, schedule
from engine.model.refusals import Reason, RefusalError, StaleError
from engine.model.table import Hidden
from engine.services.thinking import question_for, think

QUEST = GAMES["quest"]


def at_a_card(people=3):
    sitting = Sitting(Party(QUEST, people), 0)
    while not sitting.match.state.queue:
        sitting.decide(sitting.match.table.waiting[0])
    return sitting.match


def order(match, seat, percent):
    play.give_order(match, match.user_at(seat), f"odds:{percent}" if percent else "")


def planned(match):
    seat, maker = schedule.automatic_move(match, match.now)
    move = think(question_for(match, seat, "normal", [], match.answer_of(seat))).move
    return match.table.decision_tag, seat, maker, move


def make_sure_to_fail(match):
    """Nobody has any track steps, so every chance is poor."""
    dwarves = tuple(replace(dwarf, markers=(0, 0, 0)) for dwarf in match.state.dwarves)
    match.state = replace(match.state, dwarves=dwarves)


def test_an_order_goes_by_its_odds_and_is_asked_exactly_when_its_pass_would_end_the_game():
    asked, made = set(), set()
    for seed in range(16):
        chance = random.Random(seed)
        match = Sitting(Party(QUEST, 2 + seed % 4, is_short=seed % 3 > 0), seed).match
        table, rules = match.table, match.rules
        least = [chance.choice((20, 50, 90, 90)) for _ in table.seats]
        for seat, percent in enumerate(least):
            order(match, seat, percent)
        while table.status == "playing":
            seat, state = table.waiting[0], match.state
            is_automatic = schedule.automatic_move(match, 0) is not None
            if state.phase == "offer":
                odds = challenge_of(rules.view(state, seat), seat).odds().chance
                wanted = "attempt" if round(100 * odds) >= least[seat] else "pass"
                ending = rules.outcome(rules.apply(state, seat, "pass").state)
                assert is_automatic == (wanted == "attempt" or not ending)
                if is_automatic:
                    assert planned(match)[2:] == ("advance", wanted)
                    made.add(wanted)
                else:
                    asked.add(ending.reason)
            if is_automatic:
                assert state.phase != "bid"
                play.move_automatically(match, *planned(match))
            else:
                move = chance.choice(rules.moves(state, seat))
                play.move(match, match.user_at(seat), table.decision_tag, move)
        assert not any(seat.attendance.missed for seat in table.seats)
    assert (asked, made) == ({"smaug", "journey"}, {"attempt", "pass"})


def test_an_answer_for_one_card_goes_before_the_order_which_then_stands_again():
    match = at_a_card()
    make_sure_to_fail(match)
    first, second, _ = match.state.queue
    order(match, second, 90)
    play.answer_in_advance(match, match.user_at(second), match.table.round_tag, "attempt")
    play.move(match, match.user_at(first), match.table.decision_tag, "pass")
    assert planned(match)[1:] == (second, "advance", "attempt")
    assert match.hidden.orders == {second: "odds:90"}


def test_a_move_worked_out_for_an_order_is_not_made_once_the_order_has_changed():
    match = at_a_card()
    seat = match.state.queue[0]
    while not 0.2 < challenge_of(match.rules.view(match.state, seat), seat).odds().chance < 0.89:
        match.state = replace(match.state, card=match.state.card - 1)
    order(match, seat, 90)
    passing = planned(match)
    for percent in (20, None):
        order(match, seat, percent)
        with pytest.raises(StaleError):
            play.move_automatically(match, *passing)


def test_an_order_leaves_alone_a_roll_that_its_owner_began():
    sitting = Sitting(Party(QUEST), 0)
    match = sitting.match
    while match.state.phase != "reroll":
        sitting.decide(match.table.waiting[0])
    order(match, match.state.queue[0], 20)
    assert match.awaited_people == [match.state.queue[0]]


def test_an_order_does_not_keep_someone_who_never_bids_from_being_away():
    sitting = Sitting(Party(QUEST, 2, habit="orders"), 0)
    match = sitting.match
    while match.table.seats[0].is_present:
        if 1 in match.table.waiting:
            sitting.decide(1)
        sitting.run_until(match.now + schedule.HOUR * 12)
    assert match.table.seats[0].misses == schedule.MISSES_UNTIL_AWAY
    with pytest.raises(RefusalError) as refusal:
        order(match, 0, 20)
    assert refusal.value.reason is Reason.AWAY


def test_an_order_can_be_changed_in_a_pause_and_waits_for_its_end():
    match = at_a_card()
    clocks.pause(match)
    order(match, match.state.queue[0], 50)
    assert schedule.automatic_move(match, match.now) is None
    clocks.resume(match, 0)
    assert schedule.automatic_move(match, match.now) == (match.state.queue[0], "advance")


@pytest.mark.parametrize(
    ("game", "value"), [("quest", "odds:0"), ("quest", "pass"), ("hobbiton", "odds:50")]
)
def test_only_an_order_that_is_on_offer_is_taken(game, value):
    with pytest.raises(RefusalError) as refusal:
        play.give_order(Sitting(Party(GAMES[game]), 0).match, 1, value)
    assert refusal.value.reason is Reason.NOT_ON_OFFER


def test_an_answer_that_the_first_release_stored_is_still_played():
    match = at_a_card()
    seat = match.state.queue[0]
    stored = {"seed": match.hidden.seed, "ai_seed": "", "answers": {seat: "pass"}}
    match.hidden = msgspec.json.decode(msgspec.json.encode(stored), type=Hidden)
    assert planned(match)[1:] == (seat, "advance", "pass")
