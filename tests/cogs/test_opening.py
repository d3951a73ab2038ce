import discord
import pytest

from tests.club import labels, links, text_of, whispered


@pytest.mark.parametrize("place", ["text channel", "thread", "forum post"])
async def test_a_lobby_opens_and_its_game_begins_in_a(club, place):
    channel = club.channel
    if place != "text channel":
        forum = club.guild.create_forum_channel("forum") if place == "forum post" else None
        channel = club.thread(forum)

    assert "Your lobby is open" in whispered(await club.command(club.ann, "start", channel))

    lobby = club.board(channel)
    assert labels(lobby) == [
        "Join",
        "Leave",
        "Add AI",
        "Start",
        "Settings",
        "Invite",
        "Switch to The Short Road",
    ]
    assert "The Quest" in text_of(lobby)
    assert "**Ann** (Balin) · host" in text_of(lobby)
    await club.press(club.ben, "Join", channel)
    await club.press(club.ann, "Start", channel)
    await club.move(club.ann, channel)
    assert club.board(channel).id == lobby.id
    assert "**Ann** has bid" in text_of(club.board(channel))


async def test_a_second_start_links_to_the_first(club):
    await club.begin("hobbiton")
    before = club.stored()

    result = await club.command(club.cat, "start")

    assert "already has a game of" in whispered(result)
    assert links(club.private(club.cat)[-1]) == [club.board().jump_url]
    assert club.stored() == before


@pytest.mark.parametrize(
    ("denied", "in_thread", "named"),
    [
        (["send_messages"], False, "**Send Messages**"),
        (["embed_links", "attach_files"], False, "**Embed Links** and **Attach Files**"),
        (["send_messages_in_threads"], True, "**Send Messages in Threads**"),
    ],
)
async def test_missing_permissions_are_named_before_anything_is_stored(
    club, denied, in_thread, named
):
    overwrite = discord.PermissionOverwrite(**dict.fromkeys(denied, False))
    channel = club.guild.create_text_channel("strict", overwrites={club.bot.user: overwrite})
    channel = club.thread(channel) if in_thread else channel

    assert named in whispered(await club.command(club.ann, "start", channel))
    assert club.public(channel) == []
    assert club.sql("SELECT id FROM tables UNION SELECT id FROM players") == []


async def test_in_a_server_without_the_bot_the_answer_is_the_invite_link(club):
    # As with a user install, the command comes from a server that the gateway never announced.
    club.bot._connection._remove_guild(club.bot.get_guild(club.guild.id))

    answer = whispered(await club.command(club.ann, "start"))

    assert f"authorize?client_id={club.bot.application_id}&scope=bot" in answer
    assert club.sql("SELECT id FROM tables UNION SELECT id FROM players") == []


@pytest.mark.parametrize("command", ["table", "hand", "leave", "end"])
async def test_without_a_game_a_command_says_how_to_open_one(club, command):
    assert "`/hobbit start`" in whispered(await club.command(club.ann, command))


async def test_the_table_command_reposts_the_board_and_leaves_no_old_one(club):
    await club.begin("hobbiton")
    old = club.board()
    await club.cat.send(club.channel, "hello")

    answer = whispered(await club.command(club.cat, "table"))

    assert [message.content for message in club.public()] == ["hello", old.content]
    assert club.board().jump_url in answer
    await club.move((await club.awaited())[0])
    assert club.board().content != old.content


async def test_rematch_opens_a_lobby_for_the_same_game_with_its_ai(club):
    await club.begin("hobbiton", people=2, ai=1)
    await club.confirm(club.ann, "leave", "Resign")

    await club.ben.click(*club.results(), label="Rematch")

    lobby = text_of(club.board())
    assert "## Hobbiton" in lobby
    assert "**Ben** (Dwalin) · host" in lobby
    assert "(AI)" in lobby
