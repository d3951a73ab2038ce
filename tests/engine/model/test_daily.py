import pytest

from engine.games.chance import derive_seed
from engine.model import daily
from engine.model.daily import DAY, Streak


@pytest.mark.parametrize(
    ("played", "excused", "expected"),
    [
        ([], [], (0, 0)),
        ([8, 9, 10], [], (3, 3)),
        ([8, 9], [], (2, 2)),  # today can still be played
        ([7, 8], [], (0, 2)),
        ([1, 2, 3, 9, 10], [], (2, 3)),
        ([6, 7, 10], [8, 9], (3, 3)),
        ([6, 7, 10], [9], (1, 2)),
        ([6, 7], [7, 8, 9], (2, 2)),
    ],
)
def test_a_streak_counts_days_played_and_steps_over_excused_ones(played, excused, expected):
    assert daily.streak(played, excused, today=10) == Streak(*expected)


@pytest.mark.parametrize(
    ("began", "ended", "excused"),
    [
        (100, 160, []),
        (100, 700, [0]),
        (DAY - 5, DAY + 5, []),
        (DAY - 90, DAY + 5, [0]),
        (DAY - 5, 3 * DAY + 5, [1, 2]),
    ],
)
def test_an_outage_excuses_the_days_that_it_took_a_chance_from(began, ended, excused):
    lost = daily.lost_by_day(began, ended)
    assert [day for day, seconds in lost if seconds >= daily.EXCUSING] == excused


def test_each_secret_server_and_day_has_a_seed_of_its_own():
    secrets = derive_seed("one"), derive_seed("another")
    seeds = {daily.seed_for(s, guild, day) for s in secrets for guild in (1, 11) for day in (1, 11)}
    assert len(seeds) == 8
