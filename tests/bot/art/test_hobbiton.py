import pickle
import random
import subprocess
import sys
from functools import cache
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from bot.art.hobbiton.draw import draw
from bot.art.hobbiton.land import plots
from bot.art.paint import paint
from bot.screens.hobbiton.picture import picture
from bot.screens.reader import ENGLISH
from engine.games.game import Setup, put
from engine.games.hobbiton import events as ev
from engine.games.hobbiton.game import HOBBITON
from engine.games.hobbiton.parts import HOLES, KIND, Edition, Shape
from engine.games.hobbiton.view import Peek, Phase, Pile

EDITION = msgspec.toml.decode(HOBBITON.edition_file.read_bytes(), type=Edition)
EVERY_VARIANT = tuple(variant.id for variant in HOBBITON.variants)
MOST_BYTES = 150_000
B2 = HOLES.index("B2")
RUNE_AT_B2 = ev.Lifted(0, B2, 1, "rune", "green", "search")


@cache
def played(seed, variants):
    """The public view after each move of a random game, with the last few events."""
    rules = HOBBITON.rules(EDITION, Setup(4, f"{seed:064x}", variants))
    chooser = random.Random(seed)
    state, events = rules.start()
    steps = [(rules.view(state, None), events, state)]
    while not rules.outcome(state):
        (seat,) = rules.waiting(state)
        state, more = rules.apply(state, seat, chooser.choice(rules.moves(state, seat)))
        events = (*events, *more)[-12:]
        steps.append((rules.view(state, None), events, state))
    return steps


def shown(view, *events):
    return picture(ENGLISH, view, events, HOBBITON.figures, HOBBITON.figures)


def with_b2(view, pile):
    return replace(view, piles=put(view.piles, B2, pile))


@pytest.fixture
def start():
    return played(0, ())[0][0]


def test_every_phase_and_shape_draws_within_the_size_limit():
    samples = {}
    for seed in range(12):
        for view, events, _ in played(seed, EVERY_VARIANT):
            samples.setdefault((view.phase, view.shape), shown(view, *events))
    assert {phase for phase, _ in samples} == set(Phase)
    assert {shape for _, shape in samples} == set(range(len(EDITION.shapes)))
    for sample in samples.values():
        assert len(paint(sample.scene)) < MOST_BYTES


@pytest.mark.parametrize("shape", range(len(EDITION.shapes)))
def test_the_busiest_board_keeps_to_the_limits(shape):
    view = played(0, EVERY_VARIANT)[0][0]
    faces = list(KIND)
    piles = tuple(Pile(1 + n, ("green", "beige")[n % 2], faces[n % 6]) for n in range(16))
    offer = tuple(f"lift:{name}" for name in HOLES)
    view = replace(view, shape=shape, piles=piles, phase=Phase.GREED, offer=offer, lifted=(0, 5, 9))
    busy = shown(view)
    assert len(paint(busy.scene)) < MOST_BYTES
    assert len(busy.alt) < 1000


def test_a_house_editions_widest_shape_longest_name_and_every_die_face_draw(start):
    rows = ("A1 A2 A3 A4 B1 B2 B3 B4", "C1", "C2", "C3 C4 D1 D2 D3 D4")
    shape = Shape("W\n" * 16, rows, ())
    view = replace(
        start,
        edition=replace(EDITION, shapes=(shape, shape)),
        phase=Phase.FOLD,
        offer=("fold:1",),
        figures=(0, 0, 0, 0),
    )
    images = [draw(shown(replace(view, die=die)).scene).image for die in (*range(1, 7), "map")]
    assert {image.size for image in images} == {(800, 720)}
    assert len({image.tobytes() for image in images}) == 7


def test_each_kind_of_token_has_its_own_art(start):
    faces = (*get_args(ev.Kind), "thorin", "bilbo")
    scenes = [shown(with_b2(start, Pile(2, "green", face))).scene for face in faces]
    assert len(set(map(paint, scenes))) == len(faces)


def test_a_scene_survives_pickling(start):
    scene = shown(start, RUNE_AT_B2).scene
    assert {pickle.loads(pickle.dumps(scene))} == {scene}


