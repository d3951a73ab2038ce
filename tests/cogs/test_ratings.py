"""Ways out of a lost game, and ways to farm wins."""

import pytest

from engine.storage.rankings import rebuild
from tests.club import is_over, said, text_of, whispered
from tests.cogs.privacy.traces import forget
from tests.cogs.time.watch import DAY, ask_to_pause, miss, wait_only_for
from tests.engine.storage.seasons import add_players, finish

CAPPED = "three rated games together"


async def ann_beats_ben(club, channel=None, **options):
    await club.begin("hobbiton", channel=channel, **options)
    return await ben_resigns(club, channel)


async def ben_resigns(club, channel=None):
    await club.get_going(channel)
    await club.command(club.ben, "leave", channel)
    await club.press_private(club.ben, "Resign", channel)
    return text_of(club.results(channel)[-1])


@pytest.mark.parametrize("command", ["leave", "end"])
async def test_leaving_or_ending_alone_is_a_rated_loss_that_the_result_shows(club, command):
    await club.begin("quest", ai=1)
    await club.get_going()
    await club.confirm(club.ben, command, "Resign")
    await club.restart()

    assert club.points() == {"Ann": 1138, "Ben": 927}
    assert "rating 1000 → **1138** (+138)" in text_of(*club.results())
    assert "resigned, rating 1000 → **927** (-73)" in text_of(*club.results())


@pytest.mark.parametrize("pace", ["live", "slow"])
async def test_idling_against_a_clock_is_a_rated_loss_whatever_the_ai_scores(club, pace):
    await club.begin("quest", pace=pace)
    await club.get_going()
    await miss(club, club.ben)
    await miss(club, club.ben)

    await club.skip(is_over)

    assert "ranked last" in text_of(*club.results())
    assert club.points() == {"Ann": 1138, "Ben": 927}


async def test_idling_with_no_clock_is_resigning(club):
    await club.begin("quest", pace="relaxed")
    await club.get_going()
    await wait_only_for(club, club.ben)

    await club.env.advance_time(7 * DAY + 60)

    assert club.points() == {"Ann": 1138, "Ben": 927}
    assert "resigned, rating 1000 → **927**" in text_of(*club.results())


async def test_asking_to_pause_does_not_put_off_the_loss_with_no_clock(club):
    await club.begin("quest", pace="relaxed")
    await club.get_going()
    await wait_only_for(club, club.ben)
    await club.env.advance_time(5 * DAY)
    await ask_to_pause(club, club.ben)

    await club.env.advance_time(3 * DAY)

    assert club.points() == {"Ann": 1138, "Ben": 927}


async def test_one_player_cannot_stop_the_clock_and_the_other_can_end_a_pause(club):
    await club.begin("quest")
    await club.get_going()
    await ask_to_pause(club, club.ben)
    assert (await club.match()).table.stop is None
    await club.press(club.ann, "Agree to pause")
    await club.press(club.ann, "Resume")
    assert "has had its pause" in whispered(await ask_to_pause(club, club.ben))

    await miss(club, club.ben)
    await miss(club, club.ben)
    await club.skip(is_over)

    assert club.points() == {"Ann": 1138, "Ben": 927}


async def test_a_pairs_fourth_game_in_a_day_is_unrated_whoever_else_sits_down(club):
    for _ in range(3):
        assert "rating" in await ann_beats_ben(club)
    before = club.points()

    assert CAPPED in await ann_beats_ben(club, ai=1)
    await club.open("hobbiton", people=3)
    assert CAPPED in text_of(club.board())
    await club.press(club.ann, "Start")
    await club.get_going()
    await club.confirm(club.cat, "leave", "Resign")
    assert CAPPED in await ben_resigns(club)
    assert club.points() == before

    await club.env.advance_time(DAY + 60)
    assert "rating" in await ann_beats_ben(club)


async def test_being_forgotten_and_coming_back_does_not_lift_the_cap(club):
    for _ in range(3):
        await ann_beats_ben(club)
    forget = "UPDATE players SET user = NULL, name = NULL WHERE name = 'Ben'"
    await club.bot.database.write(lambda db: db.execute(forget))

    assert "Ben" not in said(await club.command(club.ann, "leaderboard", game="hobbiton"))
    assert "with someone who was then forgotten" in await ann_beats_ben(club)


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


