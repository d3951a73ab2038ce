import discord
import pytest

from bot.screens.languages import LANGUAGES
from bot.screens.markup import length
from bot.screens.reader import ENGLISH
from bot.screens.results.champions import announcement, hall_of_fame, title_parts
from bot.screens.screen import CONTENT_LIMIT
from engine.model.schedule import DAY, HOUR
from engine.model.table import Person
from engine.storage.errors import StorageError
from engine.storage.rankings import seasons
from engine.storage.rankings.hall_of_fame import PAGE_SIZE, Contest, Page
from tests.club import labels, said, text_of, whispered
from tests.cogs.privacy.traces import forget
from tests.cogs.test_history import open_newest
from tests.cogs.test_ratings import ann_beats_ben
from tests.pseudo import PSEUDO, english_in
from tests.seasons import announcements, until_the_month_ends

WON = "🏆 **Ann** is the champion of Hobbiton, with 1 point."


async def end_the_month(club, late_by=1):
    await club.restart(downtime=until_the_month_ends(club) + late_by)


async def hall(club):
    board = (await club.command(club.eve, "leaderboard")).response.message
    return whispered(await club.eve.click(board, label="Hall of fame"))


async def stats(club, member):
    return whispered(await club.command(club.eve, "stats", player=member))


async def announce_in(club, channel):
    await club.bot.servers.change(club.guild.id, announcements=channel.id)


def refuse_posts(club, channel, **fault):
    club.env.inject_error("POST", f"/channels/{channel.id}/messages", **fault)


async def test_the_champion_is_announced_at_midnight_once_and_kept(club):
    await ann_beats_ben(club)
    assert "no champion yet" in await hall(club)
    await club.restart(downtime=until_the_month_ends(club) - 60)
    await club.env.advance_time(50)
    assert announcements(club) == []

    await club.env.advance_time(20)

    (posted,) = announcements(club)
    assert f"### The January 2026 season is over\n{WON}" in text_of(posted)
    assert posted.mentions == []
    assert "🏆 **Ann**\n-# Hobbiton: January 2026 season" in await hall(club)
    assert "1 title\n🏆 Hobbiton: January 2026 season" in await stats(club, club.ann)
    assert "title" not in await stats(club, club.ben)
    fresh = whispered(await club.ben.click(posted, label="This season"))
    assert "Hobbiton: February 2026 season\nNobody has finished" in fresh
    await end_the_month(club)
    assert len(announcements(club)) == 1
    assert club.sql("SELECT * FROM wake_ups WHERE job = 'season'") == []


async def test_months_of_downtime_end_in_one_announcement_in_the_chosen_channel(club):
    await announce_in(club, news := club.guild.create_text_channel("news"))
    await ann_beats_ben(club)

    await end_the_month(club, late_by=100 * DAY)
    await club.restart()

    assert WON in text_of(*announcements(club, news))
    assert announcements(club) == []


@pytest.mark.parametrize("fault", ["deleted", "forbidden", "refused"])
async def test_an_unusable_channel_gives_way_to_where_the_games_were_played(club, fault):
    muted = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    news = club.guild.create_text_channel("news", overwrites=muted if fault == "forbidden" else {})
    await announce_in(club, news)
    await ann_beats_ben(club, club.thread())
    if fault == "deleted":
        club.env.backend.delete_channel(news.id)
    elif fault == "refused":
        refuse_posts(club, news, status=403, code=50013, times=None)

    await end_the_month(club)

    assert WON in text_of(*announcements(club))


async def test_a_refused_announcement_is_tried_again_for_a_week(club):
    await ann_beats_ben(club)
    refuse_posts(club, club.channel, status=403, code=50013, times=2)
    await end_the_month(club)
    assert announcements(club) == []
    await club.env.advance_time(HOUR)
    assert len(announcements(club)) == 1

    await ann_beats_ben(club)
    refuse_posts(club, club.channel, status=403, code=50013, times=None)
    await end_the_month(club)
    await club.restart(downtime=8 * DAY)

    assert club.sql("SELECT * FROM wake_ups WHERE job = 'season'") == []
    assert "February 2026 season" in await hall(club)


async def test_a_post_that_was_never_recorded_is_found_days_later(club, monkeypatch):
    async def die(*arguments):
        raise StorageError("The process is gone.")

    await ann_beats_ben(club)
    with monkeypatch.context() as patch:
        patch.setattr(seasons, "note_announced", die)
        await end_the_month(club)
        await announce_in(club, news := club.guild.create_text_channel("news"))
        await club.stop_bot()
    (posted,) = announcements(club)

    await club.restart(downtime=3 * DAY)

    assert (len(announcements(club)), announcements(club, news)) == (1, [])
    assert club.sql("SELECT stage, message FROM seasons") == [("announced", posted.id)]


async def test_a_void_changes_the_hall_the_stats_and_the_announcement(club):
    await ann_beats_ben(club)
    await club.env.advance_time(60)
    await club.begin("hobbiton")
    await club.get_going()
    await club.confirm(club.ann, "leave", "Resign")
    await end_the_month(club)
    assert "**Ann** and **Ben** are joint champions" in text_of(*announcements(club))
    boss = club.manager()

    await boss.click(await open_newest(club, boss), label="Void")
    await club.press_private(boss, "Void the game")

    assert WON in text_of(*announcements(club))
    assert "Ben" not in await hall(club)
    assert "title" not in await stats(club, club.ben)


async def test_a_forgotten_champion_is_unnamed_and_nobody_inherits_the_title(club):
    await ann_beats_ben(club)
    await end_the_month(club)

    await forget(club, club.ann)

    for text in (text_of(*announcements(club)), await hall(club)):
        assert "🏆 1 forgotten player" in text
        assert "Ann" not in text and "Ben" not in text
    assert "title" not in await stats(club, club.ann)


async def test_the_halls_buttons_take_only_a_page(club):
    board = (await club.command(club.eve, "leaderboard")).response.message
    assert "Hall of fame" in said(await club.forge(club.eve, board, "h::fame::99"))
    assert labels(*club.private(club.eve)) == ["This season"]
    for argument in ("", "-1", "x"):
        assert "do not know" in whispered(await club.forge(club.cat, board, f"h::fame::{argument}"))


@pytest.mark.parametrize("reader", [*LANGUAGES.readers.values(), PSEUDO])
def test_a_crowd_of_joint_champions_with_long_names_fits_and_is_translated(reader):
    crowd = [Person(n, 10**17 + n, "*_" * 15 + str(n)) for n in range(40)] + [
        Person(40, None, None)
    ]
    cups = [Contest(1, kind, "2026-09", "quest", 1e9) for kind in ("season", "tournament")]
    cups *= PAGE_SIZE // 2
    texts = [
        hall_of_fame(reader, Page(0, 2, [(cup, crowd) for cup in cups]), 1).text,
        announcement(reader, "2026-09", [seasons.Title("quest", crowd, 2)]).text,
        announcement(reader, "2026-09", []).text,
        *title_parts(reader, cups),
    ]
    assert max(map(length, texts)) <= CONTENT_LIMIT
    if reader is PSEUDO:
        assert english_in("\n".join(texts)) == []
    elif reader is ENGLISH:
        assert texts[0].count("28 others and 1 forgotten player") == PAGE_SIZE
