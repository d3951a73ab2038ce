"""Asking to pause, and to call a game off."""

import pytest

from bot.repeats import REPEAT_WITHIN
from tests.club import labels, said, text_of, whispered
from tests.cogs.time.watch import (
    DAY,
    EARLY,
    MINUTE,
    ask_to_pause,
    go_away,
    makers,
    miss,
    move_on_offer,
    notices,
    pause,
    pinged,
    seconds_left,
    shown,
    wait_only_for,
)

ASK, AGREE = "Ask to call it off", "Agree to call it off"


def endings(club):
    return [ending for (ending,) in club.sql("SELECT ending FROM tables")]


@pytest.mark.parametrize("votes_before_leaving", [0, 1])
async def test_someone_who_left_the_server_while_away_does_not_block_a_vote_to_end(
    club, votes_before_leaving
):
    await club.begin("quest", people=3)
    await miss(club, club.cat)
    await miss(club, club.cat)
    votes = [(club.ann, "Ask to call it off"), (club.ben, "Agree to call it off")]

    for number, (member, label) in enumerate(votes):
        if number == votes_before_leaving:
            assert "The AI plays for **Cat**" in shown(club)
            club.guild.remove_member(club.cat)
        await club.confirm(member, "end", label)

    assert club.sql("SELECT ending FROM tables") == [("agreed",)]
    losers = "SELECT name FROM seats JOIN players ON id = player WHERE forfeit = 'resigned'"
    assert club.sql(losers) == [("Cat",)]


@pytest.mark.parametrize(("pace", "wait"), [("live", 10 * MINUTE), ("slow", DAY)])
async def test_someone_away_is_pinged_and_keeps_a_loss_unless_they_come_back(club, pace, wait):
    await club.begin("quest", pace=pace)
    await club.get_going()
    await go_away(club, club.ben)
    pings, moves = pinged(club).count(club.ben.id), makers(club)

    await club.confirm(club.ann, "end", ASK)

    (notice,) = notices(club)
    assert pinged(club).count(club.ben.id) == pings + 1
    assert seconds_left(club, notice) == seconds_left(club) == wait
    await club.env.advance_time(wait - EARLY)
    assert (endings(club), makers(club)) == ([None], moves)
    await club.env.advance_time(EARLY)
    assert "void, but still counts as a loss for **Ben**" in text_of(*club.results())
    assert club.placings() == {"Ann": (None, None, 0), "Ben": (None, "absent", 0)}
    assert club.points() == {"Ben": 927}


@pytest.mark.parametrize("way_on", ["I'm back", "Withdraw"])
async def test_the_game_goes_on_with_a_whole_turn_if_it_is_not_called_off_after_all(club, way_on):
    await club.begin("quest")
    await go_away(club, club.ben)
    click = await move_on_offer(club, club.ann)
    await club.confirm(club.ann, "end", ASK)
    await club.env.advance_time(9 * MINUTE)
    assert "being called off" in said(await club.forge(*click))

    await club.press(club.ben if way_on == "I'm back" else club.ann, way_on)

    assert (seconds_left(club), notices(club)) == (120, [])
    assert ("Agree to end" in labels(club.board())) == (way_on == "I'm back")
    await club.env.advance_time(MINUTE + EARLY)
    assert endings(club) == [None]


async def test_someone_who_agreed_before_going_away_keeps_no_loss(club):
    await club.begin("quest", people=3)
    await miss(club, club.cat)
    await wait_only_for(club, club.cat)
    await club.confirm(club.cat, "end", ASK)
    await club.env.advance_time(seconds_left(club) + 1)
    assert "The AI plays for **Cat**" in shown(club)

    for member in (club.ann, club.ben):
        await club.confirm(member, "end", AGREE)

    assert set(club.placings().values()) == {(None, None, 0)}


@pytest.mark.parametrize("motion", ["pause", "end"])
@pytest.mark.parametrize("fate", ["moves on", "withdrawn", "declined"])
async def test_an_offer_that_is_over_cannot_be_taken_up(club, motion, fate):
    await club.begin("quest", pace="relaxed")
    await (
        ask_to_pause(club, club.ann) if motion == "pause" else club.confirm(club.ann, "end", ASK)
    )
    await (club.press(club.ben, "More") if motion == "pause" else club.command(club.ben, "end"))
    page = club.private(club.ben)[-1]

    if fate == "moves on":
        await club.move(club.ann)
    elif fate == "withdrawn":
        await club.press_private(club.ann, "Withdraw")
    else:
        await club.press(club.ben, "Decline")

    assert not [label for label in labels(club.board()) if label.startswith("Agree")]
    assert ("**Ben** declined" in shown(club)) == (fate == "declined")
    before = club.stored()
    late = await club.ben.click(page, label="Agree to pause" if motion == "pause" else AGREE)
    assert "out of date" in whispered(late)
    assert club.stored() == before


