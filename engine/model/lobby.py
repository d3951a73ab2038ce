"""Operations on a table that has not started."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import Any

from msgspec.structs import replace

from engine.games.chance import new_seed
from engine.games.edition import Shelf
from engine.games.game import AI_LEVELS
from engine.model import beginning, ending, schedule
from engine.model.match import Match
from engine.model.refusals import Reason, RefusalError, StaleError
from engine.model.table import (
    PACES,
    SLOW_PACES,
    STAND_IN,
    FormerSeat,
    Person,
    Seat,
    Table,
    Terms,
    new_tag,
)


def copy_seats(table: Table, like: Table) -> None:
    """Make an empty lobby the rematch of a finished game."""
    table.rematch_of, table.by_invitation = like.id, like.by_invitation
    table.seats = [
        Seat(seat.figure, ai=seat.ai, level=seat.level) for seat in like.seats if seat.ai
    ]
    table.former_seats = tuple(
        FormerSeat(seat.player, seat.figure, seat.level) for seat in like.seats if seat.player
    )


def join(match: Match, person: Person, shown: Terms | None = None) -> None:
    """`shown` is what the person saw when they pressed, if that may not be today's terms."""
    table = _lobby(match)
    if match.seat_of(person.user) is not None:
        raise RefusalError(Reason.ALREADY_SEATED)
    if person.id in table.removed:
        raise RefusalError(Reason.REMOVED_BY_HOST)
    _admit(table, person.id)
    seat = Seat(0, player=person.id, seen_at=match.now)
    _add_seat(table, seat)
    _seat_as_before(table, seat)
    seat.accepted = shown or table.terms
    match.people[person.id] = person
    table.active_at = match.now


def accept(match: Match, user: int, shown: Terms) -> None:
    """Agree to terms that have become harder since the user joined."""
    table = _lobby(match)
    number = _seat_of(match, user)
    if number not in table.yet_to_accept:
        raise RefusalError(Reason.TERMS_ALREADY_ACCEPTED)
    _accept(table.seats[number], shown)
    if number in table.yet_to_accept:
        raise StaleError(Reason.TERMS_CHANGED)


def leave(match: Match, user: int) -> None:
    _lobby(match)
    _remove_seat(match, match.seated(user))


def add_ai(match: Match, user: int, tag: str) -> None:
    with _hosting(match, user) as table:
        if tag != table.decision_tag:
            raise StaleError(Reason.AI_JUST_ADDED)
        _add_seat(table, Seat(0, ai=STAND_IN))
        table.decision_tag = new_tag()


def choose_figure(match: Match, user: int, figure: int) -> None:
    table = _lobby(match)
    mine = table.seats[_seat_of(match, user)]
    _require(figure in range(len(table.game.figures)))
    for seat in table.seats:
        if seat.figure == figure and seat is not mine:
            if seat.player is not None:
                raise RefusalError(
                    Reason.FIGURE_TAKEN, game=table.game_id, figure=table.game.figures[figure]
                )
            seat.figure = mine.figure
    mine.figure = figure


def set_pace(match: Match, user: int, pace: str) -> None:
    with _hosting(match, user) as table:
        _require(pace in PACES)
        if pace == table.pace or (pace in SLOW_PACES and table.is_slow):
            _set(table, pace=pace)
            return
        by_hand = set(table.options.variants).difference(table.options.by_pace)
        for_slow = (variant.id for variant in table.game.variants if variant.default_when_slow)
        by_pace = tuple(
            variant for variant in for_slow if pace in SLOW_PACES and variant not in by_hand
        )
        _set(table, pace=pace, by_pace=by_pace, variants=_in_order(table, {*by_hand, *by_pace}))


def set_variants(match: Match, user: int, shelf: Shelf, chosen: Sequence[str]) -> None:
    with _hosting(match, user) as table:
        variants = _in_order(table, set(chosen))
        _require(set(chosen) == set(variants))
        if edition := shelf.find(table.game, table.options.edition):
            beginning.require_components(table.game, edition, variants)
        by_pace = tuple(variant for variant in table.options.by_pace if variant in chosen)
        _set(table, variants=variants, by_pace=by_pace)


def set_short_form(match: Match, user: int, shelf: Shelf, is_short: bool) -> None:
    table = _lobby(match)
    if (short := table.game.short_form) is None:
        raise RefusalError(Reason.NOT_ON_OFFER)
    others = [variant for variant in table.options.variants if variant != short]
    set_variants(match, user, shelf, [*others, short] if is_short else others)


def set_level(match: Match, user: int, level: str) -> None:
    with _hosting(match, user) as table:
        _require(level in table.game.levels)
        _set(table, level=level)


def set_edition(match: Match, user: int, shelf: Shelf, key: str | None) -> None:
    with _hosting(match, user) as table:
        house = shelf.house(table.game)
        _require(key is None or key in house)
        if key is not None:
            beginning.require_components(table.game, house[key], table.options.variants)
        _set(table, edition=key)
        table.edition_name = None if key is None else house[key].name


def set_casual(match: Match, user: int, casual: bool) -> None:
    with _hosting(match, user) as table:
        _set(table, casual=casual)


def set_language(match: Match, user: int, language: str) -> None:
    with _hosting(match, user) as table:
        table.language = language


def set_seat_ai(match: Match, user: int, tag: str, level: str) -> None:
    with _hosting(match, user) as table:
        seat = table.seats[tagged_seat(table, tag)]
        _require(seat.ai is not None and level in AI_LEVELS)
        seat.ai = level


