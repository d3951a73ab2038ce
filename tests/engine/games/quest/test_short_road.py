import pytest
from msgspec.structs import replace

from engine.games.quest import events as ev
from engine.games.quest.game import QUEST
from engine.games.quest.parts import ShortRoad, Space, Tile
from engine.games.quest.tally import QuestTally
from tests.engine.games.quest.party import EDITION, LEG, Party, card

LEGS = tuple(replace(LEG, spaces=(Space(),), cards=(card(jewels, shields=5),)) for jewels in (7, 9))
SHORT = ShortRoad(smaug_steps=3, tiles=(Tile(provisions=-2),), legs=LEGS)


def on_the_short_road(seats=3, variants=(), **changes):
    edition = replace(EDITION, short=replace(SHORT, **changes))
    return Party(seats, ("short", *variants), edition=edition)


@pytest.mark.parametrize("seats", QUEST.seats)
def test_q22_the_game_is_over_after_two_legs_of_its_own(seats):
    party = on_the_short_road(seats)
    party.bid().attempt("SSSSS").bid().attempt("SSSSS")
    assert party.outcome.reason == "journey"
    assert sum(jewels for jewels, _ in party.outcome.scores) == 16


def test_q22_it_has_its_own_smaug_and_tiles_and_shares_the_die_and_tracks():
    party = on_the_short_road().bid().attempt("ppppp")
    edition = party.view().edition
    assert (party.view().smaug, sorted(party.provisions)) == (3, [1, 3, 3])
    assert (edition.legs, edition.die, edition.tracks) == (LEGS, EDITION.die, EDITION.tracks)


def test_q22_smaug_can_end_it_bitterly():
    party = on_the_short_road(variants=("bitter",), smaug_steps=1).bid().all_pass()
    assert (party.outcome.reason, party.outcome.winners) == ("smaug", ())


def test_the_full_game_takes_nothing_from_it():
    view = Party(edition=replace(EDITION, short=SHORT)).view()
    assert (len(view.edition.legs), view.smaug, view.edition.tiles) == (4, 10, EDITION.tiles)


@pytest.mark.parametrize(("leg", "rate"), [(0, 1), (1, 0)])
def test_smaug_is_early_on_it_only_before_his_own_adventure(leg, rate):
    party = on_the_short_road(smaug_steps=1).bid().all_pass()
    tally = QuestTally(party.view().edition, ("short",))
    tally.add([ev.CardRevealed(0, leg, 0)], party.outcome)
    assert tally.figures()["early_smaug_rate"] == rate