async def test_one_no_ends_a_vote_to_pause_only_when_it_can_no_longer_pass(club):
    await club.begin("quest", people=3)
    await ask_to_pause(club, club.ann)
    await club.press(club.ben, "Decline")
    await club.env.advance_time(REPEAT_WITHIN + 1)
    assert "already declined" in whispered(await club.press(club.ben, "Decline"))

    await club.press(club.cat, "Agree to pause")

    assert "The game is paused" in shown(club)


async def test_a_vote_to_pause_is_counted_again_when_someone_goes_away(club):
    await club.begin("quest")
    await miss(club, club.ben)
    await wait_only_for(club, club.ben)
    await ask_to_pause(club, club.ann)

    await club.env.advance_time(seconds_left(club) + 1)

    assert "The game is paused" in shown(club)


async def test_a_vote_to_end_is_counted_again_when_someone_resigns(club):
    await club.begin("quest", people=3)
    await club.confirm(club.ann, "end", ASK)
    await club.confirm(club.ben, "end", AGREE)

    await club.confirm(club.cat, "leave", "Resign")

    assert endings(club) == ["agreed"]
    assert club.placings()["Cat"] == (None, "resigned", 0)


async def test_nobody_can_ping_the_absent_without_limit(club):
    await club.begin("quest")
    await go_away(club, club.ben)
    for _ in range(3):
        await club.confirm(club.ann, "end", ASK)
        await club.press(club.ann, "Withdraw")

    assert "asked 3 times" in whispered(await club.confirm(club.ann, "end", ASK))


async def test_every_vote_can_be_answered_from_the_fullest_table(club):
    await club.begin("hobbiton", people=4)
    await go_away(club, club.dan)
    await club.play(until=lambda match: match.state.phase == "match")
    await ask_to_pause(club, club.ann)
    await club.confirm(club.ben, "end", ASK)

    assert len(club.board().components) == 5
    assert {"I'm back", "Agree to pause", "Agree to end", "Decline"} < set(labels(club.board()))
    await club.press(club.cat, "More")
    assert {"Help", "My peek", "Log"} < set(labels(club.private(club.cat)[-1]))


async def test_every_confirmation_can_be_cancelled(club):
    await club.begin("quest")
    await club.command(club.ann, "leave")
    await club.command(club.ben, "end")
    await club.command(moderator := club.moderator(), "end")
    await club.command(club.cat, "privacy")
    await club.press_private(club.cat, "Forget me in this server")
    before = club.stored()

    for member in (club.ann, club.ben, moderator, club.cat):
        await club.press_private(member, "Cancel")
        (page,) = (m for m in club.private(member) if "Cancelled" in m.content)
        assert labels(page) == []

    assert club.stored() == before


async def test_after_a_long_pause_a_seats_clock_starts_when_its_owner_clicks(club, game):
    await club.begin(game)
    await wait_only_for(club, club.ann)
    await pause(club)
    await club.env.advance_time(2 * DAY)
    pings = pinged(club).count(club.ann.id)

    await club.press(club.ben, "Resume")

    assert pinged(club).count(club.ann.id) == pings + 1
    assert "the clock waits up to a day for **Ann**" in shown(club)
    await club.env.advance_time(DAY / 2)
    assert "timeout" not in makers(club)
    await club.press(club.ann, "Help")
    assert seconds_left(club) == 120
    await club.env.advance_time(120)
    assert "timeout" in makers(club)


async def test_after_a_long_pause_a_seats_clock_starts_a_day_after_its_ping(club):
    await club.begin("quest")
    await pause(club)
    await club.env.advance_time(11 * MINUTE)
    await club.press(club.ben, "Resume")

    await club.env.advance_time(DAY + 120 - EARLY)
    assert makers(club) == ["timeout"]  # Ben's own clock ran
    await club.env.advance_time(EARLY)

    assert makers(club) == ["timeout"] * 2
    assert seconds_left(club) == 120


@pytest.mark.parametrize("cause", ["pause", "outage"])
async def test_whoever_comes_back_hours_later_cannot_catch_the_other_asleep(club, cause):
    await club.begin("quest")
    if cause == "pause":
        await pause(club)
        await club.env.advance_time(11 * MINUTE)
        await club.press(club.ben, "Resume")
        await club.env.advance_time(DAY / 2)
    else:
        await club.restart(downtime=DAY / 2)

    for _ in range(10):
        if club.ann in await club.awaited():
            await club.move(club.ann)
        await club.env.advance_time(100)

    assert makers(club).count("timeout") == 1
    assert "the clock waits up to a day for **Ben**" in shown(club)


async def test_anyone_who_withdraws_while_the_absent_are_waited_for_ends_the_vote(club):
    await club.begin("quest", people=3)
    await go_away(club, club.cat)
    await club.confirm(club.ann, "end", ASK)
    await club.confirm(club.ben, "end", AGREE)

    await club.press(club.ben, "Withdraw")

    assert "Agree to end" not in labels(club.board())


async def test_leaving_the_server_during_a_pause_is_still_resigning(club):
    await club.begin("quest")
    await pause(club)
    club.guild.remove_member(club.ben)

    await club.env.advance_time(31 * DAY)

    assert club.placings() == {"Ann": (1, None, 1), "Ben": (2, "resigned", 0)}
