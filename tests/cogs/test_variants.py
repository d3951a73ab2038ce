from types import SimpleNamespace

import pytest

from bot.screens.controls import Control
from bot.screens.hobbiton.shapes import outline, plan
from bot.screens.hobbiton.tokens import BACKS, EMOJI
from bot.screens.reader import ENGLISH
from bot.screens.registry import SCREENS
from bot.screens.screen import Action
from engine.games.game import AI_LEVELS
from engine.games.hobbiton.events import Folded, Lifted
from engine.games.hobbiton.parts import HOLE_INDEX, HOLES
from engine.games.quest.events import PointsScored
from engine.games.registry import GAMES
from engine.storage import matches
from tests.club import components, controls, in_phase, labels, text_of, whispered


def in_words(game):
    """Its variants, each with the name and the explanation that players read."""
    return [
        SimpleNamespace(id=key, name=ENGLISH.text(name), explanation=ENGLISH.text(explanation))
        for key, (name, explanation, _) in SCREENS[game].variants.items()
    ]


VARIANTS = [(game, variant) for game in GAMES for variant in in_words(game)]


def menu(club, setting):
    """The options of one select on the host's settings page."""
    (select,) = (
        c
        for c in components(club.private(club.ann)[-1])
        if Control.parse(c.custom_id).argument == setting and hasattr(c, "options")
    )
    return {option.value: option for option in select.options}


def hole_emoji(club):
    buttons = (c for c in components(club.board()) if c.label[:2] in HOLES)
    return {button.label[:2]: button.emoji.name for button in buttons}


async def set_seat(club, figure, **choices):
    await club.env.advance_time(3)  # or a whole table's settings would count as hammering
    await club.choose(club.ann, "seat", [*menu(club, "seat")][figure])
    for setting, value in choices.items():
        await club.choose(club.ann, setting, value)


async def events_of(club, table_id):
    table = (await club.bot.database.read(matches.load, table_id)).table
    history = await club.bot.database.read(matches.history, table)
    return [event for entry in history for event in entry.events]


@pytest.mark.parametrize(("game", "variant"), VARIANTS, ids=[v.id for _, v in VARIANTS])
async def test_a_variant_is_explained_chosen_and_named_on_the_table(club, game, variant):
    await club.open(game)
    await club.press(club.ann, "Settings")
    option = menu(club, "variants")[variant.id]
    assert (option.label, option.description) == (variant.name, variant.explanation)
    assert not option.default
    assert f"· {variant.name}" not in text_of(club.board())

    await club.choose(club.ann, "variants", [variant.id])
    assert menu(club, "variants")[variant.id].default
    assert f"· {variant.name}" in text_of(club.board())

    await club.press(club.ann, "Start")
    match = await club.match()
    assert match.rules.view(match.state, None).variants == (variant.id,)
    assert variant.name in text_of(club.board())
    assert variant.explanation in whispered(await club.press(club.eve, "More"))


async def test_q21_a_seat_starts_at_its_own_level_or_else_the_tables(club):
    await club.open("quest", people=2, ai=1, level="challenge")
    assert all(option.description for option in menu(club, "level").values())
    assert "Challenge level" in text_of(club.board())
    await club.press_private(club.ann, "Seats")
    await set_seat(club, 1, start="first")
    assert "the starting levels differ" in text_of(club.board())

    await club.press(club.ann, "Start")

    match = await club.match()
    ben = match.seat_of(club.ben.id)
    markers = [dwarf.markers for dwarf in match.state.dwarves]
    # A Gift may come before the first bid, so only the gap is fixed.
    for seat, others in enumerate(markers):
        assert seat == ben or all(mine > at for mine, at in zip(markers[ben], others, strict=True))
    assert match.rules.levels == tuple("first" if s == ben else "challenge" for s in range(3))
    assert "Levelling the field" in text_of(club.board())
    assert "**First game level** for **Ben**:" in whispered(await club.press(club.ann, "More"))


@pytest.mark.parametrize("game", GAMES)
async def test_each_ai_seat_thinks_at_the_level_chosen_for_it(club, game, monkeypatch):
    await club.open(game, people=1, ai=3)
    await club.press(club.ann, "Settings")
    await club.press_private(club.ann, "Seats")
    for figure, level in enumerate(AI_LEVELS, 1):
        await set_seat(club, figure, ai=level)
    assert all(menu(club, "ai")[level].description for level in AI_LEVELS)
    asked, run = set(), club.bot.ai_turns._think

    async def listen(question):
        asked.add((question.view.seat, question.level))
        return await run(question)

    monkeypatch.setattr(club.bot.ai_turns, "_think", listen)

    await club.press(club.ann, "Start")
    match = await club.play(until=lambda match: match.table.moves > 20)

    figures = {seat.figure: number for number, seat in enumerate(match.table.seats)}
    assert asked == {(figures[figure], level) for figure, level in enumerate(AI_LEVELS, 1)}
    board = text_of(club.board()).replace("\u00a0", " ")
    assert all(note in board for note in ("(easy AI)", "(AI)", "(hard AI)"))


