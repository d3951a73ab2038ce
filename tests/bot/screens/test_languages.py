"""Whole games in a made-up language, in which no English may show."""

import random

import pytest
from PIL import ImageDraw

from bot.art import canvas
from bot.art.paint import paint
from bot.screens.languages import LANGUAGES
from bot.screens.reader import ENGLISH
from bot.screens.results.review import review_page
from bot.screens.rules import rules_page, topics
from bot.screens.screen import Select
from bot.screens.table import more
from bot.screens.table.board import board
from bot.screens.table.log import events_of, pages
from bot.screens.table.panel import panel
from bot.screens.table.result import result
from engine.games.game import visible
from engine.games.registry import GAMES
from engine.records.replay import with_glimpses
from tests.bot.screens import NAMES
from tests.bot.screens.tables import URL, at_random, begin, lobby_of, review_of, sight_of
from tests.bot.screens.test_limits import assert_within_limits, in_uproar, screens_in_play
from tests.pseudo import PSEUDO, english_in


def words_of(screen):
    yield screen.text
    yield screen.unpictured
    for row in screen.rows:
        if isinstance(row, Select):
            yield row.placeholder
            yield from (f"{item.label} {item.description or ''}" for item in row.items)
        else:
            yield from (button.label for button in row)
    if screen.picture:
        yield screen.picture.alt


def assert_translated(*screens):
    for screen in screens:
        assert_within_limits(screen)
        for text in words_of(screen):
            assert not english_in(text, NAMES), text


@pytest.fixture
def lettered(monkeypatch):
    """All text that is drawn."""
    texts, draw = set(), ImageDraw.ImageDraw.text

    def noted(self, place, text, *arguments, **options):
        texts.add(text)
        draw(self, place, text, *arguments, **options)

    canvas.lettering.cache_clear()
    canvas.name_lettering.cache_clear()
    monkeypatch.setattr(ImageDraw.ImageDraw, "text", noted)
    return texts


def test_the_check_sees_english_but_not_names():
    lobby = board(ENGLISH, sight_of(lobby_of(GAMES["quest"], NAMES[:2])))
    assert {"Quest", "Balin", "seats"} <= set(english_in(lobby.text, NAMES))
    assert english_in("Ann and Bob: B2, `/hobbit end`", NAMES) == ["and"]


@pytest.mark.parametrize("has_variants", [False, True], ids=["plain", "variants"])
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_english_shows_in_a_whole_game(game, has_variants, lettered, monkeypatch):
    monkeypatch.setitem(LANGUAGES.readers, "en", PSEUDO)  # the table's, whose labels Help gives
    seats = game.seats[-1] if has_variants else game.seats[0]
    match = lobby_of(game, NAMES[:seats], tuple(v.id for v in game.variants if has_variants))
    lobby = board(PSEUDO, sight_of(match))
    assert_translated(lobby, *(rules_page(PSEUDO, game, topic, 1) for topic in topics(game)))

    chance, scenes, ai = random.Random(seats), {}, game.player("normal", "5eed" * 8)
    for _ in at_random(begin(match)):
        ai.observe(visible(match.unsaved[-1].events, None))
        table = board(PSEUDO, sight_of(match))
        scenes[sight_of(match).view.phase] = table.picture.scene
        assert_translated(table, panel(PSEUDO, sight_of(match, 0), URL))
        if match.table.waiting and chance.random() < 0.25:
            own = sight_of(match, seat := match.table.waiting[0])
            choice = ai.choose(own.view, match.rules.moves(match.state, seat))
            assert_translated(more.hint(PSEUDO, own, choice))
            assert_translated(*screens_in_play(in_uproar(match, seat), seat, PSEUDO))

    events = events_of(with_glimpses(match, match.unsaved), match.table)
    podium = result(PSEUDO, sight_of(match), events_of(match.unsaved, match.table))
    reviews = [review_page(PSEUDO, review_of(match, seat)) for seat in (None, *range(seats))]
    assert_translated(podium, *reviews)
    for secrets_open in (False, True):
        for page in pages(PSEUDO, events, sight_of(match, 0), secrets_open=secrets_open):
            assert not english_in(page, NAMES), page

    for scene in (lobby.picture.scene, *scenes.values(), podium.picture.scene):
        paint(scene)
    assert len(lettered) > 20
    assert not [text for text in lettered if english_in(text, NAMES)]
