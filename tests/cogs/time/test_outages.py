"""Time in which nobody could play is charged to nobody."""

import pytest

from tests.cogs.time.watch import (
    DAY,
    EARLY,
    HOUR,
    finish_turn,
    makers,
    notices,
    pinged,
    seconds_left,
)

pytestmark = pytest.mark.unhurried


async def has_left(club, seconds):
    """The table says so, and the AI waits for just that long."""
    assert seconds_left(club) == seconds
    await club.env.advance_time(seconds - EARLY)
    assert "timeout" not in makers(club)
    await club.env.advance_time(EARLY)
    assert "timeout" in makers(club)


async def gateway(club, event):
    with club.env._bot_scope():  # SimCord has no socket to drop
        club.bot.dispatch(event, 0)
    await club.env.settle()


async def test_downtime_is_given_back(club, game):
    await club.begin(game)
    await club.env.advance_time(30)
    await club.restart(downtime=HOUR)
    await has_left(club, 90)


async def test_a_lobby_does_not_expire_while_the_bot_is_down(club, game):
    await club.open(game)
    await club.restart(downtime=DAY)
    await club.env.advance_time(60)
    assert club.boards() and not notices(club)


@pytest.mark.parametrize("notice", ["lobby closes", "Last call"])
async def test_a_notices_timestamp_is_corrected_after_downtime_with_no_new_ping(club, notice):
    await (club.begin if notice == "Last call" else club.open)("quest", pace="slow")
    await club.env.advance_time((94 if notice == "Last call" else 22) * HOUR)
    before = pinged(club)
    await club.restart(downtime=5 * HOUR)
    (message,) = notices(club)
    assert notice in message.content
    assert seconds_left(club, message) == 2 * HOUR
    assert pinged(club) == before


@pytest.mark.parametrize("outage", [80, HOUR])
async def test_a_gateway_outage_is_given_back(club, game, outage):
    await club.begin(game)
    await club.env.advance_time(30)
    await gateway(club, "shard_disconnect")
    await club.env.advance_time(outage)
    await gateway(club, "shard_resumed")
    await has_left(club, 90)


async def test_the_clock_waits_while_the_table_cannot_be_shown(club, game):
    await club.begin(game)
    (last, *others) = await club.awaited()
    for member in others:
        await club.move(member)
    for path in ("/webhooks/*", f"/channels/{club.channel.id}/*"):
        club.env.inject_error("PATCH", path, status=403, code=50001, times=None)
    await club.move(last)
    assert (await club.match()).table.held_at is not None

    await club.env.advance_time(HOUR)
    assert not notices(club)
    club.env.backend.faults.clear()
    await club.press(last, "Help")

    await has_left(club, 120)


async def test_a_table_that_discord_failed_to_show_catches_up_unprompted(club, game):
    await club.begin(game)
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=503, times=None)
    await finish_turn(club)
    await club.env.advance_time(10)
    await club.moderator().delete(club.board())
    await club.env.advance_time(400)
    assert club.boards() == []
    club.env.backend.faults.clear()

    await club.env.advance_time(150)

    assert "timeout" not in makers(club)
    assert 0 < seconds_left(club) <= 110


@pytest.mark.parametrize("step", ["POST", "DELETE"])
async def test_a_restart_finishes_moving_a_board_whose_revision_was_published(club, step):
    await club.begin("hobbiton")
    old = club.board()
    club.env.inject_error(step, f"/channels/{club.channel.id}/messages*", status=503, times=None)
    await club.command(club.ann, "table")
    await club.stop_bot()
    assert old in club.boards()
    club.env.backend.faults.clear()

    await club.restart()

    assert club.board().id != old.id


def set_wall_clock(club, by):
    clock, wall = club.bot.tables.clock, club.bot.tables.clock.wall
    clock.wall = lambda: wall() + by


async def test_deadlines_still_fall_due_after_the_wall_clock_is_set_forward(club, game):
    await club.open(game, channel=club.thread())
    set_wall_clock(club, HOUR)
    await club.begin(game)
    await club.env.advance_time(127)
    assert "timeout" in makers(club)


@pytest.mark.parametrize("step", [HOUR, -DAY])
async def test_setting_the_wall_clock_moves_no_deadline(club, step):
    await club.begin("hobbiton")
    set_wall_clock(club, step)
    await club.command(club.cat, "start", club.thread())

    await club.env.advance_time(120 - EARLY)
    assert makers(club) == []
    await club.env.advance_time(EARLY)
    assert "timeout" in makers(club)


@pytest.mark.parametrize("days", [6.5, 8])
async def test_a_host_that_slept_for_days_expires_nothing_and_does_not_spin(club, days):
    await club.begin("hobbiton", pace="relaxed")
    ((before,),) = club.sql("SELECT revision FROM tables")
    set_wall_clock(club, days * DAY)

    await club.env.advance_time(30)

    # The one change is the turn's ping.
    assert club.sql("SELECT revision, ending FROM tables") == [(before + 1, None)]


async def test_a_crash_gives_back_at_most_an_hour_of_a_quiet_turn(club):
    def stored_time():
        ((stamp,),) = club.sql("SELECT json_extract(value, '$[0]') FROM meta WHERE key = 'clock'")
        return stamp

    await club.begin("hobbiton", pace="slow")
    began = stored_time()

    await club.env.advance_time(5.5 * HOUR)

    assert stored_time() - began >= 4.5 * HOUR