async def test_h15_the_tents_shapes_are_shown_before_one_is_chosen(club):
    await club.begin("hobbiton", variants=["tent"])
    await club.skip(in_phase("fold"))
    match, (player,) = await club.match(), await club.awaited()
    others = [shape for n, shape in enumerate(match.edition.shapes) if n != match.state.shape]
    buttons = [f"{shape.name} {outline(shape)}" for shape in others]

    assert labels(club.board())[:3] == buttons
    explanation = whispered(await club.press(player, "Help"))
    assert all(plan(shape) in explanation for shape in others)

    await club.press(player, buttons[-1])
    assert f"{others[-1].name} board" in text_of(club.board())


async def test_assisted_memory_comes_with_the_slow_pace_and_can_be_turned_off(club):
    await club.open("hobbiton", variants=["greed"], pace="slow")
    assert "Dwarven Greed · Assisted memory" in text_of(club.board())
    assert menu(club, "variants")["assisted"].default

    await club.choose(club.ann, "pace", "live")
    assert "Assisted" not in text_of(club.board())
    await club.choose(club.ann, "pace", "slow")
    await club.choose(club.ann, "variants", ["greed"])
    await club.press(club.ann, "Start")

    table = (await club.match()).table
    assert (table.pace, table.options.variants) == ("slow", ("greed",))


@pytest.mark.parametrize("variants", [["assisted"], []])
async def test_tokens_that_everyone_saw_stay_marked_only_when_assisted(club, variants):
    await club.begin("hobbiton", variants=variants)
    match = await club.play(until=lambda m: m.table.moves > 15 and m.state.phase == "move")
    lifts = (e for e in await events_of(club, match.table.id) if isinstance(e, Lifted))
    seen = {
        HOLES[lift.hole]: EMOJI[lift.face]
        for lift in lifts
        if lift.depth == len(match.state.piles[lift.hole]) - 1
    }

    marks = {hole: sign for hole, sign in hole_emoji(club).items() if sign not in BACKS.values()}
    assert len(seen) > 3
    assert marks == (seen if variants else {})


async def test_assisted_memory_never_marks_a_peek(club):
    await club.begin("hobbiton", variants=["assisted"])
    await club.skip(lambda m: m.state.phase == "peek" and m.table.moves < 20)
    (owner,), board = await club.awaited(), club.board()
    hole, back = next(item for item in hole_emoji(club).items() if item[1] == BACKS["green"])

    peek = whispered(await owner.click(board, custom_id=club.custom_id(board, f"peek:{hole}")))

    assert EMOJI[(await club.match()).state.piles[HOLE_INDEX[hole]][-1].face] in peek
    assert hole_emoji(club)[hole] == back


@pytest.mark.parametrize(("game", "sign"), [("hobbiton", Folded), ("quest", PointsScored)])
async def test_a_game_with_everything_on_is_played_to_its_end(club, game, sign):
    variants = GAMES[game].variants
    await club.open(game, people=1, ai=3, pace="slow", variants=[v.id for v in variants])
    await club.press_private(club.ann, "Seats")
    for figure, level in enumerate(AI_LEVELS, 1):
        await set_seat(club, figure, ai=level)
    for figure, level in enumerate(GAMES[game].levels):
        await set_seat(club, figure, start=level)
    await club.press(club.ann, "Start")
    table_id = (await club.match()).table.id
    assert all(variant.name in text_of(club.board()) for variant in in_words(game))

    await club.play()

    (result,) = club.results()
    assert "Ann" in text_of(result)
    assert not any(controls(message, Action.MOVE) for message in club.public())
    assert any(isinstance(event, sign) for event in await events_of(club, table_id))


async def test_another_slow_clock_leaves_the_variants_as_they_are(club):
    await club.open("hobbiton", pace="slow12", variants=["greed"])
    await club.choose(club.ann, "pace", "slow48")
    table = (await club.match()).table
    assert (table.pace, table.options.variants) == ("slow48", ("greed",))
