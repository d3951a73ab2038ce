"""Operations that bring people to a lobby, or keep them out of it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from engine.model import lobby
from engine.model.match import Match, TableView
from engine.model.refusals import Reason, RefusalError
from engine.model.schedule import MINUTE
from engine.model.table import Appeal, Invite, Person, Table

AT_ONCE, A_LOBBY = 5, 20
SENT_AN_HOUR, PINGS_AN_HOUR = 10, 3  # by one person, and to one person, in a server
APPEAL_EVERY = 15 * MINUTE

# Why someone who was chosen gets no new invitation.
Obstacle = Literal["seated", "removed", "declined", "invited"]


class Guest(NamedTuple):
    """Someone to invite."""

    player: int
    may_be_pinged: bool


def require_host(seen: TableView) -> None:
    """It changes nothing, so it can be asked before any slow work."""
    lobby.require_open(seen.table)
    if seen.seat is None:
        raise RefusalError(Reason.NOT_JOINED)
    if not lobby.may_host(seen.table, seen.seat, seen.now):
        raise RefusalError(Reason.NOT_THE_HOST)


def obstacle(table: Table, player: int) -> Obstacle | None:
    if any(seat.player == player for seat in table.seats):
        return "seated"
    if player in table.removed:
        return "removed"
    if invite := table.invite_of(player):
        return "declined" if invite.state == "declined" else "invited"
    return None


def invite(match: Match, user: int, guests: Sequence[Guest], batch: str, sent: int) -> None:
    """Leaves out whoever has an `obstacle`. `sent` counts the user's in the last hour."""
    table = match.table
    lobby.take_the_lead(match, user)
    new = [guest for guest in guests if not obstacle(table, guest.player)]
    if new:
        _require_a_free_seat(table)
    if sent + len(new) > SENT_AN_HOUR:
        raise RefusalError(Reason.TOO_MANY_INVITES, limit=SENT_AN_HOUR)
    if len(table.invites) + len(new) > A_LOBBY:
        raise RefusalError(Reason.TOO_MANY_GUESTS, limit=A_LOBBY)
    table.invites += tuple(
        Invite(guest.player, table.host, batch, "asked" if guest.may_be_pinged else "quiet")
        for guest in new
    )


def decline(match: Match, person: Person) -> Invite:
    """They can still change their mind, and join."""
    table = match.table
    lobby.require_open(table)
    if match.seat_of(person.user) is not None:
        raise RefusalError(Reason.ALREADY_SEATED)
    if (mine := table.invite_of(person.id)) is None:
        raise RefusalError(Reason.NOT_INVITED)
    if mine.state == "declined":
        raise RefusalError(Reason.ALREADY_DECLINED)
    table.invites = tuple(
        replace(it, state="declined") if it is mine else it for it in table.invites
    )
    return mine


def drop(match: Match, player: int) -> None:
    """For a guest who is being forgotten."""
    lobby.require_open(match.table)
    match.table.invites = tuple(it for it in match.table.invites if it.guest != player)


def set_by_invitation(match: Match, user: int, by_invitation: bool) -> None:
    lobby.take_the_lead(match, user)
    match.table.by_invitation = by_invitation
    if by_invitation:
        match.table.appeal = None


def require_room_for_anyone(table: Table) -> None:
    _require_a_free_seat(table)
    if table.by_invitation:
        raise RefusalError(Reason.APPEAL_WHILE_CLOSED)


def appeal(match: Match, user: int, made: Appeal) -> None:
    """Ask a role for players. It does not check how long ago the server's last appeal was."""
    lobby.take_the_lead(match, user)
    require_room_for_anyone(match.table)
    match.table.appeal = made


def unanswered(table: Table, batch: str) -> list[Invite]:
    """Those whom the batch's message still names."""
    if table.status != "lobby":
        return []
    return [it for it in table.invites if it.batch == batch and it.state == "asked"]


def is_full(table: Table) -> bool:
    return len(table.seats) == table.game.seats[-1]


def _require_a_free_seat(table: Table) -> None:
    if is_full(table):
        raise RefusalError(Reason.TABLE_FULL)
