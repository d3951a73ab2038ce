"""A control does what its page showed, and no more than its user may."""

import discord
import pytest

from bot.screens import replies
from bot.screens.reader import ENGLISH
from bot.screens.screen import Action
from tests.club import components, controls, labels, text_of, whispered
from tests.cogs.test_history import browse, listed
from tests.cogs.time.watch import MINUTE

NEW_THREAD = "Start in a new thread"


def channel_without(club, member, **permissions):
    overwrites = {member: discord.PermissionOverwrite(**permissions)}
    return club.guild.create_text_channel("back-room", overwrites=overwrites)


async def finish_a_game_in(club, channel):
    await club.env.settle()
    await club.begin("quest", channel=channel)
    table_id = (await club.match(channel)).table.id
    await club.command(club.ben, "leave", channel)
    await club.press_private(club.ben, "Resign", channel)
    return table_id


async def seats_page(club, name):
    await club.press(club.ann, "Settings")
    await club.press_private(club.ann, "Seats")
    await club.choose_seat(club.ann, name)


@pytest.mark.parametrize("place", ["channel", "thread", "archived thread", "private thread"])
async def test_a_game_is_in_the_history_of_those_who_can_see_where_it_was_played(club, place):
    where = room = channel_without(club, club.eve, view_channel=False)
    if place != "channel":
        kind = 12 if place == "private thread" else 11
        thread = club.env.backend.create_thread(room.id, "aside", club.ann.id, type=kind)
        club.env.backend.add_thread_member(thread.id, club.ben.id)
        club.env.backend.add_thread_member(thread.id, club.bot.user.id)
        where = room.threads[-1]
    table_id = await finish_a_game_in(club, where)
    if place == "archived thread":
        club.env.backend.edit_channel(where.id, {}, thread_metadata={"archived": True})
        await club.env.settle()

    assert listed(await browse(club, club.ben)) == [table_id]
    assert listed(await browse(club, club.cat)) == ([] if place == "private thread" else [table_id])
    page = await browse(club, club.eve)
    assert listed(page) == []
    assert listed(await browse(club, club.eve, player=club.ann)) == []
    opened = await club.forge(club.eve, page, "h::history::.0..0", [table_id])
    assert whispered(opened) == ENGLISH.text(replies.NOT_IN_HISTORY)
    for action in (Action.STORY, Action.RECORD, Action.LOG):
        answer = await club.forge(club.eve, page, f"h:{table_id}:{action}::")
        assert "somewhere else" in whispered(answer)


async def test_a_deleted_channels_games_are_left_to_their_players_and_the_managers(club):
    room = club.guild.create_text_channel("doomed")
    table_id = await finish_a_game_in(club, room)
    club.env.backend.delete_channel(room.id)
    await club.env.settle()

    found = [listed(await browse(club, member)) for member in (club.ann, club.manager(), club.cat)]

    assert found == [[table_id], [table_id], []]


@pytest.mark.parametrize("page", ["today's", "the first release's"])
async def test_free_the_seat_never_removes_someone_whom_the_page_did_not_show(club, page):
    await club.open("quest", people=1, ai=1)
    await seats_page(club, "Bofur")
    await club.press(club.cat, "Join")
    await club.press(club.cat, "Settings")
    await club.choose(club.cat, "figure", "1")

    if page == "today's":
        answer = await club.press_private(club.ann, "Free the seat")
    else:
        old = f"h:{(await club.match()).table.id}:set::remove:1"
        answer = await club.forge(club.ann, club.private(club.ann)[-1], old)

    assert "**Cat** (Bofur)" in text_of(club.board())
    assert "out of date" in whispered(answer)
    await club.choose_seat(club.ann, "Cat")  # the page has caught up


async def test_someone_whose_seat_was_freed_cannot_join_that_lobby_again(club):
    await club.open("quest", pace="slow")
    await seats_page(club, "Ben")
    await club.press_private(club.ann, "Free the seat")
    await club.restart()  # whose sweep deletes players who have no seat

    assert "cannot join this lobby again" in whispered(await club.press(club.ben, "Join"))
    await club.command(club.ann, "end")
    await club.open("quest")
    assert "**Ben**" in text_of(club.board())


async def test_whoever_opened_a_lobby_can_return_to_it_after_being_removed(club):
    await club.open("quest")
    await club.env.advance_time(3 * MINUTE)
    await club.press(club.ben, "Settings")
    await club.press_private(club.ben, "Seats")
    await club.choose_seat(club.ben, "Ann")
    await club.press_private(club.ben, "Free the seat")

    await club.press(club.ann, "Join")

    assert "**Ann**" in text_of(club.board())


