import pytest

from bot.screens.screen import Action
from tests.club import controls, is_over, labels, said, text_of, whispered
from tests.cogs.time.watch import (
    DAY,
    EARLY,
    HOUR,
    MINUTE,
    ask_to_pause,
    finish_turn,
    go_away,
    makers,
    miss,
    move_on_offer,
    notices,
    pause,
    seat_of,
    seconds_left,
    shown,
    wait_only_for,
)


async def test_after_two_misses_the_ai_keeps_the_seat_and_the_host_passes_on(club, game):
    await club.begin(game)
    await miss(club, club.ann)
    assert "I'm back" not in labels(club.board())
    await miss(club, club.ann)
    assert "The AI plays for **Ann** until" in shown(club)
    assert (await club.match()).table.host == (await seat_of(club, club.ben)).player

    for _ in range(3):
        assert await club.awaited() == [club.ben]
        await finish_turn(club)
    assert "ai" in makers(club)
    assert "already hold" in said(await club.press(club.ben, "I'm back"))

    await club.press(club.ann, "I'm back")
    await miss(club, club.ann)
    assert "I'm back" not in labels(club.board())


async def test_misses_with_a_move_between_them_do_not_add_up(club, game):
    await club.begin(game)
    await miss(club, club.ann)
    await wait_only_for(club, club.ann)
    await finish_turn(club)
    await miss(club, club.ann)
    assert makers(club)[-1] == "timeout"
    assert "I'm back" not in labels(club.board())


@pytest.mark.parametrize("absence", ["brief", "long", "to the end"])
async def test_someone_ranks_last_if_the_ai_ends_or_plays_over_a_quarter_for_them(
    club, game, absence
):
    await club.begin(game)
    await miss(club, club.ann)
    await miss(club, club.ann)
    if absence == "long":
        await club.skip(lambda match: match.table.moves >= 70)
    if absence != "to the end":
        await club.press(club.ann, "I'm back")
    table_id, seat = (await club.match()).table.id, (await club.match()).seat_of(club.ann.id)

    await club.skip(is_over)

    ann = (await club.bot.tables.get(table_id)).table.seats[seat]
    assert (ann.attendance.missed / ann.attendance.turns > 0.25) == (absence != "brief")
    (result,) = club.results()
    lines = [line for line in text_of(result).splitlines() if "ranked last" in line]
    assert ["**Ann**" in line for line in lines] == ([] if absence == "brief" else [True])


@pytest.mark.parametrize(
    ("pace", "wait"), [("live", 2 * MINUTE), ("slow", 10 * MINUTE), ("relaxed", 10 * MINUTE)]
)
async def test_someone_who_leaves_the_server_has_resigned(club, game, pace, wait):
    await club.begin(game, people=3, pace=pace)
    await wait_only_for(club, club.ann)
    club.guild.remove_member(club.ann)

    await club.env.advance_time(wait)

    assert "resigned)" in shown(club)
    assert (await club.match()).seat_of(club.ann.id) is None
    assert makers(club)[-1] == "ai"
    assert not any(str(club.ann.id) in text_of(notice) for notice in notices(club))


async def test_a_lobby_whose_host_has_left_the_server_can_be_started_by_another(club, game):
    await club.open(game, people=3)
    club.guild.remove_member(club.ann)
    await club.env.advance_time(3 * MINUTE)
    await club.press(club.ben, "Start")
    await miss(club, club.ann)
    assert (await club.match()).seat_of(club.ann.id) is None
    assert await club.awaited()


async def test_a_table_with_nobody_active_sleeps_until_someone_is_back(club, game):
    await club.begin(game, ai=1)
    await club.env.advance_time(HOUR)
    assert "the game sleeps" in shown(club)
    assert (seconds_left(club), notices(club)) == (None, [])
    before = makers(club)
    await club.env.advance_time(HOUR)
    assert makers(club) == before

    await club.press(club.ben, "I'm back")

    assert await club.awaited() == [club.ben]
    assert seconds_left(club) == 120


async def test_a_majority_pauses_and_anyone_seated_resumes_with_a_whole_turn(club, game):
    await club.begin(game, people=3)
    click = await move_on_offer(club, (await club.awaited())[0])
    await club.env.advance_time(60)
    await pause(club)
    assert "The game is paused" in shown(club)
    assert (seconds_left(club), notices(club)) == (None, [])
    assert "paused" in said(await club.forge(*click))
    await club.env.advance_time(9 * MINUTE)
    assert "no seat" in said(await club.press(club.dan, "Resume"))

    await club.press(club.cat, "Resume")

    assert (makers(club), seconds_left(club)) == ([], 120)
    assert "had its pause" in said(await ask_to_pause(club, club.ann))
    await club.env.advance_time(120)
    assert "timeout" in makers(club)


