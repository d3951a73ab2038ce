import pickle
import random
from functools import cache
from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image

from bot.art.canvas import lettering
from bot.art.paint import paint
from bot.art.quest.pieces import lines
from bot.scenes.quest import Throw
from bot.screens.quest.picture import picture
from bot.screens.reader import ENGLISH
from engine.games.chance import derive_seed
from engine.games.game import Setup, put
from engine.games.quest.game import QUEST
from engine.games.quest.parts import (
    Ability,
    AbilityCard,
    AdventureCard,
    Space,
    Symbols,
    Tracks,
    TravelCard,
)
from engine.games.quest.rules import Quest
from engine.games.quest.view import Dwarf, HeldAbility, Phase
from tests.engine.games.golden.playthrough import Driver
from tests.engine.games.quest.first_edition import FIRST_EDITION
from tests.engine.games.quest.party import Party, ability_card, adventure
from tests.engine.games.quest.test_short_road import on_the_short_road

EDITION = FIRST_EDITION
DECISIONS = set(Phase) - {Phase.OVER}


def seen(game, seat=None):
    return picture(ENGLISH, game.view(seat), game.events, QUEST.figures, QUEST.figures)


@cache
def moments(seats):
    """Each view of a whole random game, with the last few events."""
    edition = replace(EDITION, smaug_steps=15)
    game = Driver(Quest(edition, Setup(seats, derive_seed("picture/3"), (), ("first",) * seats)))
    chooser, events, found = random.Random(seats), game.events, []
    while game.outcome is None:
        found.append((game.view(), events[-12:]))
        moves = game.moves
        events += game.play(moves[0] if game.view().queue else chooser.choice(moves)).events
    return [*found, (game.view(), events[-12:])]


def one_of_each(seats):
    """By leg, phase, and whether the bid is for an Ability."""
    return {
        (v.leg_number, v.phase, v.phase is Phase.BID and type(v.event_card)): (v, events)
        for v, events in moments(seats)
    }


def assert_fits(view, events):
    drawn = picture(ENGLISH, view, events, QUEST.figures, QUEST.figures)
    jpeg = paint(drawn.scene)
    width, height = Image.open(BytesIO(jpeg)).size
    assert len(jpeg) <= 150_000
    assert width == 800
    assert height <= 765
    assert len(drawn.alt) < 1000
    return jpeg


@pytest.mark.parametrize("seats", [2, 5])
def test_every_leg_and_phase_draws_within_the_limits(seats):
    samples = one_of_each(seats)
    assert {key[:2] for key in samples} >= {(leg, p) for leg in range(4) for p in DECISIONS}
    jpegs = {key: assert_fits(*sample) for key, sample in samples.items()}
    # Paying shows the dice of the reroll before it, which may all have been kept.
    distinct = [jpeg for (_, phase, _), jpeg in jpegs.items() if phase is not Phase.PAY]
    assert len(set(distinct)) == len(distinct)


def test_the_two_endings_differ():
    view, events = moments(5)[-1]
    assert view.phase is Phase.OVER
    assert len({assert_fits(replace(view, smaug=steps), events) for steps in (0, 1)}) == 2


