"""Ways out of a lost game, and ways to farm wins."""

import pytest

from engine.storage import rebuild
from tests.club import is_over, said, text_of, whispered
from tests.cogs.time.watch import DAY, ask_to_pause, miss, wait_only_for

CAPPED = "three rated games together"


def points(club):
    return dict(
        club.sql("SELECT name, points FROM standings JOIN players ON id = player WHERE tier > 0")
    )


async def ann_beats_ben(club, channel=None, **options):
    await club.begin("hobbiton", channel=channel, **options)
    return await ben_resigns(club, channel)


async def ben_resigns(club, channel=None):
    await club.command(club.ben, "leave", channel)
    await club.press_private(club.ben, "Resign", channel)
    return text_of(club.results(channel)[-1])


@pytest.mark.parametrize("command", ["leave", "end"])
async def test_leaving_or_ending_alone_is_a_rated_loss_that_the_result_shows(club, command):
    await club.begin("quest", ai=1)
    await club.confirm(club.ben, command, "Resign")
    await club.restart()

    assert points(club) == {"Ann": 1138, "Ben": 927}
    assert "rating 1000 → **1138** (+138)" in text_of(*club.results())
    assert "resigned, rating 1000 → **927** (-73)" in text_of(*club.results())


@pytest.mark.parametrize("pace", ["live", "slow"])
async def test_idling_against_a_clock_is_a_rated_loss_whatever_the_ai_scores(club, pace):
    await club.begin("quest", pace=pace)
    await miss(club, club.ben)
    await miss(club, club.ben)

    await club.skip(is_over)

    assert "ranked last" in text_of(*club.results())
    assert points(club) == {"Ann": 1138, "Ben": 927}


async def test_idling_with_no_clock_is_a_rated_loss_that_gains_the_other_nothing(club):
    await club.begin("quest", pace="relaxed")
    await wait_only_for(club, club.ben)

    await club.env.advance_time(7 * DAY + 60)

    assert points(club) == {"Ben": 927}
    assert "rating 1000 → **927**" in text_of(*club.results())


async def test_asking_to_pause_does_not_put_off_the_loss_with_no_clock(club):
    await club.begin("quest", pace="relaxed")
    await wait_only_for(club, club.ben)
    await club.env.advance_time(5 * DAY)
    await ask_to_pause(club, club.ben)

    await club.env.advance_time(3 * DAY)

    assert points(club) == {"Ben": 927}


async def test_one_player_cannot_stop_the_clock_and_the_other_can_end_a_pause(club):
    await club.begin("quest")
    await ask_to_pause(club, club.ben)
    assert (await club.match()).table.stop is None
    await club.press(club.ann, "Agree to pause")
    await club.press(club.ann, "Resume")
    assert "has had its pause" in whispered(await ask_to_pause(club, club.ben))

    await miss(club, club.ben)
    await miss(club, club.ben)
    await club.skip(is_over)

    assert points(club) == {"Ann": 1138, "Ben": 927}


async def test_a_pairs_fourth_game_in_a_day_is_unrated_whoever_else_sits_down(club):
    for _ in range(3):
        assert "rating" in await ann_beats_ben(club)
    before = points(club)

    assert CAPPED in await ann_beats_ben(club, ai=1)
    await club.open("hobbiton", people=3)
    assert CAPPED in text_of(club.board())
    await club.press(club.ann, "Start")
    await club.confirm(club.cat, "leave", "Resign")
    assert CAPPED in await ben_resigns(club)
    assert points(club) == before

    await club.env.advance_time(DAY + 60)
    assert "rating" in await ann_beats_ben(club)


async def test_being_forgotten_and_coming_back_does_not_lift_the_cap(club):
    for _ in range(3):
        await ann_beats_ben(club)
    forget = "UPDATE players SET user = NULL, name = NULL WHERE name = 'Ben'"
    await club.bot.database.write(lambda db: db.execute(forget).rowcount)

    assert "Ben" not in said(await club.command(club.ann, "leaderboard", game="hobbiton"))
    assert CAPPED in await ann_beats_ben(club)


async def test_a_game_that_began_rated_stays_rated_and_a_called_off_one_is_not_counted(club):
    await club.begin("hobbiton")
    await club.confirm(club.moderator(), "end", "End the game")
    await club.begin("hobbiton")
    side = club.guild.create_text_channel("side")

    capped = [CAPPED in await ann_beats_ben(club, side) for _ in range(3)]

    assert capped == [False, False, True]
    assert "rating" in await ben_resigns(club)
    replayed = await club.bot.database.report(rebuild.replay, club.guild.id, "hobbiton")
    assert [rating.games for rating in replayed.ratings.values()] == [3, 3]
    assert replayed.unsaved == []
