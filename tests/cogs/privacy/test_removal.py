"""Removing the bot from a server holds its games until it is invited again."""

import asyncio

import pytest

from bot.screens.screen import Action
from engine.model import schedule
from engine.model.schedule import DAY, HOUR, MINUTE
from tests.club import controls, said, text_of
from tests.cogs.privacy.traces import YES, another_server, kick


async def time_left(club):
    table = (await club.match()).table
    with club.env._bot_scope():
        return schedule.deadline(table) - club.bot.tables.clock.now()


async def test_the_game_goes_on_with_the_time_that_was_left(club):
    await club.begin("hobbiton")
    await club.get_going()
    await club.env.advance_time(30)
    left, moves = await time_left(club), (await club.match()).table.moves
    invite = kick(club)
    await club.env.advance_time(5 * MINUTE)

    invite()
    await club.env.settle()

    assert (await club.match()).table.moves == moves
    assert await time_left(club) == pytest.approx(left, abs=5)
    shown = int(text_of(club.board()).split("<t:")[1].split(":")[0])
    with club.env._bot_scope():
        assert shown - club.bot.tables.clock.wall() == pytest.approx(left, abs=5)
    await club.move((await club.awaited())[0])
    assert (await club.match()).table.moves == moves + 1
    await club.env.advance_time(3 * MINUTE)
    assert club.sql("SELECT 1 FROM moves WHERE maker = 'timeout'")


async def test_a_click_in_a_dm_is_refused_meanwhile_and_nobody_is_rushed_afterwards(club):
    await club.begin("quest")
    mover = (await club.awaited())[0]
    panel = club.dms(mover)[-1]
    move = controls(panel, Action.MOVE)[0].custom_id
    invite = kick(club)
    await club.env.advance_time(DAY)
    await club.restart(downtime=HOUR)
    await club.env.advance_time(10 * DAY)
    before = club.stored()

    refusal = said(await club.forge(mover.user, panel, move))

    assert "no longer in that server" in refusal and "invited back" in refusal
    assert club.stored() == before
    invite()
    await club.env.advance_time(HOUR)
    assert club.sql("SELECT maker FROM moves WHERE number") == []
    await club.move(mover)
    assert club.sql("SELECT maker FROM moves WHERE number") == [("person",)]


async def test_a_lobby_is_held_too(club):
    await club.open("quest")
    invite = kick(club)
    await club.env.advance_time(DAY)
    invite()
    await club.env.advance_time(MINUTE)

    await club.press(club.ann, "Start")

    assert (await club.match()).table.status == "playing"


async def test_a_game_that_ended_meanwhile_shows_its_result_when_the_bot_is_back(club):
    channel, _, ben = await another_server(club)
    await club.begin("hobbiton")
    await club.get_going()
    invite = kick(club)
    await club.env.settle()
    await club.command(ben, "privacy", channel)
    await club.press_private(ben, "Forget me in every server", channel)
    await club.press_private(ben, YES, channel)
    await club.restart(downtime=HOUR)

    invite()
    await club.env.settle()

    assert club.boards() == []
    (result,) = club.results()
    assert "Ben" not in text_of(result)


async def test_an_invitation_on_the_heels_of_the_removal_leaves_nothing_held(club):
    await club.begin("hobbiton")
    retention, guild = club.bot.retention, club.guild.id

    with club.env._bot_scope():
        await asyncio.gather(retention.removed_from(guild), retention.added_to(guild))
    await club.env.settle()

    assert club.sql("SELECT * FROM departures") == []
    await club.move((await club.awaited())[0])
    assert club.sql("SELECT maker FROM moves WHERE number") == [("person",)]
