"""Being away, a game's end and a rematch each notify once."""

import pytest

from tests.club import is_over, labels, links, text_of
from tests.cogs.time.watch import DAY, HOUR, fall_away, ids, pinged


def pings_with(club, words):
    """Everyone whom a post with these words has notified, once for each time."""
    posts = (r.json or {} for r in club.env.http_requests if r.method == "POST")
    told = (body for body in posts if words in (body.get("content") or ""))
    return sorted(int(u) for body in told for u in body["allowed_mentions"].get("users", ()))


def saying(club, words):
    return [message for message in club.public() if words in text_of(message)]


async def test_each_absence_pings_once_across_restarts_and_the_ping_brings_you_back(club):
    await club.begin("hobbiton")
    await fall_away(club, club.ben)
    await club.restart()
    await club.move(club.ann)
    assert pings_with(club, "the AI plays for you") == [club.ben.id]

    (ping,) = saying(club, "the AI plays for you")
    await club.ben.click(ping, label="I'm back")
    assert len((await club.match()).table.present) == 2
    assert saying(club, "the AI plays for you") == []

    await fall_away(club, club.ben)
    assert pings_with(club, "the AI plays for you") == [club.ben.id] * 2


async def test_an_absence_pings_nobody_who_has_pings_off_nor_later(club):
    await club.command(club.ben, "preferences", pings=False)
    await club.begin("hobbiton")
    await fall_away(club, club.ben)
    await club.command(club.ben, "preferences", pings=True)
    assert saying(club, "the AI plays for you") == []


async def played_out(club):
    ((user, move),) = await club.skip(is_over, short_by=1)
    await club.env.advance_time(HOUR)
    (last,) = await club.awaited()
    tag, table = (await club.match()).table.decision_tag, (await club.match()).table.id
    await club.forge(last, club.board(), f"h:{table}:m:{tag}:{move}")
    assert last.id == user
    return [member for member in club.members[:3] if member is not last]


async def resigned(club):
    await club.confirm(club.cat, "leave", "Resign")
    await club.move((await club.awaited())[0])
    await club.env.advance_time(HOUR)
    await club.confirm(club.ben, "leave", "Resign")
    return [club.ann]


async def ended_by_a_moderator(club):
    await club.env.advance_time(HOUR)
    moderator = club.moderator()
    await club.command(moderator, "end")
    page = club.private(moderator)[-1]
    await moderator.click(page, label=labels(page)[0])
    return club.members[:3]


@pytest.mark.parametrize("end", [played_out, resigned, ended_by_a_moderator])
async def test_an_ending_pings_once_each_player_who_was_not_there(club, end):
    await club.begin("hobbiton", people=3, pace="slow")
    told = await end(club)
    await club.restart()
    assert pings_with(club, "the result") == ids(told)


async def test_an_ending_pings_nobody_who_watched_it_live_or_has_pings_off(club):
    await club.command(club.cat, "preferences", pings=False)
    await club.begin("hobbiton", people=3)
    await club.env.advance_time(200)
    await club.press(club.ann, "Help")
    await club.env.advance_time(30)
    moderator = club.moderator()
    await club.command(moderator, "end")
    page = club.private(moderator)[-1]
    await moderator.click(page, label=labels(page)[0])
    assert pings_with(club, "the result") == [club.ben.id]


async def test_whoever_an_expiry_makes_resign_is_told_of_the_result(club):
    await club.begin("hobbiton", pace="relaxed")
    await club.env.advance_time(7 * DAY + HOUR)
    assert pings_with(club, "the result") == ids([club.ann, club.ben])


async def test_the_end_of_a_deleted_channels_game_comes_once_by_dm_and_is_forgotten(club):
    await club.command(club.ben, "preferences", dms=False)
    await club.command(club.cat, "preferences", pings=False)
    corner = club.guild.create_text_channel("corner")
    await club.begin("quest", people=3, channel=corner, pace="slow")
    await club.env.advance_time(HOUR)
    club.env.backend.delete_channel(corner.id)
    await club.env.settle()
    await club.restart()

    def farewells(member):
        return [text_of(dm) for dm in club.dms(member) if "is over.**" in text_of(dm)]

    (farewell,) = farewells(club.ann)
    assert "Its channel is gone" in farewell
    assert farewells(club.ben) == farewells(club.cat) == []
    await club.ann.user.click(club.dms(club.ann)[-1], label="Review")
    assert "the review" in text_of(club.ann.user.dm_channel.history(viewer=club.ann.user)[-1])

    query = "SELECT count(*) FROM messages WHERE slot GLOB 'dm:*:end' AND message"
    assert club.sql(query) == [(1,)]
    await club.bot.privacy.forget(club.ann.id, None)
    assert club.sql(query) == [(0,)]


async def test_a_rematch_pings_the_other_players_once_however_often_it_is_opened(club):
    await club.command(club.cat, "preferences", pings=False)
    await club.begin("hobbiton", people=3, pace="slow")
    await ended_by_a_moderator(club)
    (result,) = club.results()
    before = pinged(club)

    await club.eve.click(result, label="Rematch")
    await club.command(club.eve, "leave")
    assert pinged(club) == before

    await club.ann.click(result, label="Rematch")
    (ping,) = saying(club, "a rematch of Hobbiton is open")
    assert links(ping) == [club.board().jump_url]
    await club.restart()
    await club.command(club.ann, "leave")
    assert saying(club, "a rematch of") == []
    await club.ann.click(result, label="Rematch")
    assert pings_with(club, "a rematch of") == [club.ben.id]
