"""Views on a small edition of the tests' own, so that tuning the real one changes no wording."""

from msgspec.structs import replace

from bot.screens.quest.game import QuestScreens
from engine.games.quest.game import QUEST
from engine.games.quest.parts import (
    Ability,
    AbilityCard,
    AdventureCard,
    Gift,
    GiftCard,
    Leg,
    Space,
    Symbols,
    Tile,
    Tracks,
    TravelCard,
)
from engine.games.quest.view import Dwarf, Phase
from tests.bot.screens import names_for, rules_for
from tests.engine.games.quest.first_edition import FIRST_EDITION

SCREENS = QuestScreens()
SEAT_NAMES = names_for(QUEST)
FORD, BLADE, SONGS = range(3)
LEG = Leg(
    "Hills",
    "Caves",
    2,
    (Space(strength=2), Space(ring=True)),
    (
        TravelCard("Ford", "Wet."),
        AbilityCard("Blade", "", "highest", Ability(axes=2)),
        GiftCard("Songs", "", Gift(provisions=2, to="hungriest")),
    ),
    (AdventureCard("Guard", "", Symbols(shields=3, provisions=2), 2),),
)
EDITION = replace(
    FIRST_EDITION,
    die=tuple(Symbols(**{kind: n}) for kind in ("shields", "axes", "provisions") for n in (1, 2)),
    tracks=Tracks((0, 1, 1), (0, 2, 1), (0, 1, 1), (0, 1, 2)),
    tiles=(Tile(provisions=-1, smaug=True), Tile(strength=-2, count=3)),
    legs=(LEG,) * 4,
)
DWARF = Dwarf((1, 1, 1), 3)


def on_the_road(**changes):
    rules = rules_for(QUEST, 2, edition=FIRST_EDITION)
    view = rules.view(rules.start().state, None)
    start = {"edition": EDITION, "card": FORD, "dwarves": (DWARF, DWARF), "smaug": 5}
    return replace(view, **start | changes)


def at_a_card(**changes):
    return on_the_road(**{"phase": Phase.OFFER, "queue": (0, 1), "cards_left": ()} | changes)
