"""Whole tournaments, with made-up results in place of games."""

import random
from copy import deepcopy

import pytest

from engine.model.attendance import Attendance
from engine.model.refusals import Reason, RefusalError
from engine.model.schedule import HOUR, MINUTE
from engine.model.table import Options, Placing, Result, Seat, Table
from engine.model.tournament import progress, sign_up, standings
from engine.model.tournament.pairing import table_sizes
from engine.model.tournament.state import Tournament
from engine.model.tournament.verdicts import judge

LOT = "107" * 2
PRESENT, BY_THE_AI = Attendance(turns=3), Attendance(turns=2, missed=2)
NO_SHOW = {"attendance": BY_THE_AI, "missed_turn": 0}


def table(places, ending="played", players=(1, 2, 3, 4), changes=None, **result):
    seats = [
        Seat(0, player, **{"attendance": PRESENT, **(changes or {}).get(player, {})})
        for player in players
    ]
    placings = tuple(it if isinstance(it, Placing) else Placing(it) for it in places)
    outcome = Result(ending, 0, placings, **result)
    return Table("t", 1, 2, "quest", Options(), seats, 1, 0, "over", result=outcome)


class Run:
    def __init__(self, people, length=2, starts_at=None):
        self.it = Tournament("cup", 1, 1, "quest", Options(), 0, length, starts_at=starts_at)
        self.tables, self.now = {}, 0
        for player in range(1, people + 1):
            sign_up.join(self.it, player)

    def advance(self, seconds=0):
        self.now += seconds
        facts = progress.Facts(self.now, self.tables, (), LOT)
        progress.advance(self.it, facts)
        again = deepcopy(self.it)
        progress.advance(again, facts)
        assert again == self.it

    def start(self):
        sign_up.draw_lots(self.it, LOT)
        self.advance()

    def play(self, places):
        for sitting in self.it.current:
            if sitting.verdict is None:
                found = table(places(sitting.players), players=sitting.players)
                self.tables[sitting.table_id] = found
        self.advance()
        self.advance(progress.BREAK)


@pytest.mark.parametrize("people", range(32, -1, -1))
def test_any_tournament_ends_and_seats_just_those_who_remain(people):
    chance, run = random.Random(people), Run(people)
    run.start()
    while not run.it.is_over:
        assert len(run.it.rounds) <= 3 and progress.wake_at(run.it, run.tables) is not None
        due = standings.contenders(run.it)[: 4 if run.it.final else None]
        assert sorted(p for it in run.it.current for p in it.players) == sorted(due)
        assert sorted((len(it.players) for it in run.it.current), reverse=True) == table_sizes(
            len(due)
        )
        for player in run.it.remaining:
            if chance.random() < 0.25:
                sign_up.withdraw(run.it, player)
        run.advance()
        run.play(lambda players: [chance.randint(1, 3) for _ in players])

    assert set(run.it.champions) <= set(run.it.remaining)
    contenders = run.it.final.players if run.it.final else run.it.remaining
    assert bool(run.it.champions) == bool(set(contenders) & set(run.it.remaining))


def test_a_level_final_goes_to_the_earlier_rounds_and_is_otherwise_shared():
    for first_round, champions in (([2, 1, 3, 4], {2}), ([1, 1, 3, 4], {1, 2})):
        run = Run(4, length=1)
        run.start()
        for places in (first_round, [1, 1, 3, 4]):
            run.play(lambda players, places=places: [places[player - 1] for player in players])

        assert set(run.it.champions) == champions


VOID = [None] * 4
RESIGNED = Placing(None, forfeit="resigned")
AWAY, SHUT_OUT = {"away": True}, {"clock": "shut_out"}


@pytest.mark.parametrize(
    ("ended", "points", "no_shows"),
    [
        (table(VOID, "channel_gone"), [6, 6, 6, 6], ()),
        (table([RESIGNED, *VOID[1:]], "moderator"), [0, 8, 8, 8], ()),
        (table([1, 2, 3, 4], voided=True), [6, 6, 6, 6], ()),
        (table([1, 2, 3, 4], everyone_loses=True), [0, 0, 0, 0], ()),
        (table(VOID, "expired", changes=dict.fromkeys(range(5), AWAY)), [0, 0, 0, 0], ()),
        (table(VOID, "expired", changes={2: SHUT_OUT}), [8, 0, 8, 8], ()),
        (table(VOID, "expired", changes=dict.fromkeys(range(5), SHUT_OUT)), [6, 6, 6, 6], ()),
        (table([1, 2, 3, 4], changes={1: NO_SHOW}), [0, 12, 8, 4], (1,)),
        (table([RESIGNED, 1, 2, 3], changes={1: {"attendance": BY_THE_AI}}), [0, 12, 8, 4], ()),
        (table([1, 2, 3, 4], changes={1: {"attendance": Attendance()}}), [12, 8, 4, 0], ()),
    ],
)
def test_every_ending_has_a_stated_result(ended, points, no_shows):
    judged = judge(ended)

    assert ([*judged.points.values()], judged.no_shows) == (points, no_shows)


def test_the_33rd_person_is_turned_away():
    with pytest.raises(RefusalError) as refusal:
        Run(33)

    assert refusal.value.reason is Reason.TOURNAMENT_FULL


def test_too_few_check_ins_cancel_it():
    run = Run(5, starts_at=HOUR)
    run.advance(45 * MINUTE)
    for player in (1, 2, 3):
        sign_up.join(run.it, player)

    run.advance(15 * MINUTE)

    assert run.it.cancellation == "too_few"


@pytest.mark.parametrize("was_called", [False, True])
def test_an_outage_over_the_start_gives_a_whole_check_in_again(was_called):
    run = Run(4, starts_at=HOUR)
    if was_called:
        run.advance(45 * MINUTE)
        sign_up.join(run.it, 1)

    run.advance(5 * HOUR)

    assert (run.it.stage, run.it.starts_at) == ("check_in", run.now + 15 * MINUTE)
    assert not any(entrant.checked_in for entrant in run.it.entrants)


def test_a_slower_pace_opens_the_check_in_and_keeps_the_starting_time():
    run = Run(4, starts_at=HOUR)
    run.advance(10 * MINUTE)

    sign_up.set_pace(run.it, "slow", run.now)
    run.advance()

    assert (run.it.stage, run.it.starts_at) == ("check_in", HOUR)


def test_an_hour_of_refused_threads_cancels_it():
    run = Run(4)
    run.start()
    while not run.it.is_over:
        progress.note_refusal(run.it, run.now)
        run.now = run.it.retry_at

    assert (run.it.cancellation, run.now) == ("no_threads", HOUR)
