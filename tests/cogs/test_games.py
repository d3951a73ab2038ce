"""`/hobbit games`, and `/hobbit hand` away from a table."""

import discord

from bot.screens import open_games
from engine.storage import channels
from tests.club import labels, text_of, whispered

HIDDEN = discord.PermissionOverwrite(view_channel=False)


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


async def listed(club, member):
    return whispered(await club.command(member, "games"))


async def test_games_that_wait_for_you_come_first_and_then_the_lobbies_with_room(club):
    bid, asked, lobby, full = map(club.guild.create_text_channel, ("a", "b", "c", "d"))
    await club.open("hobbiton", people=1, channel=lobby)
    await club.open("hobbiton", people=1, ai=3, channel=full)
    await club.begin("quest", channel=bid, pace="slow")
    await club.move(club.ben, bid)
    await club.begin("quest", channel=asked, pace="slow")
    await club.command(club.ben, "practice")

    text = await listed(club, club.ben)
    assert in_order(
        text,
        "Waiting for you",
        club.board(asked).jump_url,
        "Bid a card",
        "It is due",
        "Your games",
        club.board(bid).jump_url,
        "Waiting for **Ann**",
        "Lobbies that you can join",
        club.board(lobby).jump_url,
        "/hobbit practice",
    )
    assert str(full.id) not in text

    text = await listed(club, club.eve)
    assert "You have no game" in text and str(lobby.id) in text and str(bid.id) not in text


async def test_no_table_is_listed_in_a_channel_that_you_cannot_see_even_your_own(club):
    secret, closed = map(club.guild.create_text_channel, ("secret", "closed"))
    thread = club.thread(secret)
    await club.open("quest", people=1, channel=secret)
    await club.open("quest", people=1, channel=thread)
    await club.begin("quest", channel=closed, pace="slow")
    places = [str(place.id) for place in (secret, thread, closed)]
    text = await listed(club, club.ben)
    assert all(place in text for place in places)

    for channel in (secret, closed):
        await club.bot.get_channel(channel.id).set_permissions(
            club.bot.get_guild(club.guild.id).get_role(club.guild.id), overwrite=HIDDEN
        )
    await club.env.settle()
    for command in ("games", "hand"):
        text = whispered(await club.command(club.ben, command))
        assert "no game" in text and not any(place in text for place in places)


async def test_a_private_threads_lobby_is_listed_only_to_those_who_sit_in_it(club):
    thread = club.thread()
    await club.open("quest", channel=thread)
    await club.bot.database.write(
        channels.save, channels.Channel(club.guild.id, thread.id, "private_thread", club.channel.id)
    )
    assert str(thread.id) in await listed(club, club.ben)
    assert str(thread.id) not in await listed(club, club.cat)


async def test_a_lobby_whose_host_freed_your_seat_is_not_offered(club):
    await club.open("quest")
    await club.press(club.ann, "Settings")
    await club.press_private(club.ann, "Seats")
    await club.choose_seat(club.ann, "Ben")
    await club.press_private(club.ann, "Free the seat")
    assert "Lobbies" not in await listed(club, club.ben)
    assert "Lobbies" in await listed(club, club.cat)


async def test_a_long_list_turns_its_pages(club, monkeypatch):
    monkeypatch.setattr(open_games, "_PAGE_ROOM", 200)
    other = club.guild.create_text_channel("other")
    await club.open("quest", people=1)
    await club.open("quest", people=1, channel=other)
    assert str(other.id) not in await listed(club, club.ben)
    await club.press_private(club.ben, "Next")
    (page,) = club.private(club.ben)
    assert str(other.id) in text_of(page) and labels(page) == ["Previous", "Refresh"]


async def test_hand_in_another_channel_leads_to_your_game(club):
    other = club.guild.create_text_channel("other")
    await club.begin("quest", pace="slow")
    text = whispered(await club.command(club.ben, "hand", other))
    assert "no seat in this channel" in text and club.board().jump_url in text
    assert "no game in this channel" in whispered(await club.command(club.eve, "hand", other))


async def test_a_lobby_by_invitation_is_offered_only_to_its_guests(club):
    await club.open("quest", people=1)
    await club.invite(club.ann, club.ben)
    await club.press_private(club.ann, "Close to everyone else")
    assert "Lobbies" in await listed(club, club.ben)
    assert "Lobbies" not in await listed(club, club.cat)
