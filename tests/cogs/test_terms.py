"""Nobody is put on a shorter clock, or into a rated game, without having accepted it."""

import pytest

from bot.screens.screen import Action
from tests.club import controls, labels, text_of, whispered
from tests.cogs.test_ratings import ann_beats_ben
from tests.cogs.time.watch import DAY, MINUTE, pinged


async def change(club, setting, value):
    await club.press(club.ann, "Settings")
    if setting == "casual":
        await club.press_private(club.ann, "Casual: off" if value else "Casual: on")
    else:
        await club.choose(club.ann, setting, value)


async def has_begun(club):
    return (await club.match()).table.status == "playing"


@pytest.mark.parametrize(
    ("setting", "easy", "hard", "label"),
    [
        ("pace", "slow", "live", "Accept: Live, rated"),
        ("pace", "relaxed", "slow", "Accept: Slow (24 h), rated"),
        ("pace", "slow", "slow12", "Accept: Slow (12 h), rated"),
        ("pace", "slow48", "slow", "Accept: Slow (24 h), rated"),
        ("casual", True, False, "Accept: Live, rated"),
        ("variants", ["bitter"], [], "Accept: Live, rated"),
    ],
)
async def test_harder_terms_wait_for_those_already_seated(club, setting, easy, hard, label):
    await club.open("quest", people=1)
    await change(club, setting, easy)
    await club.press(club.ben, "Join")

    await change(club, setting, hard)

    await club.press(club.ann, "Start")
    assert not await has_begun(club)
    assert "**Ben** must **Accept**" in text_of(club.board())
    assert pinged(club) == [club.ben.id]
    assert "nothing new" in whispered(await club.press(club.ann, label))
    await club.press(club.ben, label)
    await club.press(club.ann, "Start")
    assert await has_begun(club)


async def test_easier_terms_other_options_and_terms_already_accepted_need_no_agreement(club):
    await club.open("quest", pace="relaxed", variants=["points"], level="first")
    await change(club, "casual", True)
    await change(club, "casual", False)
    await change(club, "pace", "live")

    await club.press(club.ann, "Start")

    assert (await has_begun(club), pinged(club)) == (True, [])


async def test_a_late_join_accepts_only_the_terms_that_it_was_shown(club):
    await club.open("quest", people=1, pace="slow")
    (join,) = controls(club.board(), Action.JOIN)
    await change(club, "pace", "live")

    await club.forge(club.ben, club.board(), join.custom_id)

    assert "Accept: Live, rated" in labels(club.board())


async def test_a_host_who_was_taken_over_must_accept_too(club):
    await club.open("quest", pace="slow")
    await club.press(club.ann, "Leave")
    await club.press(club.ann, "Join")
    await club.env.advance_time(3 * MINUTE)
    await club.press(club.cat, "Join")
    await club.press(club.cat, "Settings")
    await club.press_private(club.cat, "Options")
    await club.choose(club.cat, "pace", "live")

    assert "press **Accept**" in whispered(await club.press(club.cat, "Start"))
    assert pinged(club) == [club.ann.id]


async def test_a_lobby_that_said_unrated_does_not_begin_rated_when_the_cap_lifts(club):
    for _ in range(3):
        await ann_beats_ben(club)
    await club.env.advance_time(DAY - 10 * MINUTE)
    await club.open("hobbiton")
    assert "Unrated" in text_of(club.board())
    await club.env.advance_time(20 * MINUTE)

    await club.press(club.ann, "Start")

    assert "Unrated" in whispered(await club.press(club.ben, "More"))


async def test_the_opener_is_not_held_to_the_defaults_that_they_changed(club):
    await club.open("quest", people=1, pace="slow")
    await club.env.advance_time(3 * MINUTE)
    await club.press(club.ben, "Join")
    await club.press(club.ben, "Settings")
    await club.press_private(club.ben, "Options")

    await club.choose(club.ben, "pace", "live")

    assert "**Ann** must **Accept**" in text_of(club.board())
