import pickle
import random
import re
from functools import cache
from gettext import NullTranslations
from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image

from bot.art.canvas import lettering
from bot.art.paint import paint
from bot.art.quest import pieces
from bot.art.quest.pieces import lines
from bot.scenes.quest import Chip
from bot.screens.quest.picture import picture, road_picture
from bot.screens.reader import ENGLISH, Reader
from engine.games.chance import derive_seed
from engine.games.edition import built_in
from engine.games.game import Setup, put
from engine.games.quest.events import Stepped
from engine.games.quest.game import QUEST
from engine.games.quest.parts import (
    Ability,
    AbilityCard,
    AdventureCard,
    Space,
    Symbols,
    Tile,
    Tracks,
    TravelCard,
)
from engine.games.quest.rules import Quest
from engine.games.quest.view import Dwarf, HeldAbility, Phase
from tests.engine.games.golden.playthrough import Driver
from tests.engine.games.quest.first_edition import FIRST_EDITION
from tests.engine.games.quest.party import (
    TRAVEL,
    Party,
    ability_card,
    adventure,
    card,
    gift,
    leader,
)
from tests.engine.games.quest.test_short_road import on_the_short_road

EDITION = FIRST_EDITION
DECISIONS = set(Phase) - {Phase.OVER}


def seen(game, seat=None):
    return picture(ENGLISH, game.view(seat), game.events, QUEST.figures, QUEST.figures)


