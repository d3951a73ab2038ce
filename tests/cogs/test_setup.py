import discord
import pytest

from bot.screens.languages import LANGUAGES
from bot.screens.setup import MOST_CHANNELS, Faults, setup_page
from engine.model.schedule import DAY, MINUTE
from engine.model.server_settings import ServerSettings
from tests.bot.screens.test_limits import assert_within_limits
from tests.club import components, labels, text_of, whispered
from tests.cogs.privacy.traces import kick


def watch_pings(club):
    """A list that grows by each user or role that a new message notifies."""
    pinged, commit = [], club.env.backend.commit_message

    def watched(message, **options):
        assert not message.mention_everyone
        pinged.extend([*message.ping_user_ids, *message.ping_role_ids])
        return commit(message, **options)

    club.env.backend.commit_message = watched
    return pinged


async def page_of(club, boss):
    await club.command(boss, "setup")
    return club.private(boss)[-1]


async def choose(club, boss, setting, *things):
    await boss.select(await page_of(club, boss), things, custom_id=f"h::setup::{setting}")
    return club.private(boss)[-1]


async def ask_for_players(club, host, channel=None):
    await club.press(host, "Invite", channel)
    await club.press_private(host, "Ping @Gamers", channel)
    return text_of(club.private(host, channel)[-1])


async def test_the_page_is_for_manage_server_at_every_click(club):
    boss = club.manager()
    assert "Manage Server" in whispered(await club.command(club.moderator(), "setup"))
    page = await page_of(club, boss)
    assert "can start in any channel" in text_of(page)

    club.env.backend.edit_role(club.guild.id, club.guild.roles["Staff"].id, {"permissions": 0})

    assert "Manage Server" in whispered(await boss.click(page, label="Pace: as last played"))
    assert club.sql("SELECT * FROM server_settings") == []


async def test_each_choice_is_saved_shown_and_can_be_taken_back(club):
    boss, news = club.manager(), club.guild.create_text_channel("news")
    role = club.guild.create_role("Gamers", mentionable=True)
    choices = {"channels": [club.channel, news], "announcements": [news], "role": [role]}
    for setting, things in choices.items():
        await choose(club, boss, setting, *things)
    await club.restart()

    page = await page_of(club, boss)

    filled = [[it.id for it in menu.default_values] for menu in components(page)[:3]]
    assert filled == [[thing.id for thing in things] for things in choices.values()]
    assert f"go to {news.mention}" in text_of(page)
    assert "⚠️" not in text_of(page)
    for setting in choices:
        await choose(club, boss, setting)
    assert club.sql("SELECT document FROM server_settings") == [("{}",)]


async def test_nothing_is_stored_that_the_page_does_not_offer(club):
    boss, category = club.manager(), club.guild.create_category("Hall")
    elsewhere = club.env.create_guild("Bree").create_text_channel("pony")
    assert "never ping" in text_of(await choose(club, boss, "role", club.guild.default_role))
    page = await page_of(club, boss)
    for argument, values in [
        ("channels", [elsewhere.id]),
        ("announcements", [category.id]),
        ("role", [club.channel.id]),
        ("role", ["²"]),
        ("game:chess", []),
        ("pace:fast", []),
    ]:
        result = await club.forge(boss, page, f"h::setup::{argument}", [*map(str, values)])
        assert "Server setup" not in whispered(result)
    assert club.sql("SELECT * FROM server_settings") == []


async def test_a_plain_start_takes_the_default_game_and_pace_and_a_rematch_keeps_its_own(club):
    boss = club.manager()
    await club.begin("hobbiton", pace="relaxed")
    await club.confirm(club.ben, "leave", "Resign")
    first_game = labels(await page_of(club, boss))[0]
    for label in (first_game, "Pace: as last played", "Pace: Live", "Pace: Slow (12 h)"):
        await club.press_private(boss, label)

    await club.command(club.ann, "start")

    table = (await club.match()).table
    assert (table.game_id, table.pace, table.yet_to_accept) == ("hobbiton", "slow", [])
    await club.press(club.ann, "Leave")
    await club.ann.click(club.results()[0], label="Rematch")
    assert (await club.match()).table.pace == "relaxed"


async def test_what_was_deleted_is_shown_with_its_remedy_and_stops_no_game(club):
    boss, den = club.manager(), club.guild.create_text_channel("den")
    role = club.guild.create_role("Gamers", mentionable=True)
    await club.set_up(channels=(den.id,), announcements=den.id, role=role.id)
    club.env.backend.delete_channel(den.id)
    club.env.backend.delete_role(club.guild.id, role.id)

    assert text_of(await page_of(club, boss)).count("press **Clear deleted**") == 3

    await club.open("hobbiton")
    await club.press(club.ann, "Invite")
    assert labels(club.private(club.ann)[-1]) == ["Close to everyone else"]
    await club.press_private(boss, "Clear deleted")
    assert "⚠️" not in text_of(club.private(boss)[-1])


