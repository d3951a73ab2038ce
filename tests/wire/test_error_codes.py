"""The error table in docs/discord.md. Refused uploads are in tests/bot/discord_api."""

import pytest

from bot.screens.screen import Action
from tests.wire.house import open_house
from tests.wire.scene import BOARD_ROUTES, Scene, time_for_retries, until
from tests.wire.together import together

each = pytest.mark.parametrize
DEAD_TOKENS = [(404, 10015), (401, 50027)]
TOO_FAST = [(400, 40003), (429, 20028), (400, 20029)]
REJECTIONS = [200000, 240000, 50035]


@together
async def test_an_expired_click_loses_its_reply_but_not_its_move(scene):
    await scene.begin()
    fault = scene.inject("callback", status=404, code=10062)
    click = await scene.move(on=scene.channel.board)
    await until(lambda: fault.hits)
    await scene.caught_up()
    calls = [call for call in scene.discord.requests if call.interaction is click]
    assert [call.code for call in calls] == [10062]


@together
async def test_a_click_that_another_process_acknowledged_first_is_left_alone(folder):
    # On a busy machine, a slow refusal would pass for the echo of the bot's own request.
    async with open_house(folder, {"bot.discord_api.replies.CLAIM_PATIENCE": 60}) as bot:
        scene = Scene(bot)
        await scene.begin()
        before = scene.table.revision
        scene.inject("callback", status=400, code=40060, applied=True, times=2)
        clicks = [scene.press(scene.ann, Action.RESIGN)]
        await until(lambda: "DISCORD_TOKEN is in use in two places" in bot.log)
        clicks.append(scene.click_a_move(on=scene.channel.board))
        await until(lambda: bot.log.count("DISCORD_TOKEN is in use in two places") == 2)
        await time_for_retries()
        assert scene.table.revision == before
        calls = [call for call in scene.discord.requests if call.interaction in clicks]
        assert [call.code for call in calls] == [40060, 40060]
        await scene.move()


@together
async def test_a_click_whose_own_repeated_acknowledgement_is_refused_is_still_answered(scene):
    await scene.begin()
    scene.inject("callback", status=502, applied=True)
    panel = await scene.open_panel(scene.ann)
    assert scene.requests("callback")[-1].code == 40060
    assert panel.is_ephemeral
    assert panel.controls(Action.MOVE)


@each(("status", "code"), DEAD_TOKENS)
@together
async def test_with_dead_tokens_boards_and_dms_take_the_channel_route(scene, status, code):
    await scene.begin()
    panel = await scene.open_panel(scene.ann)
    for channel in (scene.channel, scene.ann.dm_channel):
        scene.inject("edit_token", channel, status=status, code=code, times=None)
    await scene.move(scene.ann)
    await scene.caught_up()
    assert scene.requests("edit", channel=scene.ann.dm_channel)
    assert str(panel.id) not in [call.path["message_id"] for call in scene.requests("edit")]


@each(("status", "code"), DEAD_TOKENS)
@together
async def test_a_hand_whose_token_is_dead_is_not_sent_another_way(scene, status, code):
    await scene.begin()
    fault = scene.inject("follow_up", status=status, code=code)
    click = scene.press(scene.ann, Action.HAND)
    await until(lambda: fault.hits)
    await time_for_retries()
    assert not click.replies
    assert scene.channel.public == [scene.channel.board]
    assert (await scene.open_panel(scene.ann)).controls(Action.MOVE)


@each("has_tokens", [True, False])
@together
async def test_a_board_and_a_dm_that_are_gone_are_posted_again(scene, has_tokens):
    await scene.begin()
    board, dm = scene.channel.board, scene.ann.dms[0]
    for message in (board, dm):
        del message.channel.messages[message.id]
        if not has_tokens:
            scene.spoil_tokens(message.channel)
    await scene.move(scene.ann, on=dm)
    await scene.caught_up()
    for channel in (scene.channel, scene.ann.dm_channel):
        assert len({call.body["nonce"] for call in scene.requests("send", channel=channel)}) == 2