async def test_the_bot_opens_no_thread_for_a_member_who_may_not(club):
    room = channel_without(club, club.cat, create_public_threads=False)
    await club.open("quest", channel=room)

    await club.command(club.cat, "start", room)

    (offer,) = club.private(club.cat, room)
    assert NEW_THREAD not in labels(offer)
    assert "may not open" in whispered(await club.forge(club.cat, offer, "h::thread::quest"))
    assert room.threads == []


async def test_rematch_opens_no_lobby_for_a_member_who_may_not_post(club):
    room = channel_without(club, club.cat, send_messages=False)
    await finish_a_game_in(club, room)

    answer = await club.cat.click(*club.results(room), label="Rematch")

    assert club.boards(room) == []
    assert "may not post here" in whispered(answer)


async def test_one_person_hosts_at_most_five_lobbies(club):
    rooms = [club.guild.create_text_channel(f"room-{number}") for number in range(6)]
    answers = [await club.command(club.ann, "start", room) for room in rooms]

    assert [len(club.boards(room)) for room in rooms] == [1] * 5 + [0]
    assert "already host 5" in whispered(answers[-1])
    await club.command(club.ann, "end", rooms[0])
    await club.command(club.ann, "start", rooms[-1])
    assert club.boards(rooms[-1])


async def test_closing_each_lobby_does_not_let_one_person_open_threads_without_limit(club):
    async def open_and_close():
        await club.command(club.cat, "start")
        answer = await club.press_private(club.cat, NEW_THREAD)
        await club.command(club.cat, "end", club.channel.threads[-1])
        return whispered(answer)

    await club.begin("quest", pace="relaxed")
    answers = [await open_and_close() for _ in range(6)]

    assert len(club.channel.threads) == 5
    assert "5 threads in 10 minutes" in answers[-1]
    await club.env.advance_time(10 * MINUTE)
    assert "Your lobby is open" in await open_and_close()


async def test_a_bid_can_be_changed_ten_times_and_the_next_bid_starts_afresh(club):
    await club.begin("quest")
    for _ in range(11):
        await club.move(club.ann)
    before = club.stored()

    refused = await club.move(club.ann)

    assert club.stored() == before
    assert "10 times" in text_of(refused.followups[0])
    await club.move(club.ben)
    assert not [(await club.move(club.ann)).followups for _ in range(2)][-1]


async def finish_with_ben_at_first_level(club):
    await club.open("quest", level="challenge")
    await seats_page(club, "Ben")
    await club.choose(club.ann, "start", "first")
    assert "Challenge level · Levelling the field" in text_of(club.board())
    await club.press(club.ann, "Start")
    await club.confirm(club.ben, "leave", "Resign")


async def test_join_gives_a_rematchs_player_their_starting_level_as_rematch_does(club):
    await finish_with_ben_at_first_level(club)
    await club.ann.click(*club.results(), label="Rematch")

    await club.press(club.ben, "Join")

    assert "**Ben** (Bofur) · First game" in text_of(club.board())


async def test_rematch_on_an_old_result_does_not_join_an_unrelated_lobby(club):
    await finish_with_ben_at_first_level(club)
    await club.command(club.cat, "start", game="quest")
    before = club.stored()

    answer = await club.ben.click(*club.results(), label="Rematch")

    assert club.stored() == before
    assert "already has a lobby" in whispered(answer)


@pytest.mark.parametrize("is_ticked", [False, True])
async def test_leaving_slow_drops_assisted_memory_only_if_slow_brought_it(club, is_ticked):
    await club.open("hobbiton", variants=["assisted"] * is_ticked)
    await club.choose(club.ann, "pace", "slow")
    assert "Assisted memory" in text_of(club.board())

    await club.choose(club.ann, "pace", "relaxed")

    assert ("Assisted memory" in text_of(club.board())) == is_ticked


async def test_the_hosts_menus_are_live_only_for_someone_who_may_use_them(club):
    async def live_controls():
        await club.press(club.ben, "Settings")
        await club.press_private(club.ben, "Options")
        page = club.private(club.ben)[-1]
        assert any(getattr(component, "options", None) for component in components(page))
        return controls(page, Action.SET)

    await club.open("quest")
    assert await live_controls() == []
    await club.env.advance_time(3 * MINUTE)
    assert await live_controls()


async def test_a_bystander_who_leaves_or_ends_is_not_told_to_join(club):
    await club.open("quest")
    answers = [await club.command(club.cat, name) for name in ("leave", "end")]
    answers.append(await club.press(club.cat, "Leave"))

    assert not [answer for answer in answers if "Join" in whispered(answer)]
