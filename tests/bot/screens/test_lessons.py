"""Both lessons, walked at random: they end in time, and whatever they say is so."""

import random
import re
from itertools import cycle

import pytest

from bot.screens.private.board import PrivateView
from bot.screens.private.registry import private_table
from bot.screens.reader import ENGLISH
from bot.screens.screen import Action
from engine.games.hobbiton.parts import HOLE_INDEX
from engine.games.lesson import lesson_of
from engine.games.quest.attempts import challenge_of
from engine.games.registry import GAMES
from engine.records import record, verify
from scripts.lesson_deals import advice_comes_true, teaches_all, walk
from tests.bot.screens.test_languages import assert_translated
from tests.bot.screens.test_limits import READERS, assert_within_limits
from tests.pseudo import PSEUDO

WALKS = 30
FACES = {"Rune": "rune", "Hobbit": "hobbit", "Food": "food"}

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def screen_of(moment, reader=ENGLISH):
    public = moment.match.view_for(None, 0, 0)
    return private_table(reader, PrivateView(moment.seen, public, pictures=False))


def check_hobbiton(moment, tip, text, moves):
    """Against the tokens themselves, which the lesson is never shown."""
    state = moment.match.state
    tops = [pile[-1].face if pile else None for pile in state.piles]
    hole = HOLE_INDEX[tip.advises.partition(":")[2]]
    assert tip.advises in moves
    if tip.idea == "remember" or "You have seen one" in text:
        assert tops[hole] == "dwarf"
    elif tip.idea == "too far":
        (far,) = tip.blanks["dwarf"]
        assert tops[HOLE_INDEX[far]] == "dwarf" and not any(far in move for move in moves)
    elif tip.idea in ("pair", "go for a pair"):
        face = FACES[re.search("|".join(FACES), text)[0]]
        assert tops[hole] == face and tops.count(face) > 1
        assert tip.idea != "pair" or tops[state.lifted[0]] == face
    elif tip.idea == "below":
        assert state.piles[hole][-1].colour == "beige"
    elif tip.idea == "move":
        assert state.die != "map"


def check_quest(moment, tip, text, labels):
    view = moment.seen.view
    for button in re.findall(r"\*\*(Attempt|Pass|Reroll|Spend)\*\*", text):
        assert any(label.startswith(button) for label in labels), text
    if tip.idea == "attempt":
        assert not view.pass_moves_smaug and len(view.queue) > 1
    elif tip.idea == "smaug":
        assert view.adventure_card.name == "The Goblin Guard"
    elif tip.idea == "spend":
        assert challenge_of(view, view.seat).payments(view.dice)
    elif tip.idea == "line":
        assert [space.provisions for space in view.coming_spaces] == [-1, 2, 1]
    elif tip.idea == "tracks":
        assert view.coming_spaces[0].cunning
    elif tip.idea == "initiative":
        assert view.coming_spaces[2].initiative


def test_the_advice_meets_every_idea_and_wins(game):
    lesson = lesson_of(game)
    assert teaches_all(game, lesson, random.Random(0), heeds=1)
    assert advice_comes_true(game, lesson)


def test_any_way_of_playing_is_told_the_truth_and_ends_within_15_decisions(game):
    endings = set()
    for number in range(WALKS):
        decisions = 0
        for moment in walk(game, lesson_of(game), random.Random(number), heeds=number % 3 / 3):
            if not moment.match.awaited_people:
                continue
            decisions += bool(moment.match.table.waiting == (0,))
            screen, tip = screen_of(moment), moment.tips[-1]
            text = tip.told(ENGLISH)
            buttons = [it for row in screen.rows for it in row if not it.disabled]
            moves = [it.argument for it in buttons if it.action is Action.MOVE]
            assert moves and text in screen.text
            if game.id == "quest":
                check_quest(moment, tip, text, [it.label for it in buttons])
            else:
                check_hobbiton(moment, tip, text, moves)
        assert decisions <= moment.match.table.decisions <= 15
        assert screen_of(moment).rows[0][0].action is Action.PRACTICE
        endings.add(moment.match.table.result.ending)
        kept = record.record_of(moment.match, moment.match.unsaved)
        verify.check_play(kept, record.edition_of(kept))
    assert endings == ({"played"} if game.id == "quest" else {"played", "taught"})


def test_it_is_ready_for_translation(game):
    readers = cycle(READERS)
    for heeds in (0, 1):
        for moment in walk(game, lesson_of(game), random.Random(0), heeds):
            assert_translated(screen_of(moment, PSEUDO))
            assert_within_limits(screen_of(moment, next(readers)))
