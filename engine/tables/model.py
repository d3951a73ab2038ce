"""A table as it is stored. Nothing here is secret, except `Hidden`.

Times are table time (see `TableClock`), except those that say "wall".
"""

import secrets
from typing import Literal, NamedTuple

from msgspec import Struct, field

from engine.game import Concealed, Event, Game, visible
from engine.registry import GAMES

Pace = Literal["live", "slow", "relaxed"]
Status = Literal["lobby", "playing", "over"]
Maker = Literal["person", "advance", "ai", "timeout"]
Motion = Literal["pause", "end"]
Ending = Literal[
    "played", "last_person", "agreed", "ended", "moderator", "expired", "channel_gone", "closed"
]
Unrated = Literal["solo", "casual", "edition", "levels", "variant", "cap"]

STAND_IN = "normal"


class RefusalError(Exception):
    """Nothing was changed. The text tells the user why."""


class StaleError(RefusalError):
    """The control was made for a moment that has passed."""


class Visitor(NamedTuple):
    """A Discord user, as a command or click presents them."""

    user: int
    name: str


class Person(Struct, frozen=True):
    """A user in one server, under an id of our own. Forgetting them clears `user` and `name`."""

    id: int
    user: int | None
    name: str | None
    dms: bool = True
    pings: bool = True


class Options(Struct, frozen=True):
    pace: Pace = "live"
    variants: tuple[str, ...] = ()
    level: str | None = None
    edition: str | None = None  # a house edition's key
    casual: bool = False


class Seat(Struct, omit_defaults=True):
    figure: int
    player: int | None = None
    ai: str | None = None  # the level, for a seat that began as an AI
    level: str | None = None  # a starting level other than the table's
    resigned_at: int | None = None  # after this many moves
    away: bool = False
    misses: int = 0
    missed_turn: int | None = None
    moves: int = 0
    moves_by_ai: int = 0
    last_move: int = 0
    seen_at: float = 0
    pinged: int = 0  # this turn

    @property
    def is_person(self) -> bool:
        """A person began here and has not resigned."""
        return self.player is not None and self.resigned_at is None

    @property
    def is_present(self) -> bool:
        return self.is_person and not self.away


class Vote(Struct, frozen=True):
    seats: tuple[int, ...]
    until: float


class Notice(Struct, frozen=True):
    """A message that notifies. `serial` tells one from the next."""

    kind: Literal["turn", "last_call", "expiry"]
    serial: int
    seats: tuple[int, ...]
    loud: tuple[int, ...]  # those who have not been notified of this yet


class Placing(Struct, frozen=True):
    place: int | None  # None in a void game
    score: tuple[int, int] | None = None  # None unless the game was played out
    forfeit: Literal["resigned", "absent"] | None = None
    won: bool = False
    rating: tuple[int, int] | None = None  # before and after, as they stood that day

    @property
    def counts(self) -> bool:
        """As a game in the person's record."""
        return self.place is not None or self.forfeit is not None


class Result(Struct, frozen=True):
    ending: Ending
    wall_time: float
    placings: tuple[Placing, ...] = ()  # by seat; none if the game never began
    reason: str = ""  # the game's own, when it was played out
    everyone_loses: bool = False
    voided: bool = False  # afterwards, by a moderator; the placings stay, and count for nothing

    @property
    def is_void(self) -> bool:
        return self.voided or self.ending not in ("played", "last_person")


class Table(Struct, omit_defaults=True):
    id: str
    guild: int
    channel: int
    game_id: str
    options: Options
    seats: list[Seat]
    host: int  # a player
    active_at: float  # when a person last did something here
    status: Status = "lobby"
    revision: int = 0
    edition_name: str | None = None  # of a house edition
    seed_hash: str = ""
    rules_version: int = 0
    began_wall_time: float | None = None
    capped: bool = False  # by the daily cap; storage sets it, and it is fixed once the game begins
    moves: int = 0
    waiting: tuple[int, ...] = ()
    decision_tag: str = ""
    round_tag: str = ""
    turn: int = 0
    turn_at: float = 0
    round_from: int = 0  # the first move of this round
    round_has_person: bool = False
    recap_from: int = 0  # the first move of the last finished round that a person played in
    stop: Literal["paused", "asleep"] | None = None
    paused_turn: int | None = None
    held_at: float | None = None  # since when the table cannot be shown
    votes: dict[Motion, Vote] = {}
    roll_calls: int = 0  # this turn
    notices: int = 0
    notice: Notice | None = None
    result: Result | None = None

    @property
    def game(self) -> Game:
        return GAMES[self.game_id]

    @property
    def is_solo(self) -> bool:
        return sum(seat.player is not None for seat in self.seats) == 1

    @property
    def pace(self) -> Pace:
        return "relaxed" if self.is_solo and self.status != "lobby" else self.options.pace

    @property
    def people(self) -> list[int]:
        """The seats of people who have not resigned."""
        return [number for number, seat in enumerate(self.seats) if seat.is_person]

    @property
    def present(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.is_present]

    @property
    def levels(self) -> tuple[str, ...]:
        default = self.options.level or self.game.default_level
        return tuple(seat.level or default for seat in self.seats) if default else ()

    @property
    def unrated(self) -> Unrated | None:
        """Why this game does not count for ratings, if it does not."""
        chosen = self.options.variants
        reasons: dict[Unrated, bool] = {
            "casual": self.options.casual,
            "edition": self.options.edition is not None,
            "variant": any(v.unrated and v.id in chosen for v in self.game.variants),
            "levels": len(set(self.levels)) > 1,
            "solo": self.is_solo,
            "cap": self.capped,
        }
        return next((reason for reason, applies in reasons.items() if applies), None)


class Hidden(Concealed, frozen=True):
    seed: str
    ai_seed: str
    answers: dict[int, str] = field(default_factory=dict)  # given in advance this round, by seat


class Entry(Concealed, frozen=True):
    """One move and all that followed from it. Number 0 is the set-up."""

    number: int
    seat: int | None
    maker: Maker | None
    move: str
    events: tuple[Event, ...]
    at: float


class Recent(Concealed, frozen=True):
    """An entry as screens are given it: without its move, which may be a secret bid."""

    number: int
    seat: int | None
    maker: Maker | None
    events: tuple[Event, ...]
    at: float
    has_secret: bool = False

    @classmethod
    def of(cls, entry: Entry) -> "Recent":
        has_secret = not all(event.visible_to(None) for event in entry.events)
        return cls(entry.number, entry.seat, entry.maker, entry.events, entry.at, has_secret)

    def seen_from(self, seat: int | None) -> "Recent":
        return Recent(self.number, self.seat, self.maker, visible(self.events, seat), self.at)


def new_tag() -> str:
    """Random, so that no tag or table id comes round again after a restored backup."""
    return secrets.token_hex(6)
