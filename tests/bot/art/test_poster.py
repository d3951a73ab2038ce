import pickle

import pytest
from PIL import ImageStat

from bot.art.paint import paint
from bot.art.poster import draw
from bot.scenes.poster import Portrait
from bot.screens.poster import lobby_poster, result_poster
from bot.screens.reader import ENGLISH
from engine.games.hobbiton.game import HOBBITON
from engine.games.quest.game import QUEST
from tests.bot.screens import LONG_NAMES, NAMES

THREE = HOBBITON.figures[:3]


def seated(game, *facts):
    """Each seat's place, score, crown and forfeit."""
    seats = zip(game.figures, LONG_NAMES, facts, strict=False)
    return [Portrait(figure, name, *rest) for figure, name, rest in seats]


@pytest.mark.parametrize("game", [HOBBITON, QUEST], ids=lambda game: game.id)
def test_each_kind_of_poster_looks_different_and_keeps_to_the_size_limit(game):
    seats, score = len(game.figures), "7 Dwarves"
    ranked = [(place, score, place == 1) for place in range(1, seats + 1)]
    results = [
        [()] * seats,
        ranked,
        [(1, score, True)] * seats,
        [*ranked[:-1], (seats, score, False, "resigned")],
        [*ranked[:-1], (seats, score, False, "absent")],
    ]
    pictures = [
        lobby_poster(ENGLISH, game, game.figures, NAMES),
        lobby_poster(ENGLISH, game, game.figures, LONG_NAMES),
        *(result_poster(ENGLISH, game, seated(game, *facts)) for facts in results),
    ]
    jpegs = {paint(picture.scene) for picture in pictures}
    assert len(jpegs) == len(pictures)
    assert max(map(len, jpegs)) < 150_000


def test_a_game_that_everybody_loses_is_drawn_dark():
    def brightness(is_lost):
        scene = result_poster(ENGLISH, QUEST, seated(QUEST, (), ()), is_lost=is_lost).scene
        return ImageStat.Stat(draw(scene).image.convert("L")).mean[0]

    assert brightness(is_lost=True) < 0.7 * brightness(is_lost=False)


def test_equal_results_are_one_scene_even_after_pickling():
    portraits = seated(HOBBITON, (1,), (2,))
    scene = result_poster(ENGLISH, HOBBITON, portraits).scene
    again = result_poster(ENGLISH, HOBBITON, tuple(portraits)).scene
    assert {pickle.loads(pickle.dumps(scene))} == {again}


def test_the_alt_text_ranks_the_players():
    portraits = [
        Portrait("Gandalf", "Ann", 2, "3 Dwarves"),
        Portrait("Dwalin", "Bob", 3, "9 Dwarves", forfeit="resigned"),
        Portrait("Kili", "Cat", 1, "7 Dwarves", crowned=True),
    ]
    assert result_poster(ENGLISH, HOBBITON, portraits).alt == (
        "The podium of Hobbiton. Cat: place 1, 7 Dwarves, crowned. "
        "Ann: place 2, 3 Dwarves. Bob: place 3, 9 Dwarves, resigned."
    )


def test_the_alt_text_tells_a_lobby_from_a_void_game():
    assert lobby_poster(ENGLISH, HOBBITON, THREE[:1], ["Ann"]).alt == "Hobbiton. Seated: Ann."
    assert "no result" in result_poster(ENGLISH, HOBBITON, seated(HOBBITON, (), ())).alt