async def test_the_announcements_channel_needs_no_permission_for_pictures(club):
    boss, denied = club.manager(), discord.PermissionOverwrite(attach_files=False)
    news = club.guild.create_text_channel("news", overwrites={club.guild.me: denied})
    await club.set_up(announcements=news.id)

    text = text_of(await page_of(club, boss))

    assert news.mention in text
    assert "⚠️" not in text


async def test_a_lost_permission_and_a_role_that_cannot_be_mentioned_are_shown(club):
    boss, role = club.manager(), club.guild.create_role("Gamers")
    await club.env.settle()

    def denying(name, *permissions):
        denied = discord.PermissionOverwrite(**dict.fromkeys(permissions, False))
        return club.guild.create_text_channel(name, overwrites={club.guild.me: denied})

    den = denying("den", "attach_files", "mention_everyone")
    news, hall = denying("news", "send_messages"), denying("hall", "mention_everyone")
    await club.set_up(channels=(den.id, hall.id), announcements=news.id, role=role.id)

    text = text_of(await page_of(club, boss))

    assert f"I need **Attach Files** in {den.mention}. Allow" in text
    assert f"I need **Send Messages** in {news.mention}. Allow" in text
    assert "Allow anyone to @mention this role" in text
    await club.command(club.ann, "start", hall)
    await club.press(club.ann, "Invite", hall)
    assert labels(club.private(club.ann, hall)[-1]) == ["Close to everyone else"]


async def test_the_role_is_pinged_when_a_host_asks_and_once_in_15_minutes(club):
    role, thread = club.guild.create_role("Gamers", mentionable=True), club.thread()
    await club.set_up(role=role.id)
    pinged = watch_pings(club)
    await club.open("hobbiton", people=1)
    await club.command(club.ben, "start", thread)
    assert pinged == []

    assert "I have pinged" in await ask_for_players(club, club.ann)

    await club.cat.click(club.invitations()[0], label="Join")
    await club.restart(downtime=14 * MINUTE)
    assert "can be pinged again" in await ask_for_players(club, club.ben, thread)
    assert pinged == [role.id]
    await club.env.advance_time(MINUTE + 1)
    await ask_for_players(club, club.ben, thread)
    assert pinged == [role.id, role.id]
    await club.press_private(club.ben, "Close to everyone else", thread)
    await club.press(club.ann, "Start")
    assert club.invitations() == club.invitations(thread) == []


async def test_a_role_ping_that_goes_out_late_starts_the_wait_again(club):
    role = club.guild.create_role("Gamers", mentionable=True)
    await club.set_up(role=role.id)
    await club.open("hobbiton", people=1)
    club.env.inject_error("POST", "/channels/*/messages", status=503, code=0, times=1)
    with club.holding_frames():
        assert "not gone out yet" in await ask_for_players(club, club.ann)
        await club.restart(downtime=10 * MINUTE)
    assert len(club.invitations()) == 1
    await club.env.advance_time(6 * MINUTE)
    assert "can be pinged again" in await ask_for_players(club, club.ann)


@pytest.mark.parametrize("code", LANGUAGES.readers)
def test_the_page_at_its_longest_fits(code):
    *channels, news, role = range(10**18, 10**18 + MOST_CHANNELS + 2)
    names = ("send_messages_in_threads", "embed_links", "attach_files")
    lacking = {it: names[n % 3 :] + names[: n // 3] for n, it in enumerate(channels)}
    settings = ServerSettings(tuple(channels), "quest", "slow", news, role)
    page = setup_page(
        LANGUAGES.reader(code), 1, settings, Faults(frozenset(), lacking, names, True)
    )
    assert_within_limits(page)


async def test_games_start_only_in_the_chosen_channels_and_their_threads(club):
    general = club.guild.create_text_channel("general")
    await club.set_up(channels=(club.channel.id,))

    refusal = whispered(await club.command(club.ann, "start", general))

    assert f"keeps its games in <#{club.channel.id}>" in refusal
    assert club.boards(general) == []
    for place in (club.channel, club.thread()):
        await club.command(club.ann, "start", place)
        assert club.board(place)


async def test_a_server_that_has_only_settings_is_deleted_like_any_other(club):
    await club.set_up(pace="slow")
    await club.stop_bot()
    kick(club)
    await club.restart()
    assert club.sql("SELECT guild FROM server_settings") == [(club.guild.id,)]

    await club.restart(downtime=31 * DAY)

    assert club.sql("SELECT * FROM server_settings") == []
