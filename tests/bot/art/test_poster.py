import pickle

import pytest

from bot.art.paint import paint
from bot.screens.poster import poster
from bot.screens.reader import ENGLISH
from engine.games.hobbiton.game import HOBBITON
from engine.games.quest.game import QUEST

THREE = HOBBITON.figures[:3]


@pytest.mark.parametrize("game", [HOBBITON, QUEST], ids=lambda game: game.id)
def test_each_kind_of_poster_looks_different_and_keeps_to_the_size_limit(game):
    seats = len(game.figures)
    scores = ["7 Dwarves"] * seats
    kinds = [
        (),
        ([None] * seats,),
        (range(1, seats + 1), scores, [0]),
        ([1] * seats, scores, range(seats)),
        ([1] * seats, scores),
        ([None, *range(1, seats)], scores, [1]),
    ]
    jpegs = {paint(poster(ENGLISH, game, game.figures, *kind).scene) for kind in kinds}
    assert len(jpegs) == len(kinds)
    assert max(map(len, jpegs)) < 150_000


def test_equal_results_are_one_scene_even_after_pickling():
    scene = poster(ENGLISH, HOBBITON, THREE, (1, 2, 3), winners=(0,)).scene
    again = poster(ENGLISH, HOBBITON, list(THREE), [1, 2, 3], winners=[0]).scene
    assert {pickle.loads(pickle.dumps(scene))} == {again}


def test_the_alt_text_ranks_the_figures():
    scores = ["3 Dwarves", "", "7 Dwarves"]
    assert poster(ENGLISH, HOBBITON, THREE, [2, None, 1], scores, [2]).alt == (
        "The podium of Hobbiton. Kili: place 1, 7 Dwarves, crowned. "
        "Gandalf: place 2, 3 Dwarves. Dwalin: no place."
    )


def test_the_alt_text_tells_a_lobby_from_a_void_game():
    assert poster(ENGLISH, HOBBITON, THREE[:1]).alt == "Hobbiton. Seated: Gandalf."
    assert "no result" in poster(ENGLISH, HOBBITON, THREE, [None] * 3).alt
