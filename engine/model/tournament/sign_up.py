"""What entrants and organisers do to a tournament. Nothing here checks a permission."""

from collections.abc import Collection

from msgspec.structs import replace

from engine.games.chance import Chance
from engine.games.game import Game
from engine.model.refusals import Reason, RefusalError
from engine.model.schedule import TURN_LIMIT
from engine.model.table import PACES, Options, Pace
from engine.model.tournament.state import (
    FEWEST,
    MOST,
    ROUNDS,
    Cancellation,
    Entrant,
    Tournament,
)

# Without a clock, one person could hold up everybody for a week at every turn.
TIMED_PACES = tuple(pace for pace in PACES if pace in TURN_LIMIT)


def default_options(game: Game, pace: Pace | None) -> Options:
    """The short form, so that three rounds and a final take about an hour."""
    variants = (game.short_form,) if game.short_form else ()
    return _at_pace(game, Options(variants=variants), pace if pace in TIMED_PACES else "live")


def join(tournament: Tournament, player: int) -> None:
    """During the check-in it checks in, whether or not they had joined."""
    require_sign_up(tournament)
    is_check_in = tournament.stage == "check_in"
    if player in tournament.barred:
        raise RefusalError(Reason.BARRED)
    if entrant := tournament.entrant(player):
        if (entrant.checked_in or not is_check_in) and entrant.in_doubt_since is None:
            raise RefusalError(Reason.ALREADY_ENTERED)
        entrant.checked_in, entrant.in_doubt_since = is_check_in, None
    elif len(tournament.entrants) >= MOST:
        raise RefusalError(Reason.TOURNAMENT_FULL)
    else:
        tournament.entrants.append(Entrant(player, is_check_in))


def leave(tournament: Tournament, player: int | None) -> None:
    """It needs no confirmation, so it is refused once there would be no way back."""
    require_sign_up(tournament)
    withdraw(tournament, player)


def withdraw(tournament: Tournament, player: int | None) -> None:
    entrant = require_entrant(tournament, player)
    if tournament.is_signing_up:
        tournament.entrants.remove(entrant)
    else:
        entrant.exit = "withdrew"


def remove(tournament: Tournament, player: int) -> None:
    """A game in progress goes on, or an organiser could hand a rival a rated loss."""
    require_open(tournament)
    entrant = tournament.entrant(player)
    if entrant is None or entrant.exit:
        raise RefusalError(Reason.ALREADY_OUT)
    if tournament.is_signing_up:
        tournament.entrants.remove(entrant)
        tournament.barred += (player,)
    else:
        entrant.exit = "removed"


def set_pace(tournament: Tournament, pace: str, now: float) -> None:
    require_sign_up(tournament)
    chosen = next((it for it in TIMED_PACES if it == pace), None)
    if chosen is None:
        raise RefusalError(Reason.NOT_ON_OFFER)
    tournament.options = _at_pace(tournament.game, tournament.options, chosen)
    tournament.opened_at = now  # a longer check-in may be due already, which is no outage


def set_variants(tournament: Tournament, chosen: Collection[str]) -> None:
    require_sign_up(tournament)
    variants = _in_order(tournament.game, chosen)
    if set(variants) != set(chosen):
        raise RefusalError(Reason.NOT_ON_OFFER)
    by_pace = tuple(variant for variant in tournament.options.by_pace if variant in chosen)
    tournament.options = replace(tournament.options, variants=variants, by_pace=by_pace)


def set_length(tournament: Tournament, rounds: int) -> None:
    require_sign_up(tournament)
    if rounds not in ROUNDS:
        raise RefusalError(Reason.NOT_ON_OFFER)
    tournament.length = rounds


def set_start(tournament: Tournament, starts_at: float | None, now: float) -> None:
    """A check-in was for the old time, so it is asked for again."""
    require_sign_up(tournament)
    tournament.stage, tournament.starts_at, tournament.opened_at = "sign_up", starts_at, now
    for entrant in tournament.entrants:
        entrant.checked_in = False


def start(tournament: Tournament, lot: str) -> None:
    """By hand. Before a stated time, only once nobody could be left behind."""
    require_sign_up(tournament)
    if len(tournament.entrants) < FEWEST:
        raise RefusalError(Reason.TOO_FEW_ENTRANTS, least=FEWEST)
    if tournament.starts_at and not all(entrant.checked_in for entrant in tournament.entrants):
        raise RefusalError(Reason.NOT_CHECKED_IN)
    draw_lots(tournament, lot)


def draw_lots(tournament: Tournament, seed: str) -> None:
    tournament.entrants = list(Chance(seed).shuffled(tournament.entrants, "lot"))
    tournament.stage, tournament.barred = "playing", ()


def cancel(tournament: Tournament, why: Cancellation, now: float) -> None:
    require_open(tournament)
    tournament.stage, tournament.cancellation, tournament.ended_at = "cancelled", why, now


def require_open(tournament: Tournament) -> None:
    if tournament.is_over:
        raise RefusalError(Reason.TOURNAMENT_OVER)


def require_sign_up(tournament: Tournament) -> None:
    require_open(tournament)
    if not tournament.is_signing_up:
        raise RefusalError(Reason.TOURNAMENT_BEGUN)


def require_entrant(tournament: Tournament, player: int | None) -> Entrant:
    require_open(tournament)
    entrant = tournament.entrant(player)
    if entrant is None or entrant.exit:
        raise RefusalError(Reason.NOT_ENTERED)
    return entrant


def _at_pace(game: Game, options: Options, pace: Pace) -> Options:
    """With the variants that a slow game has by default, as in a lobby."""
    if (pace == "live") == (options.pace == "live"):
        return replace(options, pace=pace)
    by_hand = set(options.variants).difference(options.by_pace)
    for_slow = {it.id for it in game.variants if it.default_when_slow and pace != "live"}
    variants, by_pace = _in_order(game, by_hand | for_slow), _in_order(game, for_slow - by_hand)
    return replace(options, pace=pace, variants=variants, by_pace=by_pace)


def _in_order(game: Game, variants: Collection[str]) -> tuple[str, ...]:
    return tuple(variant.id for variant in game.variants if variant.id in variants)
