"""What time and finished games do to a tournament. `advance` ends every change to one."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from engine.model.schedule import DAY, HOUR, MINUTE
from engine.model.table import Table
from engine.model.tournament import sign_up, standings
from engine.model.tournament.pairing import TABLE_SIZE, pair
from engine.model.tournament.scoring import points_for
from engine.model.tournament.state import FEWEST, Sitting, Tournament
from engine.model.tournament.verdicts import judge

SIGN_UP_LIFE = DAY  # of one with no starting time
LIVE_CHECK_IN, SLOW_CHECK_IN = 15 * MINUTE, 12 * HOUR
LATE = 2 * MINUTE  # after which the bot must have been down, and nobody could check in
BREAK = 10  # seconds between rounds, so that a result is posted before the next game
THREAD_TRIES, THREAD_RETRY = 60, MINUTE
KEPT_UNPLAYED = DAY


class Facts(NamedTuple):
    """What a tournament needs to know of the world."""

    now: float
    tables: Mapping[str, Table]  # those of its games that have begun, by id
    gone: Collection[int]  # players who have left the server, or were forgotten
    lot: str  # a new seed, in case it starts


def advance(tournament: Tournament, facts: Facts) -> None:
    """It changes nothing when it is repeated with the same facts."""
    if tournament.stage == "cancelled":
        return
    if tournament.is_signing_up:
        tournament.entrants = [it for it in tournament.entrants if it.player not in facts.gone]
        _keep_time(tournament, facts)
    _take_results(tournament, facts.tables)
    if tournament.stage == "playing":
        _play_on(tournament, facts)
    elif (final := tournament.final) and final.verdict == "voided":
        tournament.champions = ()


def wake_at(tournament: Tournament, tables: Mapping[str, Table]) -> float | None:
    """When something is next to be done that no click and no result brings about."""
    if tournament.is_signing_up:
        if tournament.starts_at is None:
            return tournament.opened_at + SIGN_UP_LIFE
        return tournament.starts_at if tournament.stage == "check_in" else check_in_at(tournament)
    if tournament.stage == "playing":
        is_seating = any(sitting.awaits_a_table for sitting in tournament.current)
        return tournament.retry_at if is_seating else tournament.next_round_at
    if tournament.stage == "cancelled" and still_bound(tables):
        return 0
    return deleted_at(tournament)


def check_in_at(tournament: Tournament) -> float:
    assert tournament.starts_at is not None
    return tournament.starts_at - _check_in_time(tournament)


def deleted_at(tournament: Tournament) -> float | None:
    """One that never started is nobody's history."""
    if tournament.ended_at is None or tournament.rounds:
        return None
    return tournament.ended_at + KEPT_UNPLAYED


def still_bound(tables: Mapping[str, Table]) -> list[str]:
    """The games that are being played under a tournament's rules."""
    return [table.id for table in tables.values() if table.tournament and not table.result]


def take_thread(tournament: Tournament, number: int, thread: int) -> None:
    tournament.threads[number] = thread
    tournament.refusals, tournament.retry_at = 0, 0


def note_refusal(tournament: Tournament, now: float) -> None:
    """Discord would not give a table its thread."""
    tournament.refusals, tournament.retry_at = tournament.refusals + 1, now + THREAD_RETRY
    if tournament.refusals >= THREAD_TRIES and not tournament.is_over:
        sign_up.cancel(tournament, "no_threads", now)


def _check_in_time(tournament: Tournament) -> int:
    return LIVE_CHECK_IN if tournament.options.pace == "live" else SLOW_CHECK_IN


def _keep_time(tournament: Tournament, facts: Facts) -> None:
    now, starts_at = facts.now, tournament.starts_at
    if starts_at is None:
        if now >= tournament.opened_at + SIGN_UP_LIFE:
            sign_up.cancel(tournament, "lapsed", now)
    elif tournament.stage == "sign_up":
        due = max(check_in_at(tournament), tournament.opened_at)
        if now >= due:
            # After an outage, the check-in is as long as it would have been.
            _call_check_in(tournament, starts_at + (now - due if now > due + LATE else 0))
    elif now > starts_at + LATE:
        _call_check_in(tournament, now + _check_in_time(tournament))
    elif now >= starts_at:
        present = [entrant for entrant in tournament.entrants if entrant.checked_in]
        if len(present) < FEWEST:
            sign_up.cancel(tournament, "too_few", now)
        else:
            tournament.entrants = present
            sign_up.draw_lots(tournament, facts.lot)


def _call_check_in(tournament: Tournament, starts_at: float) -> None:
    tournament.stage, tournament.starts_at = "check_in", starts_at
    tournament.check_ins += 1
    for entrant in tournament.entrants:
        entrant.checked_in = False


def _take_results(tournament: Tournament, tables: Mapping[str, Table]) -> None:
    """Of every round, since a moderator may void a game at any time."""
    for sitting in tournament.sittings():
        if (table := tables.get(sitting.table_id)) is None:
            continue
        sitting.thread = table.channel
        _note_clicks(tournament, table)
        if table.result:
            sitting.verdict, points, sitting.forfeits, no_shows = judge(table)
            sitting.points = tuple(points[player] for player in sitting.players)
            for entrant in filter(None, map(tournament.entrant, no_shows)):
                entrant.exit = entrant.exit or "no_show"


def _note_clicks(tournament: Tournament, table: Table) -> None:
    for seat in table.seats:
        entrant = tournament.entrant(seat.player)
        if entrant and entrant.in_doubt_since is not None and seat.seen_at > entrant.in_doubt_since:
            entrant.in_doubt_since = None


def _play_on(tournament: Tournament, facts: Facts) -> None:
    for entrant in tournament.entrants:
        if entrant.player in facts.gone:
            entrant.exit = entrant.exit or "left"
    _free_seats(tournament)
    if any(sitting.verdict is None for sitting in tournament.current):
        return
    if tournament.final or len(tournament.remaining) < 2:
        tournament.stage, tournament.ended_at = "finished", facts.now
        tournament.champions, tournament.next_round_at = standings.champions(tournament), None
    elif tournament.rounds and tournament.next_round_at is None:
        tournament.next_round_at = facts.now + BREAK
    elif facts.now >= (tournament.next_round_at or 0):
        _draw_round(tournament)


def _free_seats(tournament: Tournament) -> None:
    """Of those who have gone since the round was drawn, if their game has yet to begin."""
    remaining = tournament.remaining
    for sitting in tournament.current:
        if sitting.awaits_a_table:
            sitting.players = tuple(player for player in sitting.players if player in remaining)
            if len(sitting.players) < 2:
                sitting.verdict = "bye"
                sitting.points = tuple(points_for([1] * len(sitting.players)))


def _draw_round(tournament: Tournament) -> None:
    ranked, number = standings.contenders(tournament), len(tournament.rounds)
    if number == tournament.length:
        ranked = ranked[:TABLE_SIZE]
    tables = pair(ranked, (sitting.players for sitting in tournament.sittings()))
    key = f"tournament/{tournament.id}/{number}"
    tournament.rounds.append([Sitting(f"{key}/{n}", players) for n, players in enumerate(tables)])
    tournament.next_round_at = None
