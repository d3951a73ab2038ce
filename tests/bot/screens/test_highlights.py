from msgspec.structs import replace

from bot.screens.reader import ENGLISH
from bot.screens.seat_notes import SeatNote
from engine.games.hobbiton import events as hobbiton
from engine.games.quest import events as quest
from engine.games.quest.parts import AdventureCard, Symbols
from tests.bot.screens.hobbiton import test_game as shire
from tests.bot.screens.quest.examples import EDITION, LEG, SCREENS, SEAT_NAMES, on_the_road


def test_a_quest_is_remembered_for_its_richest_card_its_hardest_and_smaug():
    leg = replace(LEG, cards=(*LEG.cards, AdventureCard("Hoard", "", Symbols(), 5)))
    view = on_the_road(edition=replace(EDITION, legs=(leg,) * 4), smaug=1)
    failure = quest.Failed(0, 0, 0, (), False, 0)
    events = [
        *(failure, quest.SmaugFlew(1)),
        quest.Won(1, 0, 0, (), False, (), 0),
        quest.Won(0, 0, 1, (), False, (), 0),
    ]
    assert list(SCREENS.highlights(ENGLISH, events, view, SEAT_NAMES)) == [
        "💎 Richest card: **Ann** won **Hoard**, for 5💎.",
        "⚔️ **Bob** won **Guard**, which had beaten a rival.",
        "🐉 Smaug ended 1 step from Lake-town.",
    ]
    assert list(
        SCREENS.highlights(ENGLISH, [failure, quest.SmaugFlew(0)], on_the_road(smaug=0), SEAT_NAMES)
    ) == ["🐉 **Ann** drew the tile that brought Smaug to Lake-town."]


def test_hobbiton_is_remembered_for_a_run_a_theft_and_the_most_pairs():
    events = [
        hobbiton.Kept(0, "dwarf", (1,)),
        hobbiton.Kept(1, "dwarf", (2, 3, 4)),
        hobbiton.Kept(2, "hobbit", (5, 6)),
        hobbiton.Stole(2, 1),
    ]
    assert list(shire.SCREENS.highlights(ENGLISH, events, shire.view_with(), shire.SEAT_NAMES)) == [
        "🧔 Longest run: **Bob** took 3 Dwarves in one turn.",
        "💍 Bilbo stole a Dwarf from **Bob** for **Cat**.",
        "🧠 Most pairs: **Cat**, with 1.",
    ]


def test_a_feat_is_the_seats_only_if_the_ai_had_the_seat_at_the_time():
    def richest(*events):
        return next(iter(SCREENS.highlights(ENGLISH, events, on_the_road(), SEAT_NAMES)))

    win, away, back = quest.Won(0, 0, 0, (), False, (), 0), SeatNote(0, "away"), SeatNote(0, "back")
    assert "**Ann** won" in richest(away, back, win)
    assert "**Ann** won" in richest(win, SeatNote(0, "resigned"))
    assert "**Ann**'s seat won" in richest(away, win, back)

    events = [hobbiton.Kept(0, "hobbit", (5, 6)), away, hobbiton.Kept(0, "hobbit", (7, 8)), back]
    events.append(hobbiton.Kept(0, "dwarf", (1, 2)))
    assert list(shire.SCREENS.highlights(ENGLISH, events, shire.view_with(), shire.SEAT_NAMES)) == [
        "🧔 Longest run: **Ann** took 2 Dwarves in one turn.",
        "🧠 Most pairs: **Ann**'s seat, with 2.",
    ]