@each("route", BOARD_ROUTES)
@together
async def test_a_table_whose_channel_is_gone_is_void(scene, route):
    await scene.begin()
    fault = scene.fail_board(route, status=404, code=10003, times=None)
    await scene.move()
    result = await until(lambda: scene.table.result)
    await time_for_retries()
    assert (result.ending, result.is_void) == ("channel_gone", True)
    assert fault.hits <= 3


@each("route", BOARD_ROUTES)
@each(("status", "code"), [(403, 50001), (403, 50013), (403, 160005), (404, 10004)])
@together
async def test_without_access_the_clock_stops_until_a_click_is_shown(scene, route, status, code):
    await scene.begin()
    fault = scene.fail_board(route, status=status, code=code, times=None)
    await scene.move()
    await until(lambda: fault.hits and scene.table.held_at)
    await time_for_retries()
    assert fault.hits <= 2
    fault.clear()
    await scene.move()
    await until(lambda: scene.table.held_at is None)
    await scene.caught_up()


@each("route", ["edit_token", "edit"])
@each(("status", "code"), [(400, 50083), (429, 30046)])
@together
async def test_a_board_that_cannot_be_edited_is_replaced(scene, route, status, code):
    await scene.begin()
    old = scene.channel.board
    scene.fail_board(route, status=status, code=code)
    await scene.move()
    await scene.caught_up()
    assert old not in scene.channel.public


@together
async def test_a_dm_with_too_many_edits_is_posted_anew(scene):
    await scene.begin()
    scene.inject("edit*", scene.ann.dm_channel, status=429, code=30046)
    await scene.move(scene.ann)
    await scene.caught_up()
    assert len(scene.ann.dms) == 2


@each("route", ["open_dm", "send"])
@each(("status", "code"), [(403, 50007), (403, 50278), (403, 50001), (404, 10003)])
@together
async def test_closed_dms_get_one_hint_and_are_not_tried_again(scene, route, status, code):
    ann = scene.ann
    ann.dms_open = False
    fault = scene.fail_first_dm(route, status=status, code=code, times=None)
    await scene.begin()
    await until(lambda: any("cannot DM you" in m.text for m in ann.private(scene.channel)))
    panel = await scene.open_panel(ann)
    await scene.move(ann, on=panel)
    await until(lambda: "You bid" in panel.text)
    await scene.move()
    await scene.caught_up()
    assert fault.hits == 1
    assert sum("cannot DM you" in message.text for message in ann.private(scene.channel)) == 1


@each("route", BOARD_ROUTES)
@each(("status", "code"), TOO_FAST[1:])
@together
async def test_a_board_that_meets_a_write_limit_is_tried_again(scene, route, status, code):
    await scene.begin()
    fault = scene.fail_board(route, status=status, code=code, times=2)
    await scene.move()
    await scene.caught_up()
    assert fault.hits == 2


@each("route", ["open_dm", "send"])
@each(("status", "code"), TOO_FAST)
@together
async def test_a_dm_that_came_too_fast_is_tried_again(scene, route, status, code):
    fault = scene.fail_first_dm(route, status=status, code=code, times=2)
    await scene.begin()
    assert (fault.hits, len(scene.ann.dms)) == (2, 1)


@each("route", BOARD_ROUTES)
@each("code", REJECTIONS)
@together
async def test_a_rejected_board_is_never_sent_again_unchanged(scene, route, code):
    await scene.begin()
    fault = scene.fail_board(route, status=400, code=code, times=None)
    await scene.move()
    await until(lambda: fault.hits and scene.table.held_at)
    await scene.press(scene.ann, Action.HELP, on=scene.ann.dms[0]).answered()
    await time_for_retries()
    bodies = [repr(call.body) for call in scene.requests(route) if call.code == code]
    assert len(set(bodies)) == len(bodies) <= 4
    assert f"{scene.table.id}: board: rejected (HTTP 400, code {code})" in scene.bot.log
    fault.clear()
    await scene.move()
    await until(lambda: scene.channel.board and scene.table.held_at is None)


