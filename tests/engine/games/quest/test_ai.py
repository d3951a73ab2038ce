import pytest
from msgspec.structs import replace

from engine.games.chance import derive_seed
from engine.games.game import AI_LEVELS, Setup, put
from engine.games.quest import attempts
from engine.games.quest.game import QUEST
from engine.games.quest.parts import AdventureCard, Space, Symbols
from engine.games.quest.rules import Quest
from engine.games.quest.view import Dwarf, Phase
from engine.games.simulation import Simulation
from tests.engine.games.quest.first_edition import FIRST_EDITION

EDITION = FIRST_EDITION
SEED = derive_seed("ai")
SHORT_OF_FOOD = (1, 1, 3, 3, 4)  # four shields, four axes and one provision


def at_a_card(needs, jewels, *, rich_cards_left=0, provisions=6, variants=(), **changes):
    """Seat 0's view as it decides on one card, with an able rival behind it."""
    rich = AdventureCard("Hoard", "", Symbols(4, 4, 4), 6)
    cards = (AdventureCard("Card", "", Symbols(*needs), jewels), *[rich] * rich_cards_left)
    edition = replace(EDITION, legs=(*EDITION.legs[:3], replace(EDITION.legs[3], cards=cards)))
    rules = Quest(edition, Setup(2, SEED, variants))
    view = replace(
        rules.view(rules.start().state, 0),
        phase=Phase.OFFER,
        leg_number=3,
        card=0,
        cards_left=tuple(range(1, len(cards))),
        queue=(0, 1),
        dwarves=(Dwarf((1, 3, 1), provisions), Dwarf((1, 3, 1), 6)),
    )
    return replace(view, **changes)


def choice(level, view, moves=()):
    return QUEST.player(level, SEED).choose(view, moves)


@pytest.mark.parametrize("level", AI_LEVELS)
def test_every_level_tries_a_rich_easy_card_and_passes_a_hopeless_one(level):
    assert choice(level, at_a_card((1, 1, 1), 5, rich_cards_left=4)).move == "attempt"
    assert choice(level, at_a_card((9, 9, 0), 5, rich_cards_left=4)).move == "pass"


def test_hard_saves_its_provisions_for_richer_cards_but_spends_them_on_the_last():
    paying = {"provisions": 5, "phase": Phase.PAY, "dice": SHORT_OF_FOOD}
    early, last = (at_a_card((4, 4, 5), 1, rich_cards_left=n, **paying) for n in (6, 0))
    assert choice("hard", early).move == "give_up"
    assert choice("hard", last).move == "win:"
    assert choice("normal", early).move == "win:"


def test_hard_rerolls_by_the_exact_odds_when_nothing_is_to_be_paid():
    view = at_a_card((5, 4, 0), 4, phase=Phase.REROLL, dice=(0, 1, 3, 4, 5))
    best = attempts.challenge_of(view, 0).ranked_rerolls(view.dice)[0]
    assert choice("hard", view).move == best.move == "reroll:45"


def test_hard_counts_the_dwarf_cards_that_have_been_played():
    uphill = (Space(), Space(), Space(provisions=1)) * 5  # so a high card is worth keeping
    legs = (replace(EDITION.legs[0], spaces=uphill), *EDITION.legs[1:])
    rules = Quest(replace(EDITION, legs=legs), Setup(2, SEED))
    card = next(
        n for n, c in enumerate(EDITION.legs[0].events) if getattr(c, "wins", "") == "highest"
    )
    view = replace(rules.view(rules.start().state, 0), card=card, hand=(2, 5, 9, 40, 60))
    high_cards_gone = replace(view, discards=tuple(range(41, 60)))
    moves = [f"bid:{place}" for place in range(5)]
    # With nothing left above it, the 40 is as sure as the 60, which can be kept.
    assert choice("hard", high_cards_gone, moves).move == "bid:3"
    assert choice("normal", high_cards_gone, moves).move == "bid:4"
    assert choice("hard", view, moves).move != "bid:3"


@pytest.mark.parametrize("level", AI_LEVELS)
@pytest.mark.parametrize("jewels", [0, 40], ids=["behind", "ahead"])
def test_no_level_sinks_the_party_on_purpose(level, jewels):
    def at_the_brink(needs, **changes):
        view = at_a_card(needs, 1, rich_cards_left=6, variants=("bitter",), smaug=1, **changes)
        return replace(view, dwarves=put(view.dwarves, 0, replace(view.dwarves[0], jewels=jewels)))

    assert choice(level, at_the_brink((5, 5, 0), queue=(0,))).move == "attempt"
    assert choice(level, at_the_brink((5, 5, 0))).move == "attempt"
    assert choice(level, at_the_brink((5, 5, 0), tried=True)).move == "pass"
    paying = at_the_brink((4, 4, 5), provisions=5, phase=Phase.PAY, dice=SHORT_OF_FOOD)
    assert choice(level, paying).move == "win:"
    for decision in range(20):
        rolled = at_the_brink(
            (5, 4, 3), phase=Phase.REROLL, dice=(0, 1, 3, 4, 5), decision=decision
        )
        ranked = attempts.challenge_of(rolled, 0).ranked_rerolls(rolled.dice)
        chances = {reroll.move: reroll.odds.chance for reroll in ranked}
        assert chances[choice(level, rolled).move] == max(chances.values())


@pytest.mark.parametrize("level", [*AI_LEVELS, *QUEST.yardsticks])
def test_every_level_plays_every_variant_and_beats_random(level):
    simulation = Simulation(QUEST, EDITION, [level, "random"], ("points",), ("first", "first"))
    list(simulation.run(6, seed=1))
    assert simulation.figures()["win_share"][0] > 0.5
    bitter = Simulation(QUEST, EDITION, [level] * 5, ("points", "bitter"))
    assert len(list(bitter.run(1, seed=1))) == 1
