"""Operations that end a game, or void one that has ended."""

from msgspec.structs import replace

from engine.games.game import Outcome
from engine.model import alerts, places
from engine.model.match import Match
from engine.model.refusals import Reason, RefusalError
from engine.model.table import Ending, Person, Result, Seat


def end_if_forced(match: Match) -> None:
    """When the game is played out, or at most one of its people remains."""
    outcome = match.rules.outcome(match.state)
    if why := places.forced_ending([*map(_contender, match.table.seats)], outcome):
        _finish(match, why, outcome)


def void(match: Match, why: Ending) -> None:
    """End a table with no winner, unless it is over already."""
    if match.table.status != "over":
        _finish(match, why)


def end_as_moderator(match: Match, moderator: Person) -> None:
    _finish(match, "moderator")
    _sign(match, moderator)


def require_voidable(match: Match, moderator: int | None) -> Result:
    """The result, if this user may void it. It does not check their permissions."""
    result = match.table.result
    if result is None:
        raise RefusalError(Reason.NOT_FINISHED)
    if not match.table.policy.is_public:
        raise RefusalError(Reason.NOT_ON_OFFER)
    if result.voided or not any(placing.counts for placing in result.placings):
        raise RefusalError(Reason.ALREADY_VOID)
    for seat, placing in enumerate(result.placings):
        if match.user_at(seat) == moderator and placing.rating and not placing.won:
            raise RefusalError(Reason.OWN_LOSS)
    return result


def void_afterwards(match: Match, moderator: Person) -> None:
    match.table.result = replace(require_voidable(match, moderator.user), voided=True)
    _sign(match, moderator)


def _sign(match: Match, moderator: Person) -> None:
    assert match.table.result is not None
    match.table.result = replace(match.table.result, moderator=moderator.id)
    match.unsaved_people.append(moderator)


def _contender(seat: Seat) -> places.Contender:
    return places.Contender(
        is_ai=seat.player is None,
        resigned=seat.resigned_at is not None,
        away=seat.away,
        missed_too_many=bool(seat.attendance and seat.attendance.is_too_poor),
    )


def _finish(match: Match, why: Ending, outcome: Outcome | None = None) -> None:
    table = match.table
    contenders = [*map(_contender, table.seats)] if table.status == "playing" else []
    table.result = Result(
        why,
        match.now + match.downtime,
        places.placings(why, contenders, outcome),
        outcome.reason if outcome else "",
        bool(outcome and outcome.everyone_loses),
        unaware=alerts.unaware_of_ending(match),
    )
    table.status, table.waiting, table.votes = "over", (), {}
    table.stop = table.held_at = table.notice = None
