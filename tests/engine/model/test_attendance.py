from itertools import product

from engine.model.attendance import Attendance


def after(counted, makers):
    for maker in makers:
        counted = counted.after(counted.turns, maker)
    return counted


def test_too_many_is_at_least_three_and_over_a_quarter():
    poor = {
        (t, m) for t, m in product(range(17), repeat=2) if m <= t and Attendance(t, m).is_too_poor
    }
    assert {(3, 3), (11, 3), (15, 4)} <= poor
    assert not {(2, 2), (12, 3), (16, 4)} & poor


def test_the_misses_left_and_the_turns_to_recover_are_exact():
    for turns in range(30):
        for counted in (Attendance(turns, missed) for missed in range(turns + 1)):
            if counted.is_too_poor:
                played = ["person"] * counted.turns_to_recover
                assert after(counted, played[1:]).is_too_poor
                assert not after(counted, played).is_too_poor
            else:
                missed = ["timeout"] * counted.misses_left
                assert not after(counted, missed).is_too_poor
                assert after(counted, [*missed, "timeout"]).is_too_poor
