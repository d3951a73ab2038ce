"""A table with its game and its secrets, and the part of that which one viewer may see."""

from copy import copy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec

from engine.games.edition import BaseEdition
from engine.games.game import Concealed, Rules, Secret, Setup
from engine.model.attendance import Maker
from engine.model.entries import Entry, Recent
from engine.model.refusals import Reason, RefusalError
from engine.model.table import Hidden, Person, Table

RECENT_ENTRIES = 32

_TABLE = msgspec.msgpack.Decoder(Table)


class TableView(Concealed, frozen=True):
    """All that screens are given. Its recent entries hold only visible events."""

    table: Table
    people: dict[int, Person]
    viewer: int | None  # a user; None for the channel
    seat: int | None
    view: Any
    recent: tuple[Recent, ...]
    answer: str | None  # given for this round
    now: float
    downtime: float  # add it to a table time to get wall time
    lacking: tuple[str, ...] = ()  # in a lobby, the variants that its edition cannot play
    order: str | None = None  # the seat's standing order


class Listed(NamedTuple):
    """A table in a member's list of games."""

    seen: TableView
    board: int  # its message, or 0
    waits_for_them: bool


@dataclass(repr=False, eq=False, slots=True)
class Match:
    """A table with its people, its game and its secrets. Operations change only a draft.

    Once it is committed nothing changes it, but for the erasure of a forgotten person.
    """

    table: Table
    people: dict[int, Person]
    edition: BaseEdition | None = None
    hidden: Hidden | None = None
    state: Any = None
    recent: tuple[Recent, ...] = ()
    unsaved: list[Entry] = field(default_factory=list)
    unsaved_people: list[Person] = field(default_factory=list)  # named by the table, with no seat
    is_roll_called: bool = False  # by the operation on this draft
    now: float = 0
    downtime: float = 0
    _rules: Rules[Any, Any] | None = None

    @property
    def rules(self) -> Rules[Any, Any]:
        if self._rules is None:
            assert self.hidden is not None
            table = self.table
            setup = Setup(len(table.seats), self.hidden.seed, table.options.variants, table.levels)
            self._rules = table.game.rules(self.edition, setup)
        return self._rules

    def draft(self, now: float, downtime: float) -> "Match":
        """A copy that an operation may change."""
        draft = copy(self)
        draft.table = _TABLE.decode(msgspec.msgpack.encode(self.table))
        draft.people = dict(self.people)
        draft.unsaved, draft.unsaved_people, draft.is_roll_called = [], [], False
        draft.now, draft.downtime = now, downtime
        return draft

    def seat_of(self, user: int | None) -> int | None:
        """Someone who has resigned no longer has a seat."""
        for number, seat in enumerate(self.table.seats):
            if user and seat.player and seat.is_person and self.people[seat.player].user == user:
                return number
        return None

    def has_played(self, user: int | None) -> bool:
        """Whether they have a seat, or had one until they resigned."""
        return any(person.user == user for person in self.people.values())

    def user_at(self, seat: int) -> int | None:
        player = self.table.seats[seat].player
        return None if player is None else self.people[player].user

    def seated(self, user: int) -> int:
        """The user's seat, noting that they are here."""
        number = self.seat_of(user)
        if number is None:
            raise RefusalError(Reason.NO_SEAT)
        self.table.seats[number].seen_at = self.table.active_at = self.now
        return number

    def answer_of(self, seat: int) -> str | None:
        """What the seat has answered for this round, or else what its standing order now does."""
        answer, order = self._in_advance(seat)
        advance = self.table.game.advance
        if answer or not (order and advance and seat in self.table.waiting):
            return answer
        return advance.by_order(order, self.rules.view(self.state, seat))

    def _in_advance(self, seat: int | None) -> tuple[str | None, str | None]:
        if self.hidden is None or seat is None:
            return None, None
        return self.hidden.answers.get(seat), self.hidden.orders.get(seat)

    def maker_for(self, seat: int) -> Maker:
        """Who decides for a seat, the deadline aside."""
        # The AI takes no more turns from someone who is away, and could not come back.
        if not self.table.seats[seat].is_present and seat not in self.table.shut_out:
            return "ai"
        return "advance" if self.answer_of(seat) else "person"

    @property
    def awaited_people(self) -> list[int]:
        return [seat for seat in self.table.waiting if self.maker_for(seat) == "person"]

    def has_just_told_a_secret_to(self, user: int) -> bool:
        last = self.recent[-1] if self.recent else None
        if not (last and last.has_secret and last.number == self.table.moves):
            return False
        return any(isinstance(event, Secret) for event in last.seen_from(self.seat_of(user)).events)

    def view_for(self, viewer: int | None, now: float, downtime: float) -> TableView:
        """What a user may see, or with None the channel."""
        seat = self.seat_of(viewer)
        recent = tuple([it.seen_from(seat) if it.has_secret else it for it in self.recent])
        view = None if self.state is None else self.rules.view(self.state, seat)
        answer, order = self._in_advance(seat)
        return TableView(
            self.table, self.people, viewer, seat, view, recent, answer, now, downtime, order=order
        )
