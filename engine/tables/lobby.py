"""Operations on a table that has not started."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from msgspec.structs import replace

from engine.chance import Chance, new_seed
from engine.edition import Shelf
from engine.game import AI_LEVELS
from engine.tables import ending, play, schedule
from engine.tables.match import Match
from engine.tables.model import (
    STAND_IN,
    Hidden,
    Person,
    RefusalError,
    Seat,
    StaleError,
    Table,
    new_tag,
)

_NOT_ON_OFFER = "That choice is not on offer."


def join(match: Match, person: Person) -> None:
    table = _lobby(match)
    if match.seat_of(person.user) is not None:
        raise RefusalError("You already have a seat.")
    _add_seat(table, Seat(0, player=person.id, seen_at=match.now))
    match.people[person.id] = person
    table.active_at = match.now


def leave(match: Match, user: int) -> None:
    _lobby(match)
    _remove_seat(match, match.seated(user))


def add_ai(match: Match, user: int, tag: str, level: str = STAND_IN) -> None:
    table = _as_host(match, user)
    if tag != table.decision_tag:
        raise StaleError("An AI has just been added. Press **Add AI** again for another.")
    _add_seat(table, Seat(0, ai=level))
    table.decision_tag = new_tag()


def choose_figure(match: Match, user: int, figure: int) -> None:
    table = _lobby(match)
    mine = table.seats[match.seated(user)]
    _require(figure in range(len(table.game.figures)))
    for seat in table.seats:
        if seat.figure == figure and seat is not mine:
            if seat.player is not None:
                raise RefusalError(f"Someone else is playing {table.game.figures[figure]}.")
            seat.figure = mine.figure
    mine.figure = figure


def seat_as_before(match: Match, user: int, like: Match) -> None:
    """Give back the figures and starting levels of the user and, if they host, of the AI."""
    table, before = match.table, like.table.seats
    if table.status != "lobby":
        return
    mine = table.seats[match.seated(user)]
    pairs = [(mine, seat) for number, seat in enumerate(before) if like.user_at(number) == user]
    if mine.player == table.host:
        pairs += zip((s for s in table.seats if s.ai), (s for s in before if s.ai), strict=False)
    for seat, former in pairs:
        seat.level = former.level
        holder = next((other for other in table.seats if other.figure == former.figure), seat)
        if holder.ai or holder is seat or holder is mine:
            holder.figure, seat.figure = seat.figure, former.figure


def set_pace(match: Match, user: int, pace: str) -> None:
    table = _as_host(match, user)
    _require(pace in ("live", "slow", "relaxed"))
    variants = set(table.options.variants)
    for_slow = {variant.id for variant in table.game.variants if variant.default_when_slow}
    if (pace == "slow") != (table.pace == "slow"):
        variants = variants | for_slow if pace == "slow" else variants - for_slow
    _set(table, pace=pace)
    set_variants(match, user, sorted(variants))


def set_variants(match: Match, user: int, chosen: Sequence[str]) -> None:
    table = _as_host(match, user)
    known = [variant.id for variant in table.game.variants]
    _require(set(chosen) <= set(known))
    _set(table, variants=tuple(variant for variant in known if variant in chosen))


def set_level(match: Match, user: int, level: str) -> None:
    table = _as_host(match, user)
    _require(level in [option.id for option in table.game.levels])
    _set(table, level=level)


def set_edition(match: Match, user: int, shelf: Shelf, key: str | None) -> None:
    table = _as_host(match, user)
    house = shelf.house(table.game)
    _require(key is None or key in house)
    _set(table, edition=key)
    table.edition_name = None if key is None else house[key].name


def set_casual(match: Match, user: int, casual: bool) -> None:
    _set(_as_host(match, user), casual=casual)


def set_seat_ai(match: Match, user: int, figure: int, level: str) -> None:
    table = _as_host(match, user)
    seat = table.seats[_seat_playing(table, figure)]
    _require(seat.ai is not None and level in AI_LEVELS)
    seat.ai = level


def set_seat_level(match: Match, user: int, figure: int, level: str | None) -> None:
    table = _as_host(match, user)
    _require(level is None or level in [option.id for option in table.game.levels])
    table.seats[_seat_playing(table, figure)].level = level


def remove(match: Match, user: int, figure: int) -> None:
    _remove_seat(match, _seat_playing(_as_host(match, user), figure))


def close(match: Match, user: int, is_moderator: bool) -> None:
    if is_moderator:
        _lobby(match)
    else:
        _as_host(match, user)
    ending.void(match, "closed")


def start(match: Match, user: int, shelf: Shelf) -> None:
    table = _as_host(match, user)
    game = table.game
    if len(table.seats) < game.seats.start:
        raise RefusalError(
            f"{game.title} needs at least {game.seats.start} players. "
            "Wait for a friend to join, or press **Add AI**."
        )
    match.edition = shelf.find(game, table.options.edition)
    if match.edition is None:
        raise RefusalError("That house edition is gone. Choose another under **Settings**.")
    table.edition_name = match.edition.name if table.options.edition else None
    match.hidden = Hidden(seed := new_seed(), ai_seed=new_seed())
    table.seats = list(Chance(seed).shuffled(table.seats, "seat order"))
    table.seed_hash = sha256(seed.encode()).hexdigest()
    table.rules_version = game.rules_version
    table.began_wall_time = match.now + match.downtime
    table.status = "playing"
    table.decision_tag, table.round_tag = new_tag(), new_tag()
    play.deal(match)


def _lobby(match: Match) -> Table:
    if match.table.status != "lobby":
        over = match.table.status == "over"
        raise StaleError("This table has closed." if over else "The game has already begun.")
    return match.table


def _as_host(match: Match, user: int) -> Table:
    """A host who has gone quiet gives way to whoever wants to get on with the game."""
    table = _lobby(match)
    player = table.seats[match.seated(user)].player
    host = next(seat for seat in table.seats if seat.player == table.host)
    if player != table.host and match.now - host.seen_at < schedule.QUIET:
        raise RefusalError("Only the host can do that, unless they stay quiet for 3 minutes.")
    assert player is not None
    table.host = player
    return table


def _add_seat(table: Table, seat: Seat) -> None:
    if len(table.seats) + 1 not in range(table.game.seats.stop):
        raise RefusalError("The table is full. The host can free a seat under **Settings**.")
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


def _seat_playing(table: Table, figure: int) -> int:
    for number, seat in enumerate(table.seats):
        if seat.figure == figure:
            return number
    raise StaleError("That seat is empty now.")


def _set(table: Table, **changes: Any) -> None:
    table.options = replace(table.options, **changes)


def _require(is_on_offer: bool) -> None:
    if not is_on_offer:
        raise RefusalError(_NOT_ON_OFFER)
