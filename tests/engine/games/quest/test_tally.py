import pytest

from engine.games.game import Outcome
from engine.games.quest import events as ev
from engine.games.quest.tally import QuestTally
from tests.engine.games.quest.party import card, small_edition

EDITION = small_edition(cards=(card(jewels=1), card(jewels=2), card(jewels=3)))


def figures(adventures, jewels, provisions=(0, 0, 0), reason="journey", everyone_loses=False):
    """Of one game. An Adventure lists its wins, each as a seat and the card's jewels."""
    events = []
    for leg, wins in enumerate(adventures):
        events += [ev.Arrived(leg), ev.CardRevealed(0, leg, 0)]
        events += [ev.Won(seat, leg, paid - 1, (), False, (), 0) for seat, paid in wins]
    tally = QuestTally(EDITION, ())
    tally.add(events, Outcome(reason, tuple(zip(jewels, provisions, strict=True)), everyone_loses))
    return tally.figures()


@pytest.mark.parametrize(
    ("jewels", "rate"),
    [((4, 8, 1), 1), ((4, 7, 1), 0), ((0, 0, 1), 1), ((8, 8, 1), 0), ((0, 0, 0), 0)],
)
def test_a_runaway_has_at_least_twice_the_jewels_of_second_place(jewels, rate):
    assert figures([[]], jewels)["runaway_rate"] == rate


@pytest.mark.parametrize(
    ("adventures", "jewels", "rate"),
    [
        ([[(0, 3)], [(1, 1)], [(1, 1)], [(1, 3)]], (3, 5, 0), 1),  # more cards, but fewer jewels
        ([[(0, 3)], [(1, 2)], [(1, 1)], [(1, 3)]], (3, 6, 0), 0),  # level is not behind
        ([[(0, 1)], [], [(1, 2)], [(1, 3)]], (1, 5, 0), 0),  # behind only earlier
        ([[(0, 3)], [], [], [(1, 3)]], (3, 3, 0), 1),  # a shared win
        ([[(0, 1)], [(1, 3)]], (1, 3, 0), 1),  # the second Adventure was the last
    ],
)
def test_a_comeback_is_a_win_from_behind_in_the_last_adventure(adventures, jewels, rate):
    assert figures(adventures, jewels)["comeback_rate"] == rate


def test_catching_up_and_losing_the_tie_is_no_comeback():
    assert figures([[(0, 3)], [(1, 3)]], (3, 3, 0), provisions=(1, 0, 0))["comeback_rate"] == 0


def test_a_game_that_everyone_loses_is_neither():
    found = figures([[(0, 1)], [(1, 3)]], (1, 3, 0), reason="smaug", everyone_loses=True)
    assert (found["runaway_rate"], found["comeback_rate"]) == (0, 0)
