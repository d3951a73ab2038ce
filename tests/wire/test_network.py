"""429s, 5xx, resets, and replies that are late or never come."""

import pytest

from bot.delivery.updater import RETRY_DELAYS
from bot.screens.reader import ENGLISH
from bot.screens.screen import Action
from bot.throttle import CLICKS, TOO_FAST
from tests.wire.scene import BOARD_ROUTES, Scene, time_for_retries, until
from tests.wire.together import together

each = pytest.mark.parametrize
RESETS = {"reset": {"reset": True}, "reset after applying": {"reset": True, "applied": True}}
MISHAPS = {
    "429": {"status": 429},
    "500": {"status": 500},
    "502 after applying": {"status": 502, "applied": True},
    "503": {"status": 503},
    **RESETS,
}
SILENCES = {"hang": {"hang": True}, "hang after applying": {"hang": True, "applied": True}}
TROUBLES = SILENCES | MISHAPS


@each("route", BOARD_ROUTES)
@each("trouble", TROUBLES)
@together
async def test_the_one_board_catches_up_unprompted(scene, route, trouble):
    await scene.begin()
    before = len(scene.requests(route))
    scene.fail_board(route, **TROUBLES[trouble])
    await scene.move()
    await until(lambda: len(scene.requests(route)) >= before + 2)
    await until(lambda: scene.is_current() and scene.table.held_at is None)
    assert scene.table.moves == 1


@together
async def test_an_hour_long_limit_on_the_channel_does_not_hold_the_board(scene):
    await scene.begin()
    dead = scene.spoil_tokens()
    limit = scene.inject("edit", status=429, retry_after=3600, times=None)
    await scene.move()
    await until(lambda: limit.hits)
    dead.clear()
    scene.press(scene.ann, Action.HELP)
    await until(lambda: scene.is_current() and scene.table.held_at is None)


@each("route", ["edit_token", "edit"])
@each("then_a_503", [False, True])
@together
async def test_an_old_board_that_lands_late_is_overwritten(scene, route, then_a_503):
    await scene.begin()
    late = scene.fail_board(route, hang=True)
    if then_a_503:
        scene.inject(route, status=503)
    await overtake(scene, late, scene.channel.board)


@together
async def test_an_old_dm_that_lands_late_is_overwritten(scene):
    await scene.begin()
    scene.spoil_tokens(scene.ann.dm_channel)
    await overtake(scene, scene.inject("edit", scene.ann.dm_channel, hang=True), scene.ann.dms[0])


async def overtake(scene, late, message):
    """Hold back the edit for one move until just after the edit for the next has landed."""
    texts = []

    def landed(changed):
        if changed is message and late.hits and scene.table.moves == 2:
            texts.append(message.text)
            late.clear()

    scene.discord.on_message.append(landed)
    await scene.move(scene.ann)
    await until(lambda: late.hits)
    await scene.move()
    await until(lambda: len(texts) >= 2)
    await scene.caught_up()


@together
async def test_a_stale_click_mends_a_dm_that_the_bot_took_to_be_current(scene):
    await scene.begin()
    dm = scene.ann.dms[0]
    old = {"content": dm.content, "components": dm.components}
    await scene.move()
    await scene.move()
    await scene.caught_up()
    await time_for_retries()
    scene.discord.edit(dm, old)
    assert "moved on" in await scene.ann.click(dm, dm.labels[1]).answered()
    await scene.caught_up()


@each("route", ["open_dm", "send"])
@each("trouble", MISHAPS)
@together
async def test_a_hand_is_dealt_in_one_dm(scene, route, trouble):
    fault = scene.fail_first_dm(route, **MISHAPS[trouble])
    await scene.begin()
    await time_for_retries()
    assert (fault.hits, len(scene.ann.dms)) == (1, 1)


@each("trouble", MISHAPS)
@together
async def test_a_game_has_one_result(scene, trouble):
    await scene.begin()
    before = len(scene.requests("send"))
    scene.inject("send", **MISHAPS[trouble])
    scene.press(scene.ann, Action.RESIGN)
    await until(lambda: sum(bool(call.status) for call in scene.requests("send")) >= before + 2)
    assert len(scene.channel.results) == 1


@each("trouble", MISHAPS)
@together
async def test_a_click_is_answered_though_its_acknowledgement_fails_once(scene, trouble):
    await scene.begin()
    fault = scene.inject("callback", **MISHAPS[trouble])
    assert (await scene.open_panel(scene.ann)).controls(Action.MOVE)
    assert fault.hits == 1


@together
async def test_a_command_is_not_left_thinking_by_a_reset(scene):
    await scene.begin()
    scene.inject("edit_token", reset=True, when=lambda call: not call.interaction.clicked)
    assert "Press a card" in await scene.ann.command(scene.channel, "hand").answered()


@together
async def test_an_acknowledgement_that_hangs_holds_neither_move_nor_board(scene):
    await scene.begin()
    scene.spoil_tokens()
    scene.inject("callback", hang=True, times=None)
    click = await scene.move(on=scene.channel.board)
    await scene.caught_up()
    assert click.acknowledged_at is None


@each("trouble", [{"status": 503}, {"reset": True}], ids=str)
@together
async def test_retries_end_and_the_next_click_starts_afresh(scene, trouble):
    await scene.begin()
    fault = scene.fail_board("edit", times=None, **trouble)
    await scene.move()
    await until(lambda: fault.hits > len(RETRY_DELAYS))
    await time_for_retries()
    assert fault.hits <= len(RETRY_DELAYS) + 3
    assert scene.table.held_at
    fault.clear()
    scene.press(scene.ann, Action.HELP)
    await until(lambda: scene.is_current() and scene.table.held_at is None)


@together
async def test_a_table_whose_every_request_hangs_holds_up_no_other(scene):
    other = Scene(scene.bot)
    await scene.begin()
    fault = scene.inject("*", hang=True, times=None)
    await scene.move()
    await until(lambda: fault.hits)
    await other.begin()
    for _ in range(4):
        await other.move()
        await other.caught_up()
    assert not scene.is_current()


@together
async def test_someone_who_hammers_is_refused_and_nobody_else_is(scene):
    await scene.begin()
    ben, board = scene.people[1], scene.channel.board
    clicks = [ben.click(board, "Help") for _ in range(3 * CLICKS)]
    await until(lambda: all(click.said for click in clicks))
    refused = [click for click in clicks if click.said == ENGLISH.text(TOO_FAST)]
    # His Join may count as one.
    assert len(clicks) - len(refused) in (CLICKS - 1, CLICKS)
    assert all(click.replies[0].is_ephemeral for click in refused)
    assert {c.kind for c in scene.discord.requests if c.interaction in refused} == {"callback"}
    await scene.move(scene.ann)


@together
async def test_a_dm_that_is_clicked_before_the_bot_knows_its_id_has_one_editor(scene):
    slow_reply = scene.fail_first_dm("send", applied=True, hang=True)
    await scene.begin()
    (dm,) = scene.ann.dms
    await scene.move(scene.ann)
    await scene.caught_up()
    slow_reply.clear()
    await until(lambda: scene.bot.sql("SELECT 1 FROM messages WHERE message = ?", dm.id))
    await time_for_retries()
    before = dm.version

    await scene.move()
    await scene.caught_up()
    await time_for_retries()

    assert (scene.ann.dms, dm.version) == ([dm], before + 1)
