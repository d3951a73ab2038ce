"""What commit 24886e9 stored, opened by today's bot. Nothing in its folder is ever regenerated.

`club.db` has one finished game for each record beside it, all from the first channel. The other
four channels have a paused Quest, a Hobbiton with both votes open, a Quest from which Ben is away,
and a lobby. Eve is forgotten.
"""

import json
from hashlib import sha256

import pytest

from tests.bot.cli.test_edition import run
from tests.bot.cli.test_verify import ENDINGS, verify
from tests.club import components, labels, said, text_of, whispered
from tests.cogs.test_history import browse, listed
from tests.cogs.test_stored_data import finish
from tests.cogs.time.watch import DAY
from tests.fixtures.make_database import move_to_the_stored_server, put_in_place
from tests.seasons import announcements, until_the_month_ends

FOLDER = ENDINGS.parent


def test_the_fixtures_are_as_that_release_made_them():
    files = [FOLDER / "club.db", FOLDER / "quest.toml", *sorted(ENDINGS.glob("*.json"))]
    digest = sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
    assert digest == "8adc96b48d42dd6010845c3a36c2fa4662cb5524271fe0e93a7387a9ae3a94ac"


@pytest.fixture
async def channels(club, tmp_path):
    channels = await move_to_the_stored_server(club)
    copy = put_in_place(FOLDER / "club.db", tmp_path / "old.db")
    club.settings = club.settings.model_copy(update={"database": copy})
    club.channel = channels[0]
    await club.restart(downtime=25 * DAY)
    return dict(zip(("finished", "paused", "voting", "away", "lobby"), channels, strict=True))


async def show(club, channel):
    """This Discord has never seen the stored messages."""
    club.channel = channel
    await club.command(club.eve, "table")
    return (await club.match()).table.id


def test_its_edition_still_passes():
    assert run("edition", "check", FOLDER / "quest.toml").exit_code == 0


async def test_the_month_of_the_upgrade_is_announced_when_it_ends(club, channels):
    await club.restart(downtime=until_the_month_ends(club) + 1)
    assert "**Ann** is the champion of" in text_of(*announcements(club, channels["finished"]))


async def test_months_that_ended_before_the_upgrade_get_champions_in_silence(club, tmp_path):
    channels = await move_to_the_stored_server(club)
    copy = put_in_place(FOLDER / "club.db", tmp_path / "old.db")
    club.settings = club.settings.model_copy(update={"database": copy})

    await club.restart(downtime=until_the_month_ends(club) + 1)

    assert [announcements(club, channel) for channel in channels] == [[]] * len(channels)
    assert "January 2026 season" in whispered(await club.command(club.ann, "stats", channels[0]))
    assert club.sql("SELECT * FROM wake_ups WHERE job = 'season'") == []


async def test_ratings_are_rebuilt_once_by_todays_rules(club, channels):
    ratings = (
        "SELECT name, points FROM standings JOIN players ON id = player WHERE tier AND game = ?"
    )
    hobbiton = dict(club.sql(ratings, "hobbiton"))

    # They shared a win, which paid 46 each.
    assert (hobbiton["Ben"], hobbiton["Dan"]) == (1100, 1100)
    assert club.sql("SELECT * FROM results WHERE awaits_rebuild") == []
    month = said(await club.command(club.eve, "leaderboard", game="quest", period="month"))
    # Neither the win over the AI, nor the game that Ben won without a move, is left in it.
    assert "Ann**: **2** points · 2 wins in 3 games" in month
    assert "Ben**: **0** points · 1 win in 3 games" in month
    before = club.sql("SELECT * FROM standings")
    await club.restart()
    assert club.sql("SELECT * FROM standings") == before


async def test_every_finished_game_keeps_its_story_and_a_record_that_verifies(
    club, channels, tmp_path, monkeypatch
):
    monkeypatch.setattr("bot.throttle.CLICKS", 1000)
    monkeypatch.setattr("engine.storage.history.PAGE", 20)
    kept = [json.loads(path.read_bytes()) for path in ENDINGS.glob("*.json")]
    page = await browse(club, club.eve)
    # The game of the deleted channel is for its players.
    assert len(listed(page)) == len(kept) - 1

    for old in kept:
        page = await browse(club, club.ann)
        await club.ann.select(page, [old["table"]], custom_id=components(page)[0].custom_id)
        page = club.private(club.ann)[-1]
        assert "page 1 of" in whispered(await club.ann.click(page, label="Story"))
        await club.ann.click(page, label="Record")
        (attachment,) = club.private(club.ann)[-1].attachments
        (path := tmp_path / "record.json").write_bytes(await attachment.read())
        new = json.loads(path.read_bytes())
        assert (new["result"], new["moves"]) == (old["result"], old["moves"])
        assert verify(path)[0] == 0


async def test_its_paused_game_resumes_without_an_ambush(club, channels):
    await show(club, channels["paused"])
    await club.press(club.ben, "Resume")
    assert "the clock waits up to a day for **Ann**" in text_of(club.board())
    await finish(club, club.channel)
    assert "wins" in text_of(*club.results())


async def test_its_open_votes_can_be_answered_with_its_own_buttons(club, channels):
    table_id = await show(club, channels["voting"])
    assert {"Agree to pause", "Agree to end", "Decline"} < set(labels(club.board()))

    await club.forge(club.cat, club.board(), f"h:{table_id}:pause::")
    assert "The game is paused" in text_of(club.board())
    for member in (club.ben, club.cat):
        await club.forge(member, club.board(), f"h:{table_id}:end::")

    assert "agreed to call it off" in text_of(*club.results())


async def test_its_away_player_has_their_missed_turns_counted(club, channels):
    await show(club, channels["away"])
    # That release had him ranked last, with 4 of his 10 moves made by the AI.
    assert "missed 2 of your 8 turns" in whispered(await club.press(club.ben, "I'm back"))
    await finish(club, club.channel)
    assert "wins" in text_of(*club.results())


async def test_its_lobby_keeps_the_terms_that_its_people_joined_on(club, channels):
    table_id = await show(club, channels["lobby"])
    await club.forge(club.cat, club.board(), f"h:{table_id}:join::")
    await club.press(club.ann, "Settings")

    await club.choose(club.ann, "pace", "live")

    assert "**Ben** and **Cat** must **Accept**" in text_of(club.board())