def set_seat_level(match: Match, user: int, tag: str, level: str | None) -> None:
    with _hosting(match, user) as table:
        _require(level is None or level in table.game.levels)
        table.seats[tagged_seat(table, tag)].level = level


def remove(match: Match, user: int, tag: str) -> None:
    """The host frees a seat, and its person cannot join again."""
    with _hosting(match, user) as table:
        number = tagged_seat(table, tag)
        # Whoever opened the lobby can always return, even if a stranger took it over meanwhile.
        if (player := table.seats[number].player) and player != table.opener:
            table.removed += (player,)
        _remove_seat(match, number)


def free_seats(match: Match, seats: Sequence[int]) -> None:
    for number in sorted(seats, reverse=True):
        _remove_seat(match, number)


def seat_tag(table: Table, seat: Seat) -> str:
    """Names who is in a seat, so that a control made for one of them never acts on another."""
    return sha256(f"{table.id} {seat.player or f'AI {seat.figure}'}".encode()).hexdigest()[:12]


def tagged_seat(table: Table, tag: str) -> int:
    for number, seat in enumerate(table.seats):
        if seat_tag(table, seat) == tag:
            return number
    raise StaleError(Reason.SEAT_CHANGED)


def may_host(table: Table, seat: int, now: float) -> bool:
    """A host who has gone quiet gives way to whoever wants to get on with the game."""
    host = next(seat for seat in table.seats if seat.player == table.host)
    return table.seats[seat] is host or now - host.seen_at >= schedule.QUIET


def close(match: Match, user: int, is_moderator: bool) -> None:
    if is_moderator:
        _lobby(match)
    else:
        take_the_lead(match, user)
    ending.void(match, "closed")


def start(match: Match, user: int, shelf: Shelf) -> None:
    table, game = match.table, match.table.game
    _accept(take_the_lead(match, user), table.terms)
    if len(table.seats) < game.seats.start:
        raise RefusalError(Reason.TOO_FEW_PLAYERS, game=game.id, least=game.seats.start)
    if table.yet_to_accept:
        raise RefusalError(Reason.TERMS_NOT_ACCEPTED)
    table.invites, table.appeal = (), None
    beginning.begin(match, shelf, new_seed(), ai_seed=new_seed())


def require_open(table: Table) -> None:
    if table.status != "lobby":
        raise StaleError(Reason.TABLE_CLOSED if table.status == "over" else Reason.ALREADY_BEGUN)


def _lobby(match: Match) -> Table:
    require_open(match.table)
    return match.table


def _seat_of(match: Match, user: int) -> int:
    if match.seat_of(user) is None:
        raise RefusalError(Reason.NOT_JOINED)
    return match.seated(user)


def take_the_lead(match: Match, user: int) -> Seat:
    """Refuses anyone but the host, or someone who may take over from them."""
    table = _lobby(match)
    number = _seat_of(match, user)
    if not may_host(table, number, match.now):
        raise RefusalError(Reason.NOT_THE_HOST)
    seat = table.seats[number]
    assert seat.player is not None
    table.host = seat.player
    return seat


@contextmanager
def _hosting(match: Match, user: int) -> Iterator[Table]:
    """For a change by the host, who accepts whatever terms it leads to."""
    seat = take_the_lead(match, user)
    before = match.table.terms
    yield match.table
    if match.table.terms != before:
        seat.accepted = None  # or a host who chose an easier game could be held to the first one
    _accept(seat, match.table.terms)


def _accept(seat: Seat, terms: Terms) -> None:
    seat.accepted, seat.pinged = terms.widened(seat.accepted or terms), 0


def admits(table: Table, player: int) -> bool:
    """A closed table takes its guests, whoever opened it, and in a rematch the same people."""
    regulars = {table.opener, *(seat.player for seat in table.former_seats)}
    return not table.by_invitation or bool(table.invite_of(player)) or player in regulars


def _admit(table: Table, player: int) -> None:
    if not admits(table, player):
        raise RefusalError(Reason.BY_INVITATION)
    table.invites = tuple(
        replace(it, state="joined") if it.guest == player else it for it in table.invites
    )


def _seat_as_before(table: Table, seat: Seat) -> None:
    """In a rematch: their starting level, and their figure unless another person has it."""
    for former in table.former_seats:
        if former.player == seat.player:
            seat.level = former.level
            holder = next((other for other in table.seats if other.figure == former.figure), seat)
            if holder.ai or holder is seat:
                holder.figure, seat.figure = seat.figure, former.figure


def _add_seat(table: Table, seat: Seat) -> None:
    if len(table.seats) + 1 not in range(table.game.seats.stop):
        raise RefusalError(Reason.TABLE_FULL)
    seat.figure = min(set(range(len(table.game.figures))) - {s.figure for s in table.seats})
    table.seats.append(seat)


def _remove_seat(match: Match, number: int) -> None:
    table = match.table
    del table.seats[number]
    table.notice = None
    players = [seat.player for seat in table.seats if seat.player is not None]
    match.people = {player: match.people[player] for player in players}
    if not players:
        ending.void(match, "closed")
    elif table.host not in players:
        table.host = players[0]


def _in_order(table: Table, variants: set[str]) -> tuple[str, ...]:
    return tuple(variant.id for variant in table.game.variants if variant.id in variants)


def _set(table: Table, **changes: Any) -> None:
    table.options = replace(table.options, **changes)


def _require(is_on_offer: bool) -> None:
    if not is_on_offer:
        raise RefusalError(Reason.NOT_ON_OFFER)