def road_page(view, reader=ENGLISH):
    return road_picture(reader, view, QUEST.figures, QUEST.figures)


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
            if isinstance(event, AbilityCard)
            else TravelCard(name, "")
            for event in view.leg.events
        ),
        cards=(AdventureCard(name, "", Symbols(n, n, n), n or 1),) * 12,
    )
    edition = replace(
        view.edition,
        smaug_steps=15 if large else 1,
        die=(Symbols(n, n, n),) * 6,
        tracks=Tracks(*[(n // 4,) * length] * 4),
        tiles=(Tile(change, change, change, change, smaug=large),) * 48,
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
            # The smallest road has only its first space.
            steps = [replace(e, space=0) if isinstance(e, Stepped) else e for e in events]
            assert_fits(house_view(view, large), steps)
    start = replace(house_view(moments(seats)[0][0], large), position=0, variants=("points",))
    assert_fits(start, ())
    assert len(paint(road_page(start).scene)) <= 150_000


def test_a_long_name_is_wrapped_and_cut_rather_than_shrunk():
    assert lines("Fire on the Mountainside", 27, 226, 2, "title") == ("Fire on the", "Mountainside")
    cut = lines("W" * 32, 27, 226, 2, "title")
    assert cut[1].endswith("…")
    assert all(lettering(line, 27, font="title").width <= 226 for line in cut)


def test_scenes_survive_pickling_as_equal_keys():
    for view, events in one_of_each(5).values():
        scene = picture(ENGLISH, view, events, QUEST.figures, QUEST.figures).scene
        assert pickle.loads(pickle.dumps(scene)) in {scene}


@pytest.mark.parametrize("event", [TravelCard("Road", ""), ability_card("lowest")])
def test_no_hand_or_pending_bid_changes_the_picture(event):
    party = Party(events=(event,) * 5)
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


def test_a_reveal_pairs_each_card_with_the_space_that_it_won():
    spaces = (Space(1), Space(2), Space(3), Space(strength=2, provisions=-1), Space(ring=True))
    drawn = seen(Party(2, spaces=spaces).bid(40, 7, deck=(22,)))
    won = [(bid.name, bid.number, bid.won.changes[3]) for bid in drawn.scene.moment.bids]
    assert won == [("Bofur", 7, 1), ("Deck", 22, 2), ("Balin", 40, 3)]
    assert "+2 Strength, -1 provision; the Ring, -1 Cunning; nothing." in drawn.alt
    assert "Last bid: Bofur 7 (+1 provision); Deck 22; Balin 40 (+3 provisions)." in drawn.alt


def test_the_last_bid_of_a_leg_is_shown_in_its_adventure():
    scene = seen(Party(spaces=(Space(1), Space(2))).bid(30, 20, 10)).scene
    assert scene.phase.needs == (5, 0, 0)
    won = [(bid.name, bid.won and bid.won.changes[3]) for bid in scene.moment.bids]
    assert won == [("Dori", 1), ("Bofur", 2), ("Balin", None)]


def test_only_the_winner_of_an_ability_is_shown_with_it():
    reveal = seen(Party(events=(ability_card("highest"),) * 5).bid(10, 30, 20)).scene.moment
    assert reveal.headline == "Bofur won Blade"
    assert [bid.won and bid.won.powers for bid in reveal.bids] == [None, None, (0, 2, 0, 0)]


@pytest.mark.parametrize(
    ("event", "later"),
    [(TRAVEL, [[4, 5, 6], [7]]), (ability_card("lowest"), [[1, 2, 3], [4, 5, 6], [7]])],
)
def test_the_rest_of_the_leg_is_shown_bid_by_bid(event, later):
    spaces = tuple(map(Space, range(1, 8)))
    scene = seen(Party(2, spaces=spaces, events=(event,) * 5)).scene
    assert [[space.changes[3] for space in bid] for bid in scene.phase.later] == later
    other = Party(2, spaces=(*spaces[:-1], Space(strength=1)), events=(event,) * 5)
    assert paint(seen(other).scene) != paint(scene)


def test_a_failure_shows_its_tile_and_what_the_tracks_gave_before_it():
    tile = Tile(strength=-2, smaug=True, count=24)
    drawn = seen(adventure(leader(strength=4), needs={"shields": 9}, tile=tile).attempt("sAAAp"))
    attempt = drawn.scene.moment
    assert attempt.throw.dice == ((1, 0, 0), (0, 2, 0), (0, 2, 0), (0, 2, 0), (0, 0, 1))
    assert attempt.throw.tracks.chips == (Chip("+0", "shield"), Chip("+3", "axe"))
    assert drawn.scene.players[0].symbols[2] == 0
    assert [chip.icon for chip in attempt.result.chips] == ["strength", "smaug"]
    assert drawn.scene.phase.throw is None
    assert "Balin failed at Peril, with dice that showed 1 shield, 6 axes, 1 provision" in drawn.alt


def test_a_marker_that_fell_to_the_bottom_is_not_guessed_at():
    party = adventure(leader(strength=3), needs={"shields": 9}, tile=Tile(strength=-3, count=24))
    assert seen(party.attempt("sAAAp")).scene.moment.throw.tracks.chips[1].text == "+0\N{EN DASH}2"


def test_a_win_shows_what_was_used_and_the_jewels():
    party = adventure(needs={"shields": 1, "provisions": 3}).attempt("sAAAp")
    rolling = seen(party).scene
    assert (rolling.moment, len(rolling.phase.throw.dice)) == (None, 5)
    scene = seen(party.play("win:")).scene
    assert scene.moment.headline == "Balin won Peril"
    assert scene.moment.used.chips == (Chip("2", "bread"),)
    assert scene.moment.result.chips == (Chip("+2", "jewel"),)
    assert scene.phase.throw is None


def test_the_last_card_of_an_adventure_is_shown_on_the_next_road_without_its_gifts():
    party = Party(spaces=(Space(),), events=(TRAVEL,), cards=(card(shields=1),))
    party.seat(leader(strength=2), *party.dwarves[1:]).bid()
    legs = party.rules.edition.legs
    generous = replace(legs[1], events=(gift(strength=1),) * 15 + (TRAVEL,))
    party.rules.edition = replace(party.rules.edition, legs=put(legs, 1, generous))
    party.rules.edition = replace(
        party.rules.edition, tracks=Tracks(*[(0, 0, 0, 1, *[0] * 20)] * 4)
    )
    scene = seen(party.attempt("sAAAp")).scene
    assert (scene.phase.leg, scene.moment.headline) == (1, "Balin won Peril")
    assert (scene.players[0].symbols[2], scene.moment.throw.tracks.chips[1].text) == (1, "+0")


def test_passes_are_shown_and_so_is_the_step_that_they_give_smaug():
    party = adventure()
    assert seen(party.play("pass")).scene.moment.headline == "Balin passed"
    passes = seen(party.play("pass", "pass")).scene.moment
    assert (passes.headline, passes.outcome) == ("Nobody won Peril", "Smaug flew 1 step closer")


@pytest.mark.parametrize(
    ("jewels", "leads"), [((0, 0, 0), []), ((1, 3, 2), ["Bofur"]), ((3, 0, 3), ["Balin", "Dori"])]
)
def test_whoever_has_the_most_jewels_leads(jewels, leads):
    drawn = seen(Party().seat(*(leader(jewels=n) for n in jewels)))
    assert re.findall(r"(\w+) leads", drawn.alt) == leads


def test_the_road_page_marks_this_bid_and_the_cards_played():
    party = Party(variants=("points",)).bid(40, 7, 22)
    drawn = road_page(party.view())
    legs = [(leg.walked, leg.at_stake, leg.is_here) for leg in drawn.scene.legs]
    assert legs == [(3, 3, True), *[(0, 0, False)] * 3]
    assert drawn.scene.tracks[3].steps == (0, 1, 3, 6, 10, 15)
    assert drawn.alt.endswith("shuffle: 3 of 60. 7, 22, 40")
    assert road_page(party.view(0)) == drawn
    for change in ({"played": (7, 22, 41)}, {"players": drawn.scene.players[::-1]}):
        assert paint(replace(drawn.scene, **change)) != paint(drawn.scene)


@pytest.mark.parametrize("seats", [2, 5])
def test_the_road_page_draws_from_the_first_bid_to_the_end(seats):
    short = Quest(built_in(QUEST), Setup(seats, derive_seed("short"), ("short", "points")))
    for view in (moments(seats)[0][0], moments(seats)[-1][0], Driver(short).view()):
        page = road_page(view).scene
        assert len(page.legs) == len(view.edition.legs)
        assert len(paint(page)) <= 150_000


class Wordy(NullTranslations):
    """Makes every word 40% longer."""

    def gettext(self, message):
        def longer(word):
            return word[0] + word[0][len(word[0]) - round(len(word[0]) * 0.4) :]

        return re.sub(r"(?<![{\w])[A-Za-z]+", longer, message)

    def ngettext(self, one, many, n):
        return self.gettext(one if n == 1 else many)


def test_longer_words_are_neither_cut_nor_made_smaller(monkeypatch):
    drawn, reader = set(), Reader(ENGLISH.locale, Wordy())

    def noted(text, size, *arguments, **options):
        drawn.add((text, size))
        return lettering(text, size, *arguments, **options)

    monkeypatch.setattr(pieces, "lettering", noted)
    pieces.words.cache_clear()
    for view, events in one_of_each(5).values():
        paint(picture(reader, view, events, QUEST.figures, QUEST.figures).scene)
    paint(road_page(replace(view, variants=("points",)), reader).scene)
    assert ("Initiativetive", 22) in drawn
    assert [(text, size) for text, size in drawn if "…" in text[1:] or size < 22] == []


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
    assert "Leg 2:" in scenes[2].alt
    assert "Adventure 2:" in scenes[3].alt
    lair = scenes[3].scene
    assert paint(lair) != paint(replace(lair, phase=replace(lair.phase, land=2)))