def house_view(view, large):
    """The same moment with every component at its largest, or at its smallest."""
    name, n, length = ("W" * 32, 20, 16) if large else ("\n", 0, 3)
    ability = Ability(n, n, n, turns_a_die=large)
    change = -9 if large else 0
    leg = replace(
        view.leg,
        spaces=(Space(change, change, change, change, ring=large),) * (n or 1),
        events=tuple(
            AbilityCard(name, "", "lowest", ability)
            if isinstance(card, AbilityCard)
            else TravelCard(name, "")
            for card in view.leg.events
        ),
        cards=(AdventureCard(name, "", Symbols(n, n, n), n or 1),) * 12,
    )
    edition = replace(
        view.edition,
        smaug_steps=15 if large else 1,
        die=(Symbols(n, n, n),) * 6,
        tracks=Tracks(*[(n // 4,) * length] * 4),
        legs=(leg,) * 4,
    )
    held = (HeldAbility(name, ability),) * 2
    dwarves = (Dwarf((length - 1,) * 3, 10 * n, 10 * n, held),) * len(view.dwarves)
    return replace(view, edition=edition, dwarves=dwarves, position=n and 16, smaug=1)


@pytest.mark.parametrize(
    ("seats", "large"), [*((seats, True) for seats in QUEST.seats), (5, False)]
)
def test_house_editions_at_the_limits_draw(seats, large):
    for (_, phase, _), (view, events) in one_of_each(seats).items():
        if phase is not Phase.PAY:
            assert_fits(house_view(view, large), events)


def test_a_long_name_is_wrapped_and_cut_rather_than_shrunk():
    assert lines("Fire on the Mountainside", 27, 226, 2, "title") == ("Fire on the", "Mountainside")
    cut = lines("W" * 32, 27, 226, 2, "title")
    assert cut[1].endswith("…")
    assert all(lettering(line, 27, font="title").width <= 226 for line in cut)


def test_scenes_survive_pickling_as_equal_keys():
    for view, events in one_of_each(5).values():
        scene = picture(ENGLISH, view, events, QUEST.figures, QUEST.figures).scene
        assert pickle.loads(pickle.dumps(scene)) in {scene}


@pytest.mark.parametrize("card", [TravelCard("Road", ""), ability_card("lowest")])
def test_no_hand_or_pending_bid_changes_the_picture(card):
    party = Party(events=(card,) * 5)
    before = seen(party)
    party.change(hands=party.state.hands[::-1])
    for seat, move in [(0, "bid:0"), (0, "bid:4"), (1, "bid:2")]:
        party.play(move, seat=seat)
        assert [seen(party, viewer) for viewer in (None, 0, 1, 2)] == [before] * 4
    assert seen(party.play("bid:0")) != before


def test_the_same_dice_are_the_same_picture_whatever_is_asked():
    view, events = one_of_each(5)[0, Phase.REROLL, False]
    paying = replace(view, phase=Phase.PAY, decision=view.decision + 1, offer=())
    assert picture(ENGLISH, paying, (), QUEST.figures, QUEST.figures) == picture(
        ENGLISH, view, events, QUEST.figures, QUEST.figures
    )


def test_the_road_shows_the_coming_spaces_and_the_revealed_bids():
    spaces = (Space(),) * 3 + (Space(strength=2, provisions=-1), Space(ring=True))
    drawn = seen(Party(2, spaces=spaces).bid(40, 7, deck=(22,)))
    assert drawn.scene.phase.bids == ((7, "Bofur"), (22, None), (40, "Balin"))
    assert "+2 Strength, -1 provision; the Ring, -1 Cunning; nothing." in drawn.alt
    assert "Last bids: Bofur 7, deck 22, Balin 40." in drawn.alt


def test_a_failed_roll_stays_in_sight_under_its_owners_name():
    drawn = seen(adventure(needs={"shields": 9}).attempt("sAAAp"))
    dice = ((1, 0, 0), (0, 2, 0), (0, 2, 0), (0, 2, 0), (0, 0, 1))
    assert drawn.scene.phase.throw == Throw("Balin", "failed", dice, False, "Balin failed with")
    assert "It is Bofur's turn. Balin failed with 1 shield, 6 axes, 1 provision." in drawn.alt


def test_dice_beside_a_new_card_are_labelled_as_the_last_cards():
    drawn = seen(adventure(needs={"shields": 1}).attempt("sAAAp"))
    assert drawn.scene.phase.throw.caption == "Last card: Balin won"
    assert "Last card: Balin won with 1 shield" in drawn.alt


@pytest.mark.parametrize(
    "change",
    [
        {"markers": (0, 1, 1)},
        {"markers": (1, 0, 1)},
        {"markers": (1, 1, 0)},
        {"provisions": 4},
        {"jewels": 1},
        {"abilities": (HeldAbility("Thrush", Ability(turns_a_die=True)),)},
    ],
)
def test_all_that_lies_before_a_player_is_drawn(change):
    party = Party()
    before = paint(seen(party).scene)
    party.seat(*put(party.dwarves, 2, replace(party.dwarves[2], **change)))
    assert paint(seen(party).scene) != before


@pytest.mark.parametrize("change", [{"ring": 1}, {"smaug": 9}, {"position": 3}, {"leg": 1}])
def test_the_ring_smaug_bilbo_and_the_leg_are_drawn(change):
    assert paint(seen(Party().change(**change)).scene) != paint(seen(Party()).scene)


def test_the_short_road_goes_from_the_hills_to_the_mountain():
    party, scenes = on_the_short_road(), []
    for _ in range(2):
        scenes += [seen(party), seen(party.bid())]
        party.attempt("SSSSS")
    assert [drawn.scene.phase.land for drawn in scenes] == [1, 1, 4, 4]
    assert scenes[2].alt.startswith("Leg 2:")
    assert scenes[3].alt.startswith("Adventure 2:")
    lair = scenes[3].scene
    assert paint(lair) != paint(replace(lair, phase=replace(lair.phase, land=2)))
