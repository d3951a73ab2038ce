import discord
import pytest

from engine.model import invites
from engine.model.schedule import DAY, HOUR, MINUTE
from tests.club import controls, labels, text_of, whispered
from tests.cogs.privacy.traces import forget, on_disk
from tests.cogs.test_setup import watch_pings


def ids(*members):
    return [member.id for member in members]


async def reopen(club, host):
    await club.press(host, "Leave")
    await club.command(host, "start")


async def test_an_invitation_is_one_ping_that_names_whoever_has_yet_to_answer(club):
    pinged = watch_pings(club)
    await club.open("hobbiton", people=1)

    page = await club.invite(club.ann, club.ben, club.cat)

    assert f"I have invited {club.ben.mention} and {club.cat.mention}." in text_of(page)
    assert "**Ann** invites you to play Hobbiton" in text_of(club.invitations()[0])
    await club.restart()
    await club.ben.click(club.invitations()[0], label="Join")
    (message,) = club.invitations()
    assert text_of(message).startswith(f"{club.cat.mention}, ")
    assert "Ben" in text_of(club.board())
    await club.press(club.ben, "Leave")
    assert "not pinged twice" in text_of(await club.invite(club.ann, club.ben, club.cat))
    await club.cat.click(message, label="Join")
    assert club.invitations() == []
    assert pinged == ids(club.ben, club.cat)


@pytest.mark.parametrize("how", ["starts", "closes", "expires", "starts and the bot dies"])
async def test_an_invitation_is_withdrawn_when_its_lobby_goes(club, how):
    await club.open("hobbiton")
    await club.invite(club.ann, club.cat)
    assert len(club.invitations()) == 1

    if how == "closes":
        await club.command(club.ann, "end")
    elif how == "expires":
        await club.env.advance_time(HOUR)
    elif how == "starts":
        await club.press(club.ann, "Start")
    else:
        club.env.inject_error("DELETE", "/channels/*/messages/*", status=403, code=50001, times=1)
        await club.press(club.ann, "Start")
        assert len(club.invitations()) == 1
        await club.restart()

    assert club.invitations() == []


async def test_a_closed_table_takes_only_its_guests_and_so_does_its_rematch(club):
    await club.open("hobbiton", people=1)
    await club.invite(club.ann, club.ben)
    await club.press_private(club.ann, "Close to everyone else")
    assert "Only people who are invited" in text_of(club.board())

    (message,) = club.invitations()
    assert "by invitation" in whispered(await club.press(club.cat, "Join"))
    assert "by invitation" in whispered(await club.cat.click(message, label="Join"))
    assert "for someone else" in whispered(await club.cat.click(message, label="Decline"))
    await club.press(club.ben, "Join")
    await club.press(club.ann, "Start")
    await club.confirm(club.ben, "leave", "Resign")
    await club.ann.click(club.results()[0], label="Rematch")
    assert "by invitation" in whispered(await club.press(club.cat, "Join"))
    await club.press(club.ben, "Join")
    await club.press(club.ann, "Invite")
    await club.press_private(club.ann, "Open to everyone")
    await club.press(club.cat, "Join")
    assert len((await club.match()).table.people) == 3


async def test_only_the_host_finds_players(club):
    await club.open("hobbiton")
    await club.press(club.ann, "Invite")
    page, before = club.private(club.ann)[-1], club.stored()
    assert "Only the host" in whispered(await club.press(club.ben, "Invite"))
    assert "Press **Join** first" in whispered(await club.press(club.cat, "Invite"))
    table = (await club.match()).table.id
    for custom_id, values in [("guests::", [str(club.cat.id)]), ("restrict::1", None)]:
        result = await club.forge(club.ben, club.board(), f"h:{table}:{custom_id}", values)
        assert "Only the host" in whispered(result)
    for values in (["x"], ["9" * 19], [], [str(n + 1) for n in range(6)]):
        result = await club.forge(club.ann, page, f"h:{table}:guests::", values)
        assert "I do not know" in whispered(result)
    assert club.stored() == before


async def test_whoever_has_declined_is_not_pinged_by_that_person_again_unless_they_ask(club):
    pinged = watch_pings(club)
    await club.open("hobbiton", people=1)
    await club.invite(club.ann, club.ben)

    await club.ben.click(club.invitations()[0], label="Decline")

    assert club.invitations() == []
    assert "has declined" in text_of(await club.invite(club.ann, club.ben))
    await club.press(club.ann, "Leave")
    await club.restart(downtime=3 * DAY)  # that lobby is deleted
    await club.command(club.ann, "start")
    assert "tell them yourself" in text_of(await club.invite(club.ann, club.ben))
    assert pinged == ids(club.ben)
    await club.press_private(club.ben, "Let them ask another time")
    await reopen(club, club.ann)
    await club.invite(club.ann, club.ben)
    assert pinged == ids(club.ben, club.ben)


@pytest.mark.parametrize("preference", ["invitations", "pings"])
async def test_someone_who_wants_no_invitations_is_let_in_without_a_message(club, preference):
    reply = await club.command(club.ben, "preferences", **{preference: False})
    assert "Invitations, which need pings, are **off**" in whispered(reply)
    await club.open("hobbiton", people=1)

    page = await club.invite(club.ann, club.ben)

    assert "tell them yourself" in text_of(page)
    assert club.invitations() == []
    await club.press_private(club.ann, "Close to everyone else")
    await club.press(club.ben, "Join")
    assert len((await club.match()).table.people) == 2