@together
async def test_a_name_that_automod_blocks_is_left_off_the_board(scene):
    await scene.begin()
    board, version = scene.channel.board, scene.channel.board.version
    assert "Ben" in board.text
    scene.inject("edit*", status=400, code=200000, times=None, when=lambda c: "Ben" in str(c.body))
    await scene.move()
    await until(lambda: board.version > version and "has bid" in board.text)
    assert "Ben" not in board.text


@each("code", REJECTIONS)
@together
async def test_a_rejected_dm_waits_for_its_next_change(scene, code):
    await scene.begin()
    dms = scene.ann.dm_channel
    fault = scene.inject("edit*", dms, status=400, code=code, times=None)
    await scene.move(scene.ann)
    await until(lambda: fault.hits)
    await scene.press(scene.ann, Action.MOVE, "stale", "bid:0").answered()
    await time_for_retries()
    bodies = [repr(call.body) for call in scene.requests("edit_token", "edit", channel=dms)]
    assert len(set(bodies)) == len(bodies)
    fault.clear()
    await scene.move()
    await scene.caught_up()


@each(("status", "code"), [(403, 50013), (400, 200000)])
@together
async def test_a_lobby_that_cannot_be_posted_is_closed_and_its_host_told(scene, status, code):
    scene.inject("send", status=status, code=code, times=None)
    said = await scene.ann.command(scene.channel, "start").answered()
    assert "will not let me post here" in said
    assert scene.table.status == "over"


@each(("status", "code"), [(403, 50013), (400, 200000)])
@together
async def test_a_refused_result_is_left_to_the_board(scene, status, code):
    await scene.begin()
    fault = scene.inject("send", status=status, code=code, times=None)
    scene.press(scene.ann, Action.RESIGN)
    await until(lambda: fault.hits)
    await time_for_retries()
    assert fault.hits == 1
    assert "Game over" in scene.channel.public[0].text


@together
async def test_a_board_whose_reply_was_lost_and_which_was_then_deleted_comes_back(scene):
    await scene.begin()
    old = scene.channel.board
    lost = scene.inject("send", applied=True, hang=True, reset=True)
    scene.ann.command(scene.channel, "table")
    await until(lambda: lost.hits)
    scene.discord.delete(scene.channel.board)
    lost.clear()
    await until(lambda: old not in scene.channel.public)
    await scene.caught_up()


@pytest.mark.parametrize("restart", [False, True])
@together
async def test_a_game_that_ends_unseen_is_shown_once_the_channel_is_open_again(folder, restart):
    async with open_house(folder) as bot:
        scene = Scene(bot)
        await scene.begin()
        shut = [scene.inject(it, status=403, code=50001, times=None) for it in BOARD_ROUTES]
        scene.press(scene.ann, Action.RESIGN, on=scene.ann.dms[0])
        await until(lambda: scene.table.result and any(fault.hits for fault in shut))
        await time_for_retries()
        if restart:
            await bot.terminate()
        for fault in shut:
            fault.clear()
        if restart:
            await bot.start()
        else:
            bot.discord.gateway.dispatch("CHANNEL_UPDATE", scene.channel.json())
        await until(lambda: scene.channel.results and not scene.channel.boards)


@together
async def test_a_passing_fault_and_then_a_lasting_one_leave_nothing_unpublished(folder):
    async with open_house(folder) as bot:
        scene = Scene(bot)
        await scene.begin()
        scene.spoil_tokens()
        scene.inject("edit", status=503)
        gone = scene.inject("edit", status=404, code=10003, times=None)
        await scene.move()
        await until(lambda: scene.table.result and gone.hits)
        await time_for_retries()
        await bot.terminate()
        assert bot.sql("SELECT * FROM unpublished") == []


@together
async def test_a_second_tap_while_the_edit_is_on_its_way_is_not_answered(scene):
    await scene.begin()
    dm = scene.ann.dms[0]
    slow = scene.inject("edit*", scene.ann.dm_channel, hang=True, times=None)
    taps = [scene.ann.click(dm, dm.labels[0]) for _ in range(2)]
    await until(lambda: all(tap.acknowledged_at for tap in taps) and slow.hits)
    await time_for_retries()
    slow.clear()
    await scene.caught_up()
    assert scene.table.moves == 1
    assert [tap.said for tap in taps] == ["", ""]
