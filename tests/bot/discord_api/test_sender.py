"""Pictures, with a stand-in painter."""

import pytest

from bot.discord_api.limits import Limiter, Priority
from bot.discord_api.sender import LeakError, Sender
from bot.screens.screen import Picture, Screen

REFUSALS = [(413, 40005), (400, 50045), (400, 400001), (400, 20009), (413, 0), (403, 50013)]


async def paint(scene):
    if scene == "undrawable":
        raise ValueError(scene)
    return scene.encode()


def screen(text, scene):
    return Screen(text, None, picture=Picture(scene, "A hill"))


async def post(club, scene="hill"):
    sender = Sender(club.bot, Limiter(), paint)
    ref = await sender.post(club.channel.id, None, screen("one", scene), "1", Priority.BOARD)
    return sender, ref


def on_show(club):
    (message,) = club.public()
    return message.content, [attachment.size for attachment in message.attachments]


@pytest.mark.parametrize(("status", "code"), REFUSALS)
async def test_a_refused_upload_is_published_in_text_and_the_next_picture_is_sent(
    club, status, code
):
    club.env.inject_error("POST", "/channels/*/messages", status=status, code=code)
    sender, ref = await post(club)
    assert on_show(club) == ("one", [])

    await sender.edit(ref, screen("two", "door"), Priority.BOARD)
    assert on_show(club) == ("two", [len("door")])

    club.env.inject_error("PATCH", "/channels/*/messages/*", status=status, code=code)
    await sender.edit(ref, screen("three", "dragon"), Priority.BOARD)
    assert on_show(club) == ("three", [])


async def test_a_picture_that_cannot_be_drawn_is_left_out(club, caplog):
    await post(club, "undrawable")
    assert on_show(club) == ("one", [])
    assert "its picture cannot be drawn" in caplog.text
    caplog.clear()


async def test_a_private_screen_is_never_sent_to_a_channel(club):
    sender, ref = await post(club)
    hand = Screen("Your cards", club.ann.id)
    with pytest.raises(LeakError):
        await sender.edit(ref, hand, Priority.BOARD)
    with pytest.raises(LeakError):
        await sender.post(club.channel.id, None, hand, "2", Priority.BOARD)
    assert on_show(club) == ("one", [len("hill")])
