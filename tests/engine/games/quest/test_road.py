from msgspec.structs import replace

from engine.games.chance import derive_seed
from engine.games.game import Setup
from engine.games.quest.game import QUEST
from engine.games.quest.parts import Ability, AbilityCard, Gift, GiftCard, Space, TravelCard
from engine.games.quest.road import later_bids, steps_to_come
from engine.games.quest.rules import Quest
from engine.games.quest.view import Phase
from tests.engine.games.quest.first_edition import FIRST_EDITION

SEED = derive_seed("road")
EVENTS = (
    TravelCard("Walk", ""),
    AbilityCard("Axe", "", "highest", Ability(axes=1)),
    GiftCard("Rest", "", Gift(strength=4)),
)
NOTHING, RICH, RUIN = Space(), Space(initiative=3, strength=3), Space(initiative=-1, strength=-1)


def on_the_last_leg(spaces, **changes):
    """Seat 0 of three, at a Travelling bid for the first three spaces."""
    leg = replace(FIRST_EDITION.legs[3], spaces=tuple(spaces), events=EVENTS)
    rules = Quest(replace(FIRST_EDITION, legs=(*FIRST_EDITION.legs[:3], leg)), Setup(3, SEED))
    view = replace(rules.view(rules.start().state, 0), leg_number=3, card=0, cards_left=())
    return replace(view, **changes)


def test_later_bids_begin_after_this_one_and_end_on_the_adventure():
    spaces = [Space(provisions=n) for n in range(7)]
    later = [tuple(spaces[3:6]), (spaces[6], None, None)]
    assert list(later_bids(on_the_last_leg(spaces))) == later
    assert list(later_bids(on_the_last_leg(spaces, card=1))) == [tuple(spaces[:3]), *later]


def test_a_player_expects_a_share_of_the_spaces_and_the_gifts_that_come_in_time():
    spaces = [RICH] * 3 + [Space(initiative=2)] * 3
    assert steps_to_come(on_the_last_leg(spaces)) == (2, 0, 0)
    assert steps_to_come(on_the_last_leg(spaces, cards_left=(0, 2))) == (2, 0, 2)
    assert steps_to_come(on_the_last_leg(spaces, phase=Phase.OFFER)) == (0, 0, 0)


def test_hard_keeps_the_card_that_the_next_bid_will_need():
    def bid(ahead):
        view = on_the_last_leg([NOTHING] * 3 + ahead, hand=(1, 28, 30, 32, 60))
        move = QUEST.player("hard", SEED).choose(view, ["bid:0", "bid:4"]).move
        return view.hand[int(move.removeprefix("bid:"))]

    assert bid([RICH, NOTHING, RUIN]) == 60
    assert bid([RUIN, NOTHING, RICH]) == 1
