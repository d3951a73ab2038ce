import pytest

from tests.club import labels, links, text_of
from tests.cogs.time.watch import DAY, EARLY, HOUR, MINUTE, notices, pause, seconds_left, shown


async def warned_then_expired(club, life, warning, ending="expired"):
    await club.env.advance_time(life - warning - EARLY)
    assert all("your move" in text_of(notice) for notice in notices(club))
    await club.env.advance_time(EARLY)
    (notice,) = notices(club)
    assert seconds_left(club, notice) == warning
    await club.env.advance_time(warning - EARLY)
    assert club.boards()
    await club.env.advance_time(EARLY)
    assert club.sql("SELECT ending FROM tables") == [(ending,)]
    assert club.boards() == notices(club) == []
    return text_of(notice)


@pytest.mark.parametrize(
    ("game", "pace", "life", "warning"),
    [("hobbiton", "live", 30 * MINUTE, 5 * MINUTE), ("quest", "slow", DAY, 3 * HOUR)],
)
async def test_an_idle_lobby_expires_after_a_warning(club, game, pace, life, warning):
    await club.open(game, pace=pace)
    assert "This lobby closes" in await warned_then_expired(club, life, warning)
    assert "expired" in text_of(club.public()[0])


async def test_a_join_takes_the_warning_away_and_the_lobby_lives_on(club, game):
    await club.open(game)
    await club.env.advance_time(26 * MINUTE)
    assert notices(club)
    await club.press(club.cat, "Join")
    await warned_then_expired(club, 30 * MINUTE, 5 * MINUTE)


@pytest.mark.parametrize("how", ["asleep", "paused", "relaxed"])
async def test_a_game_that_stands_still_for_a_week_or_is_paused_for_a_month_ends_after_a_warning(
    club, game, how
):
    await club.begin(game, pace="relaxed" if how == "relaxed" else "live")
    if how == "paused":
        await pause(club)
    while how == "asleep" and "sleeps" not in shown(club):
        await club.env.advance_time(2 * MINUTE)
    # Of a relaxed table, only those who keep the others waiting lose.
    stalling = how == "relaxed" and len(await club.awaited()) == 1
    ending = "last_person" if stalling else "expired"

    life, warning = (31 * DAY, 3 * DAY) if how == "paused" else (7 * DAY, DAY)
    assert "expires" in await warned_then_expired(club, life, warning, ending)

    (result,) = club.results()
    assert ("The game is void" in text_of(result)) != stalling
    assert ("resigned" in text_of(result)) == stalling


async def test_a_taken_channel_offers_a_thread_with_a_table_of_its_own(club, game):
    await club.begin(game)
    board = club.board().id
    await club.command(club.cat, "start", game=game)
    await club.press_private(club.cat, "Start in a new thread")

    (thread,) = club.channel.threads
    assert "Join" in labels(club.board(thread))
    assert "Cat" in text_of(club.board(thread))
    assert links(club.private(club.cat)[-1]) == [club.board(thread).jump_url]
    assert club.board().id == board


@pytest.mark.parametrize("in_thread", [False, True])
async def test_no_clock_runs_on_in_a_deleted_channel_or_thread(club, game, in_thread):
    place = club.thread() if in_thread else club.channel
    await club.begin(game, channel=place)
    club.env.backend.delete_channel(place.id)
    await club.env.settle()
    before, requests = club.stored(), len(club.env.http_requests)

    await club.env.advance_time(HOUR)

    assert club.sql("SELECT ending FROM tables") == [("channel_gone",)]
    assert (club.stored(), len(club.env.http_requests)) == (before, requests)
