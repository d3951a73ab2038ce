"""A slow game's DM is all that its player needs."""

import re

from bot.screens.screen import Action
from engine.model import schedule
from tests.club import controls, in_phase, is_over, labels, open_club, said, text_of
from tests.cogs.time.watch import HOUR, ask_to_pause, fall_away, finish_turn, seconds_left

CUT = "Not all of it fits here"


def dm_of(club, member):
    (dm,) = club.dms(member)
    return dm


def newest_page(club, member):
    return member.user.dm_channel.history(viewer=member.user)[-1]


def story_in(message):
    return [line for line in text_of(message).splitlines() if line.startswith("> ")]


async def move_by_dm(club, member):
    dm = dm_of(club, member)
    return await member.user.click(dm, custom_id=controls(dm, Action.MOVE)[0].custom_id)


async def test_it_has_the_tables_picture_and_the_standings_and_a_quick_games_has_neither(
    tmp_path, seeded
):
    async with open_club(tmp_path / "hobbit.db", pictures=True) as club:
        await club.begin("quest", pace="slow")
        dm = dm_of(club, club.ben)
        (picture,), (on_the_table,) = dm.attachments, club.board().attachments
        assert picture.description == on_the_table.description
        assert "**Ann**\xa00💎" in text_of(dm) and "Log" in labels(dm)

        await club.begin("quest", channel=club.guild.create_text_channel("quick"))
        quick = club.dms(club.ben)[-1]
        assert not quick.attachments and "**Ann**\xa00💎" not in text_of(quick)


async def test_it_follows_moves_that_give_its_reader_nothing_new_to_press(club):
    await club.begin("quest", people=3, pace="slow")
    await move_by_dm(club, club.ann)
    await club.env.advance_time(HOUR)
    await move_by_dm(club, club.ben)
    assert "while we wait for **Cat**." in text_of(dm_of(club, club.ann))


async def test_an_away_players_dm_keeps_up_and_hides_nothing_that_they_missed(club, monkeypatch):
    monkeypatch.setattr(schedule, "RESERVE", 0)  # days take long to simulate
    await club.begin("quest", pace="slow12")
    await move_by_dm(club, club.ben)
    await fall_away(club, club.ben)
    await club.skip(lambda match: match.state.leg == 1)
    await club.env.advance_time(HOUR)

    dm = dm_of(club, club.ben)
    assert "Leg 2/" in text_of(dm) and "can change it" not in text_of(dm)
    assert (seconds_left(club, dm) or 0) >= 0
    assert "is away, so" not in text_of(dm_of(club, club.ann))

    await club.ben.user.click(dm, label="I'm back")
    dm = dm_of(club, club.ben)
    assert CUT in text_of(dm) and "AI for **Ben**" in text_of(dm)
    await club.ben.user.click(dm, label="What I missed")
    page = newest_page(club, club.ben)
    told = [text_of(page)]
    assert "page 1 of" in told[0] and "Leg 1 of" not in told[0] and "**Ben**'s" in told[0]
    while "Later" in labels(page):
        await club.ben.user.click(page, label="Later")
        page = newest_page(club, club.ben)
        told.append(text_of(page))
    assert "Bilbo reaches" in "".join(told)
    assert story_in(dm)[-1].removeprefix("> ") in told[-1]


async def test_a_short_story_is_told_whole_and_begins_at_your_last_move(club):
    await club.begin("quest", pace="slow")
    for _ in range(2):
        await finish_turn(club)
    text = text_of(dm_of(club, club.ann))
    assert "Since your last move" in text and CUT not in text and "Leg 1 of" not in text
    assert len(re.findall(r"Bids:|bids (?:highest|lowest)", text)) == 1


async def test_a_vote_can_be_cast_and_a_pause_ended_from_it(club):
    await club.begin("quest", pace="slow")
    await ask_to_pause(club, club.ann)
    await club.ben.user.click(dm_of(club, club.ben), label="Agree to pause")
    assert (await club.match()).table.stop == "paused"
    await club.ann.user.click(dm_of(club, club.ann), label="Resume")
    assert (await club.match()).table.stop is None
    assert "seed" in said(await club.ann.user.click(dm_of(club, club.ann), label="More"))


async def test_it_ends_with_everyones_place_and_score(club):
    await club.begin("quest", pace="slow")
    await club.skip(is_over, short_by=1)
    await club.play()
    (result,) = club.results()
    places = [line for line in text_of(result).splitlines() if " jewel" in line and ": " in line]
    assert len(places) >= 2
    for member in (club.ann, club.ben):
        assert set(places[:2]) <= set(text_of(dm_of(club, member)).splitlines())


async def test_my_hand_tells_the_same_story_to_someone_without_dms(club):
    await club.command(club.ben, "preferences", dms=False)
    await club.begin("quest", pace="slow")
    await club.skip(in_phase("offer"))
    assert "Since your last move" in said(await club.press(club.ben, "My hand"))
    assert club.dms(club.ben) == []


async def test_hobbiton_is_played_from_it_and_it_names_no_hole_that_the_table_does_not(club):
    await club.begin("hobbiton", people=4, pace="slow", variants=[])
    assert "assisted" not in (await club.match()).table.options.variants
    older_turns = 0
    for _ in range(10):
        await move_by_dm(club, (await club.awaited())[0])
        for wait in (0, 20):
            await club.env.advance_time(wait)
            on_the_table = story_in(club.board())
            for member in club.members[:4]:
                rest = set(story_in(dm_of(club, member))).difference(on_the_table)
                assert not re.search(r"\b[A-D][1-4]\b|lifts|finds", "".join(rest))
                older_turns += len(rest)
        assert set(on_the_table) <= set(story_in(dm_of(club, (await club.awaited())[0])))
    assert older_turns
    assert "Since your last move" not in said(await club.press(club.ann, "My peek"))


async def test_it_leads_to_the_review_of_ones_own_finished_game_only(club):
    await club.begin("quest", people=3, pace="slow")
    review = f"h::{Action.REVIEW.value}::{(await club.match()).table.id}"
    await club.confirm(club.ann, "leave", "Resign")
    assert "review" not in said(await club.forge(club.ann.user, dm_of(club, club.ann), review))
    await club.confirm(club.ben, "leave", "Resign")
    await club.env.advance_time(HOUR)
    for member in club.members[:3]:
        page = said(await member.user.click(dm_of(club, member), label="Review"))
        assert "the review" in page and ("You resigned" in page) == (member is not club.cat)

    await club.begin("quest", people=4, pace="slow")
    dm = dm_of(club, club.dan)
    assert "the review" not in said(await club.forge(club.dan.user, dm, review))
    assert "the review" in said(await club.forge(club.cat.user, club.dms(club.cat)[0], review))