async def test_turning_invitations_on_lifts_every_decline(club):
    await club.open("hobbiton", people=1)
    await club.invite(club.ann, club.ben)
    await club.ben.click(club.invitations()[0], label="Decline")
    await club.command(club.ben, "preferences", invitations=True)
    await reopen(club, club.ann)
    assert "I have invited" in text_of(await club.invite(club.ann, club.ben))


async def test_nobody_is_invited_who_could_not_come(club):
    hidden = {club.ben: discord.PermissionOverwrite(view_channel=False)}
    den = club.guild.create_text_channel("den", overwrites=hidden)
    robot = club.guild.add_member(club.env.create_user("Robot", bot=True))
    await club.command(club.ann, "start", den)

    text = text_of(await club.invite(club.ann, club.ann, club.ben, robot, channel=den))

    assert f"{club.ann.mention} has a seat already" in text
    assert f"{club.ben.mention} cannot see" in text
    assert f"{robot.mention} is a bot" in text
    assert club.invitations(den) == []
    assert club.sql("SELECT user FROM players") == [(club.ann.id,)]


async def test_a_private_thread_is_opened_to_nobody_by_a_mention(club):
    backend, role = club.env.backend, club.guild.create_role("Gamers", mentionable=True)
    await club.set_up(role=role.id)
    backend.create_thread(club.channel.id, "den", club.ann.id, type=12)
    den = club.channel.threads[-1]
    for user in (club.ann.id, club.ben.id, backend.bot_user.id):
        backend.add_thread_member(den.id, user)
    await club.env.settle()
    pinged = watch_pings(club)
    await club.command(club.ann, "start", den)

    page = await club.invite(club.ann, club.ben, club.cat, channel=den)

    assert f"{club.cat.mention} cannot see" in text_of(page)
    assert labels(page) == ["Close to everyone else"]
    assert pinged == ids(club.ben)


async def test_the_limits_outlast_a_lobby_and_a_restart(club, monkeypatch):
    monkeypatch.setattr(invites, "SENT_AN_HOUR", 5)
    pinged = watch_pings(club)
    await club.open("hobbiton", people=1)
    for _ in range(invites.PINGS_AN_HOUR + 1):
        await club.invite(club.ann, club.ben)
        await reopen(club, club.ann)
        await club.env.advance_time(11)
    assert pinged == [club.ben.id] * invites.PINGS_AN_HOUR
    await club.restart()

    assert "5 invitations an hour" in text_of(await club.invite(club.ann, club.cat, club.dan))
    assert club.invitations() == []
    await club.env.advance_time(HOUR)
    await club.command(club.ann, "start")
    assert "I have invited" in text_of(await club.invite(club.ann, club.ben, club.cat))
    monkeypatch.setattr(invites, "A_LOBBY", 2)
    assert "2 people in all" in text_of(await club.invite(club.ann, club.dan))


async def test_the_host_hears_when_discord_refuses_an_invitation(club):
    await club.open("hobbiton", people=1)
    club.env.inject_error("POST", "/channels/*/messages", status=400, code=200000, times=1)
    text = text_of(await club.invite(club.ann, club.ben))
    assert "nobody was pinged" in text
    assert "I have invited" not in text


async def test_an_invitation_shows_the_terms_that_its_join_accepts(club):
    await club.open("hobbiton", people=1, pace="relaxed")
    await club.invite(club.ann, club.ben)
    (old,) = controls(club.invitations()[0], "come")
    await club.choose(club.ann, "pace", "live")
    assert "Live, 2 minutes a turn, rated." in text_of(club.invitations()[0])
    await club.forge(club.ben, club.invitations()[0], old.custom_id)
    assert (await club.match()).table.yet_to_accept == [1]


async def test_forget_me_takes_a_guest_out_of_invitations_and_declines(club):
    await club.open("hobbiton", people=1)
    await club.invite(club.ann, club.ben, club.cat, club.dan)
    assert club.sql("SELECT name FROM players WHERE name NOT NULL") == [("Ann",)]
    for guest in (club.cat, club.dan):
        await guest.click(club.invitations()[0], label="Decline")

    for guest in (club.ben, club.cat):
        await forget(club, guest)

    assert club.invitations() == []
    assert club.sql("SELECT count(*) FROM invites UNION SELECT count(*) FROM declines") == [(1,)]
    await forget(club, club.ann)
    assert club.sql("SELECT * FROM declines") == []
    await club.env.advance_time(11 * MINUTE)
    assert on_disk(club.settings.database, *ids(club.ann, club.ben, club.cat)) == []


async def test_a_guest_who_never_came_is_deleted_after_the_game_begins(club):
    await club.open("hobbiton", pace="relaxed")
    await club.invite(club.ann, club.cat)
    await club.press(club.ann, "Start")
    await club.restart(downtime=DAY)
    assert sorted(club.sql("SELECT user FROM players")) == [(club.ann.id,), (club.ben.id,)]
    assert club.sql("SELECT * FROM invites") == []
    assert (await club.match()).table.invites == ()


async def test_turning_invitations_off_also_stops_the_ping_for_a_rematch(club):
    await club.command(club.ben, "preferences", invitations=False)
    await club.begin("hobbiton", people=3)
    await club.confirm(club.moderator(), "end", "End the game")
    pinged = watch_pings(club)
    await club.ann.click(club.results()[0], label="Rematch")
    assert pinged == ids(club.cat)
