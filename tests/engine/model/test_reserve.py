"""The three days in reserve."""

import pytest

from benchmarks.pace import Party, Sitting
from bot.screens.reader import ENGLISH
from bot.screens.table.board import board
from bot.screens.table.notice import notice
from bot.screens.table.panel import panel
from engine.games.registry import GAMES
from engine.model import clocks, schedule, upkeep
from engine.model.schedule import DAY, HOUR


def begun(pace="slow"):
    sitting = Sitting(Party(GAMES["quest"], 2, pace), 0)
    return sitting, sitting.match


def hours_left(match, seat=0):
    return schedule.reserve_of(match.table, match.table.seats[seat]) / HOUR


def panel_text(match):
    return panel(ENGLISH, match.view_for(match.user_at(0), match.now, 0), "").text


@pytest.mark.parametrize(("pace", "hours"), [("slow12", 12), ("slow", 24), ("slow48", 48)])
def test_only_whoever_is_late_spends_it_and_only_by_as_much(pace, hours):
    sitting, match = begun(pace)
    assert "Reserve: 3 days" in panel_text(match)
    sitting.run_until(hours * HOUR)
    sitting.decide(1)
    sitting.run_until((hours + 19) * HOUR)
    assert f"You are using your reserve, which runs out <t:{(hours + 72) * HOUR}:R>" in panel_text(
        match
    )
    assert board(ENGLISH, match.view_for(None, match.now, 0)).text.count("their reserve") == 1
    sitting.decide(0)

    assert (hours_left(match), hours_left(match, 1)) == (53, 72)
    assert "Reserve: 2 days and 5 hours" in panel_text(match)
    assert match.table.seats[0].attendance.missed == 0


def test_a_turn_is_missed_only_when_it_is_spent_and_the_next_has_only_its_own_time():
    sitting, match = begun()
    seat = match.table.seats[0]
    sitting.decide(1)
    sitting.run_until(4 * DAY - 1)
    assert seat.misses == 0
    sitting.run_until(4 * DAY)
    assert (seat.misses, hours_left(match)) == (1, 0)
    assert schedule.deadline_of(match.table, seat) == 5 * DAY
    assert "Reserve: none" in panel_text(match)


def test_a_turn_of_several_moves_is_charged_once():
    sitting, match = begun()
    while match.state.phase != "reroll":
        sitting.decide(match.table.waiting[0])
    (seat,), turn = match.table.waiting, match.table.turn
    sitting.run_until(30 * HOUR)
    while match.table.turn == turn:
        assert schedule.deadline(match.table) == 4 * DAY
        sitting.decide(seat)
    assert hours_left(match, seat) == 66


def test_a_pause_neither_spends_it_nor_gives_it_back():
    sitting, match = begun()
    sitting.run_until(34 * HOUR)
    clocks.pause(match)
    sitting.run_until(30 * DAY)
    clocks.resume(match, 0)
    sitting.decide(0)
    assert hours_left(match) == 62
    # The other has a day of grace, and their click starts the turn afresh but not the reserve.
    sitting.run_until(32 * DAY + 2 * HOUR)
    clocks.start_for_click(match, match.user_at(1))
    sitting.decide(1)
    assert hours_left(match, 1) == 60


def test_none_is_spent_while_the_table_cannot_be_shown():
    sitting, match = begun()
    sitting.run_until(25 * HOUR)
    clocks.hold(match, match.now)
    sitting.run_until(9 * DAY)
    sitting.decide(0)
    clocks.release(match, match.now)
    sitting.decide(1)
    assert (hours_left(match), hours_left(match, 1)) == (71, 71)


def test_a_live_game_has_none():
    _, match = begun("live")
    assert schedule.deadline(match.table) == 120
    assert "reserve" not in panel_text(match)


def ping_lines(match):
    upkeep.catch_up(match)
    return notice(ENGLISH, match.view_for(None, match.now, 0), "").text.splitlines()


def test_a_ping_tells_each_person_their_own_time():
    sitting, match = begun()
    match.table.seats[0].reserve_spent = schedule.RESERVE
    spent, whole = (f"<@{match.user_at(seat)}>" for seat in (0, 1))
    sitting.run_until(HOUR)
    first, second = ping_lines(match)
    assert first.startswith(f"{spent}, ") and first.endswith(f"Time runs out <t:{DAY}:R>.")
    assert second.startswith(f"{whole}, ") and second.endswith(f"It is due <t:{DAY}:R>.")

    sitting.run_until(22 * HOUR)
    assert ["Last call" in line for line in ping_lines(match)] == [True, False]
    sitting.decide(0)
    assert ping_lines(match) == [second]


def test_a_last_call_is_not_repeated_when_a_short_reserve_begins():
    sitting, match = begun()
    match.table.seats[0].reserve_spent = schedule.RESERVE - 2 * HOUR
    for hour in (1, 23, 24, 25):
        sitting.run_until(hour * HOUR)
        upkeep.catch_up(match)
    assert match.table.seats[0].pinged == 2


def test_your_own_is_not_shown_as_the_late_players():
    sitting, match = begun()
    sitting.decide(0)
    sitting.run_until(30 * HOUR)
    assert panel_text(match).index("Reserve: 3 days · ") < panel_text(match).index("their reserve")