async def test_half_is_no_majority_and_a_vote_lapses(club, game):
    await club.begin(game, people=4, pace="relaxed")
    await pause(club)
    assert "So far: **Ann** and **Ben**" in shown(club)
    await club.env.advance_time(DAY - EARLY)
    assert "Agree to pause" in labels(club.board())
    await club.env.advance_time(EARLY)
    assert "Agree to pause" not in labels(club.board())
    assert "Pause?" not in shown(club)


async def test_a_vote_in_a_live_game_lapses_after_five_minutes(club):
    await club.begin("hobbiton", people=4)
    await pause(club)
    await club.env.advance_time(5 * MINUTE - EARLY)
    assert "Agree to pause" in labels(club.board())
    await club.env.advance_time(EARLY)
    assert "Agree to pause" not in labels(club.board())


@pytest.mark.parametrize("ben_has_moved", [False, True])
async def test_nobody_who_is_away_wins_by_anothers_resignation(club, ben_has_moved):
    await club.begin("quest")
    if ben_has_moved:
        await club.get_going()
    await go_away(club, club.ben)
    assert "they lose too" in whispered(await club.command(club.ann, "leave"))

    await club.press_private(club.ann, "Resign")

    assert "wins" not in text_of(*club.results())
    assert club.placings() == {"Ann": (None, "resigned", 0), "Ben": (None, "absent", 0)}
    assert club.points() == ({"Ann": 927, "Ben": 927} if ben_has_moved else {})


async def test_a_turn_is_missed_once_however_many_moves_the_ai_makes_in_it(club):
    """Two missed turns of a short game are over a quarter of its moves, but not three turns."""
    await club.begin("hobbiton")
    for _ in range(2):
        await miss(club, club.ben)
        await wait_only_for(club, club.ben)
        await finish_turn(club)
    assert makers(club).count("timeout") > 2

    assert "missed 2 of your 4 turns" in whispered(await club.press(club.ben, "More"))
    await club.confirm(club.ann, "leave", "Resign")
    assert club.placings()["Ben"] == (1, None, 1)


async def test_whoever_has_missed_a_turn_is_told_how_many_more_they_may(club):
    await club.begin("quest")
    assert "missed" not in whispered(await club.press(club.ben, "More"))

    await miss(club, club.ben)
    assert "**Ben** may miss 1 more turn without ranking last" in shown(club)
    for page in ("More", "My hand"):
        assert "You may miss 1 more" in whispered(await club.press(club.ben, page))
    assert "You may miss 1 more" in text_of(club.dms(club.ben)[-1])

    await miss(club, club.ben)
    assert "unless you press **I'm back**" in whispered(await club.press(club.ben, "More"))
    back = whispered(await club.press(club.ben, "I'm back"))
    assert "missed 3 of your 3 turns. You will rank last unless you play 9 more turns" in back
    await club.confirm(club.ann, "leave", "Resign")
    assert club.placings()["Ben"] == (None, "absent", 0)


async def test_whoever_stalls_a_relaxed_game_has_resigned_and_the_rest_play_on(club):
    await club.begin("quest", people=5, pace="relaxed")
    await club.get_going()
    await wait_only_for(club, club.eve)

    await club.env.advance_time(7 * DAY + MINUTE)

    assert "**Eve** (resigned)" in shown(club).replace("\u00a0", " ")
    await club.skip(is_over)
    assert club.placings()["Eve"] == (5, "resigned", 0)
    assert club.points()["Eve"] == 855
    assert len(club.points()) == 5


@pytest.mark.parametrize("noticed", ["at a click", "at the end"])
async def test_someone_removed_from_the_server_cannot_play_on_by_dm(club, noticed):
    await club.begin("quest", pace="relaxed")
    await club.get_going()
    club.guild.remove_member(club.ben)
    if noticed == "at a click":
        await club.restart()

    while awaited := await club.awaited():
        (dm,) = club.dms(awaited[0])
        moves = controls(dm, Action.MOVE)
        await awaited[0].user.click(dm, custom_id=club.random.choice(moves).custom_id)

    assert club.placings() == {"Ann": (1, None, 1), "Ben": (2, "resigned", 0)}
    assert (len(makers(club)) < 10) == (noticed == "at a click")