async def test_two_who_share_a_win_gain_more_than_third_place(club):
    def is_shared(match):
        return is_over(match) and sorted(p.place for p in match.table.result.placings) == [
            1,
            1,
            3,
            4,
        ]

    await club.begin("hobbiton", people=4)
    await club.skip(is_shared)

    points, placings = club.points(), club.placings()
    by_place = sorted((placings[name][0], points[name]) for name in points)
    # With no tie, OpenSkill gives four newcomers 1120, 1081, 1017 and 868.
    assert by_place == [(1, 1100), (1, 1100), (3, 1017), (4, 868)]


async def test_someone_who_never_moved_loses_no_rating_and_gives_none(club):
    await club.begin("quest", people=3)
    for member in (club.ann, club.ben):
        await club.move(member)
    await club.confirm(club.cat, "leave", "Resign")
    await club.confirm(club.ben, "leave", "Resign")

    assert club.points() == {"Ann": 1138, "Ben": 927}
    assert "resigned, made no move, so is not rated" in text_of(*club.results())


async def test_the_month_counts_only_rated_games(club):
    await club.begin("hobbiton")
    await club.confirm(club.ben, "leave", "Resign")
    for _ in range(4):
        await ann_beats_ben(club)
    await club.begin("hobbiton", people=1, ai=1)
    await club.skip(is_over)

    month = said(await club.command(club.eve, "leaderboard", period="month"))

    assert "Ann**: **3** points · 3 wins in 3 games" in month
    assert "in 6 games" in said(await club.command(club.eve, "leaderboard"))


@pytest.mark.parametrize("sign_of_life", ["command", "message"])
async def test_someone_seen_to_leave_the_server_is_off_its_leaderboard_until_they_return(
    club, sign_of_life
):
    async def ranking():
        return said(await club.command(club.eve, "leaderboard"))

    await ann_beats_ben(club)
    await club.begin("hobbiton")
    club.guild.remove_member(club.ann)
    await club.env.advance_time(600)
    await club.restart()
    assert "Ann" not in await ranking()

    ann = club.guild.add_member(club.ann.user)
    await (
        club.command(ann, "rules") if sign_of_life == "command" else ann.send(club.channel, "Hi")
    )

    assert "1. Ann" in await ranking()


async def test_a_forgotten_opponent_caps_only_those_who_could_be_them_and_says_why(club):
    await club.begin("hobbiton", people=3)
    await club.confirm(club.moderator(), "end", "End the game")
    for _ in range(3):
        await ann_beats_ben(club)
    await forget(club, club.ben)
    await club.open("hobbiton", people=1)

    await club.press(club.cat, "Join")
    assert "Rated." in text_of(club.board())
    await club.press(club.dan, "Join")
    assert CAPPED not in text_of(club.board())
    assert "someone who was then forgotten" in text_of(club.board())


async def test_a_best_rating_is_never_below_the_first(club):
    await ann_beats_ben(club)
    assert "Best rating: 1000" in whispered(await club.command(club.ben, "stats"))


async def test_a_result_that_pays_a_lower_place_more_says_why_and_the_rules_explain(club):
    async def make_ann_a_regular(db):
        await add_players(db, [club.ann.id, *range(1, 31)], club.guild.id)
        for rival in range(1, 31):
            await finish(db, [club.ann.id, rival], game="hobbiton", guild=club.guild.id)

    await club.bot.database.write(make_ann_a_regular)
    assert "Ratings" not in await ann_beats_ben(club)
    await club.open("hobbiton", people=3)
    await club.press(club.ann, "Start")

    def ann_then_cat(match):
        seats = map(match.seat_of, (club.ann.id, club.cat.id))
        return is_over(match) and [match.table.result.placings[n].place for n in seats] == [1, 2]

    await club.skip(ann_then_cat)

    assert "a lower place can gain more" in text_of(club.results()[-1])
    assert "starts at 1000" in whispered(await club.command(club.cat, "rules", topic="ratings"))