def test_making_scenes_does_not_load_pillow():
    code = "import sys, bot.art.paint, bot.screens.table.board; print('PIL' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_scenes_are_equal_when_nothing_visible_changed(start):
    later = replace(start, decision=9, held=put(start.held, 0, (("food", "green"),) * 2))
    start = replace(start, held=put(start.held, 0, (("rune", "beige"),) * 2))
    assert shown(later, ev.Rolled(0, start.die)) == shown(start)
    assert shown(replace(start, figures=put(start.figures, 0, B2))).scene != shown(start).scene


def test_a_lifted_token_shows_only_while_it_is_told(start):
    told = shown(start, RUNE_AT_B2)
    assert told.scene.holes[B2].lifted == "rune"
    assert "Lifted: Rune at B2." in told.alt
    assert "rune" not in repr(shown(start)).lower()


def test_a_kept_token_is_not_taken_for_the_one_beneath(start):
    view = with_b2(start, Pile(1, "beige", None))
    hole = shown(view, RUNE_AT_B2, ev.Kept(0, "rune", (B2, 0))).scene.holes[B2]
    assert (hole.lifted, hole.kept) == (None, "rune")


def test_a_covered_token_is_not_shown(start):
    view = with_b2(start, Pile(3, "green", None))
    hid = ev.Hid(1, B2, 2, "green")
    assert shown(view, RUNE_AT_B2, hid) == shown(view, hid)


def test_a_dwarf_hidden_after_food_is_drawn_only_while_it_is_told(start):
    view = with_b2(start, Pile(3, "green", None))
    told = shown(view, ev.Hid(1, B2, 2, "green"))
    assert "Hidden: Dwarf at B2." in told.alt
    lifted = shown(view, ev.Lifted(0, B2, 2, "dwarf", "green", "search"))
    assert len({paint(each.scene) for each in (told, lifted, shown(view))}) == 3
    assert shown(view).scene.holes[B2].lifted is None


def test_the_cards_show_pairs_and_the_lead_that_they_decide(start):
    dwarf, pair = (("dwarf", "green"),), (("food", "green"),) * 2
    scene = shown(replace(start, held=(dwarf, dwarf + pair, pair * 2, ()))).scene
    cards = [(player.dwarves, player.pairs, player.lead) for player in scene.players]
    assert cards == [(1, 0, ""), (1, 1, "leads"), (0, 2, ""), (0, 0, "")]
    assert scene.missing == 8
    for change in ({"pairs": 3}, {"lead": "leads"}, {"name": "Ann"}):
        players = put(scene.players, 0, replace(scene.players[0], **change))
        assert paint(replace(scene, players=players)) != paint(scene)


@pytest.mark.parametrize("shape", range(len(EDITION.shapes)))
def test_a_path_between_two_rows_is_long_enough_to_see(shape):
    view = played(0, EVERY_VARIANT)[0][0]
    scene = shown(replace(view, shape=shape, phase=Phase.MOVE, offer=(), figures=(2,) * 4)).scene
    image, grid = draw(scene).image, plots(scene.land)
    (x, top), (_, bottom) = (grid.door(*scene.land.places[HOLES.index(n)]) for n in ("A1", "B1"))
    column = [image.getpixel((int(x) + 6, y)) for y in range(int(top), int(bottom))]
    assert column.count((0xF8, 0xE6, 0xB4)) >= 60  # 30 px on a phone


def test_a_peek_never_shows(start):
    peeker = replace(start, seat=0, peek=Peek(B2, "rune"))
    assert shown(peeker, ev.Looked(0, B2), ev.Peeked(0, B2, 1, "rune", "green")) == shown(start)


@pytest.mark.parametrize("seed", range(3))
def test_what_random_games_show_is_true_and_recent(seed):
    for view, events, state in played(seed, ("greed", "thorin", "bilbo")):
        told = {event.hole for event in events if isinstance(event, ev.Lifted | ev.Hid)}
        for number, hole in enumerate(shown(view, *events).scene.holes):
            assert hole.mark is None
            if hole.lifted:
                assert hole.lifted == state.piles[number][-1].face
            if hole.lifted or hole.kept:
                assert number in told or number in view.lifted
