"""The reason that Hint gives is the one that decided the move."""

from msgspec.structs import replace

from engine.games.quest.game import QUEST
from engine.games.quest.motives import Motive
from engine.games.quest.parts import Space
from engine.games.quest.view import Phase
from tests.engine.games.quest.party import card, dwarf, small_edition
from tests.engine.games.quest.test_road import NOTHING, RICH, RUIN, SEED, on_the_last_leg

BIDS = [f"bid:{place}" for place in range(5)]


def bid(spaces, hand, **changes):
    view = on_the_last_leg(spaces, hand=hand, **changes)
    move, motive = QUEST.player("hard", SEED).choose(view, BIDS)
    return hand[BIDS.index(move)], motive


def answer(cards, dwarves, **changes):
    """Seat 0 of two is the last to answer the first of the last Adventure's cards."""
    view = replace(
        on_the_last_leg([NOTHING]),
        edition=small_edition(cards=cards),
        phase=Phase.OFFER,
        dwarves=dwarves,
        queue=(0,),
        cards_left=tuple(range(1, len(cards))),
        **changes,
    )
    move, motive = QUEST.player("hard", SEED).choose(view, ["attempt", "pass"])
    return move, motive.code


def test_a_space_is_the_best_in_reach_only_if_no_card_aims_at_a_better():
    spaces = [Space(provisions=3), Space(provisions=1), NOTHING]
    assert bid(spaces, (30, 50, 52, 54, 56)) == (30, Motive("best_space_in_reach", space=2))


def test_a_card_kept_for_a_later_bid_is_given_as_the_reason():
    spaces = [Space(provisions=1), NOTHING, NOTHING, RICH, RUIN, RUIN]
    assert bid(spaces, (1, 30, 50, 52, 54))[1].code == "space_and_saves_cards"


def test_a_safe_card_is_not_said_to_aim_at_the_best_space():
    spaces = [Space(provisions=1), Space(initiative=-3, strength=-3, provisions=-3), NOTHING]
    assert bid(spaces, (19, 28, 30, 32, 60)) == (60, Motive("best_on_balance", space=3))


def test_the_best_try_for_an_ability_is_not_said_to_save_cards():
    assert bid([NOTHING] * 3, (2, 4, 6, 8, 20), card=1) == (20, Motive("long_shot"))


def test_a_free_card_is_passed_for_the_order_of_play_and_not_for_its_cost():
    dwarves = (dwarf(initiative=2), dwarf())
    assert answer((card(1), card(9)), dwarves, tried=True) == ("pass", "winner_answers_last")
    assert answer((card(1, axes=20), card(9)), dwarves, tried=True)[1] != "winner_answers_last"


def test_a_leader_passes_a_free_card_to_end_the_game():
    dwarves = (dwarf(jewels=9), dwarf(initiative=2))
    assert answer((card(1), card(20)), dwarves, smaug=1) == ("pass", "early_end_suits")
