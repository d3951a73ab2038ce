"""People who cannot reach their table, through no fault of their own."""

from datetime import timedelta

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.club import said, text_of
from tests.cogs.time.watch import (
    DAY,
    HOUR,
    MINUTE,
    RESERVE,
    go_away,
    makers,
    move_on_offer,
    seconds_left,
    shown,
    wait_only_for,
)


async def set_thread(club, thread, *, archived, locked):
    """SimCord does not enforce a lock, so Discord's refusal is injected while it lasts."""
    club.env.backend.faults.clear()
    if locked:
        path = f"/channels/{thread.id}/messages*"
        club.env.inject_error("*", path, status=403, code=160005, times=None)
    state = {"archived": archived, "locked": locked}
    club.env.backend.edit_channel(thread.id, {}, thread_metadata=state)
    await club.env.settle()


async def begin_in_a_thread(club, pace):
    club.channel = club.thread()
    await club.env.settle()
    await club.begin("hobbiton", pace=pace)
    await club.get_going()
    await club.env.advance_time(1000)  # the clicks' tokens have run out


async def hide_channel(club, member):
    hidden = Overwrite(member.id, 1, deny=discord.Permissions(view_channel=True).value)
    club.env.backend.set_overwrite(club.channel.id, hidden)
    await club.env.settle()


@pytest.mark.parametrize("pace", ["slow", "relaxed"])
async def test_a_game_that_expires_in_a_locked_thread_costs_nobody(club, pace):
    await begin_in_a_thread(club, pace)
    await set_thread(club, club.channel, archived=True, locked=True)

    for _ in range(8):
        await club.env.advance_time(DAY)

    assert club.sql("SELECT ending FROM tables") == [("expired",)]
    assert set(club.placings().values()) == {(None, None, 0)}
    assert ("timeout" in makers(club), club.points()) == (False, {})


async def test_a_thread_that_is_reopened_goes_on_without_a_click(club):
    await begin_in_a_thread(club, "slow")
    await set_thread(club, club.channel, archived=True, locked=True)
    await club.env.advance_time(26 * HOUR)

    await set_thread(club, club.channel, archived=False, locked=False)

    assert "timeout" not in makers(club)
    assert seconds_left(club) == 2 * DAY
    await club.env.advance_time(2 * DAY + RESERVE - HOUR)
    assert "timeout" not in makers(club)
    await club.env.advance_time(HOUR)
    assert "timeout" in makers(club)


@pytest.mark.parametrize("cause", ["hidden channel", "timed out", "Discord fails"])
async def test_time_does_not_run_out_for_someone_who_cannot_play(club, cause):
    await club.begin("quest")
    await wait_only_for(club, club.ben)
    click = await move_on_offer(club, club.ben)
    if cause == "hidden channel":
        await hide_channel(club, club.ben)
    elif cause == "timed out":
        until = (club.env.now() + timedelta(hours=1)).isoformat()
        club.env.backend.edit_member(club.guild.id, club.ben.id, {"timed_out_until": until})
    else:
        club.env.inject_error("GET", "/guilds/*/members/*", status=503, times=None)

    await club.env.advance_time(HOUR - MINUTE)

    assert "timeout" not in makers(club)
    assert "**Ben** cannot reach the table" in shown(club)
    assert "cannot reach this game's channel" in said(await club.forge(*click))
    club.env.backend.faults.clear()
    if cause == "hidden channel":
        club.env.backend.delete_overwrite(club.channel.id, club.ben.id)
    await club.env.advance_time(HOUR)
    assert "the clock waits up to a day for **Ben**" in shown(club)
    await club.forge(*click)
    assert makers(club) == ["person", "person"]


async def test_the_others_can_call_off_a_game_that_someone_cannot_reach_and_nobody_loses(club):
    await club.begin("quest")
    await club.get_going()
    await hide_channel(club, club.ben)

    await club.confirm(club.ann, "end", "Ask to call it off")
    await club.env.advance_time(DAY - MINUTE)
    assert club.results() == []
    await club.env.advance_time(MINUTE)

    assert "The game is void." in text_of(*club.results())
    assert club.points() == {}


async def test_the_ai_takes_no_turn_from_someone_away_who_could_not_come_back(club):
    await club.begin("quest")
    await go_away(club, club.ben)
    await hide_channel(club, club.ben)
    before = makers(club)

    await club.move(club.ann)

    assert makers(club) == [*before, "person"]
    assert "The AI plays" not in shown(club)


async def test_someone_let_in_at_the_last_minute_still_has_the_whole_time_to_come_back(club):
    await club.begin("quest", pace="slow")
    await go_away(club, club.ben)
    await hide_channel(club, club.ben)
    await club.confirm(club.ann, "end", "Ask to call it off")
    await club.env.advance_time(DAY - MINUTE)

    club.env.backend.delete_overwrite(club.channel.id, club.ben.id)
    await club.env.settle()

    assert seconds_left(club) == DAY
