"""A table as it is stored. Nothing here is secret, except `Hidden`.

Times are table time (see `TableClock`), except those that say "wall".
"""

import secrets
from typing import Literal, NamedTuple

from msgspec import Struct, field

from engine.games.game import Concealed, Game
from engine.games.registry import GAMES
from engine.model.attendance import Attendance
from engine.model.policy import POLICIES, Kind, Policy

Pace = Literal["live", "slow12", "slow", "slow48", "relaxed"]  # "slow" is 24 hours a turn
Status = Literal["lobby", "playing", "over"]
Motion = Literal["pause", "end"]
Ending = Literal[
    "played",
    "last_person",
    "abandoned",  # everyone resigned, or the one who did not was absent
    "agreed",
    "unanswered",  # everyone agreed but those who were away
    "ended",
    "moderator",
    "expired",
    "lapsed",  # its day closed
    "channel_gone",
    "taught",  # a lesson has had all its decisions
    "closed",
]
Forfeit = Literal["resigned", "absent"]
# "doubt": the cap is reached only if an opponent is someone who was forgotten, and has come back.
Cap = Literal["cap", "doubt"]
Unrated = Literal["solo", "casual", "edition", "levels", "variant", "restored"] | Cap
# From a backup. Without the erasures made since, any of its people may have been forgotten.
Restored = Literal["with_erasures", "without_erasures"]
NoticeKind = Literal["turn", "last_call", "expiry", "closing", "terms"]
# Whether a person can play at a table, as far as Discord says.
Access = Literal["open", "shut_out", "gone"]

SLOW_PACES: tuple[Pace, ...] = ("slow12", "slow", "slow48")
PACES: tuple[Pace, ...] = ("live", *SLOW_PACES, "relaxed")  # the shortest clock first
STAND_IN = "normal"
DEFAULT_LANGUAGE = "en"
TABLE_VERSION = 2  # of the stored document; see engine/storage/documents.py


class Visitor(NamedTuple):
    """A Discord user, as a command or click presents them."""

    user: int
    name: str
    discord_language: str | None = None  # None if they are not the one who clicked


class Person(Struct, frozen=True):
    """A user in one server, under an id of our own. Forgetting them clears `user` and `name`."""

    id: int
    user: int | None
    name: str | None
    dms: bool = True
    pings: bool = True
    discord_language: str | None = None  # as it was at their last click
    chosen_language: str | None = None

    @property
    def language(self) -> str:
        return self.chosen_language or self.discord_language or DEFAULT_LANGUAGE


class Options(Struct, frozen=True):
    """What the host has chosen."""

    pace: Pace = "live"
    variants: tuple[str, ...] = ()
    level: str | None = None
    edition: str | None = None  # a house edition's key
    casual: bool = False
    by_pace: tuple[str, ...] = ()  # the variants that the pace turned on, and not the host


class Terms(Struct, frozen=True):
    """What is at stake in a game, which nobody is held to without having accepted it."""

    pace: Pace
    rated: bool

    def widened(self, other: "Terms") -> "Terms":
        """What someone has accepted, once they have accepted both."""
        return Terms(min(self.pace, other.pace, key=PACES.index), self.rated or other.rated)

    def covers(self, other: "Terms") -> bool:
        return self.widened(other) == self


class FormerSeat(Struct, frozen=True):
    """What a rematch gives back to a person who sits down again."""

    player: int
    figure: int
    level: str | None


class SeriesScore(Struct, frozen=True):
    """The wins of a person, or of an AI's figure, in the games that led to a rematch."""

    player: int | None
    figure: int | None
    wins: int


class Invite(Struct, frozen=True):
    """One person's invitation to a lobby. A quiet one lets them in, and pings nobody."""

    guest: int  # a player
    sender: int  # a player
    batch: str  # those that were sent together share a message
    state: Literal["asked", "quiet", "declined", "joined"]


class Appeal(Struct, frozen=True):
    """A lobby's ping of its server's role."""

    role: int
    wall_time: float


class Seat(Struct, omit_defaults=True):
    """One place at a table, a person's or an AI's."""

    figure: int
    player: int | None = None
    ai: str | None = None  # the level, for a seat that began as an AI
    level: str | None = None  # a starting level other than the table's
    accepted: Terms | None = None  # by a person in a lobby
    resigned_at: int | None = None  # after this many moves
    away: bool = False
    misses: int = 0  # in a row
    missed_turn: int | None = None
    attendance: Attendance | None = None  # None in a lobby, and if the first release ended the game
    # Excused: it waits a day for the owner's click. Unseen: it waits until they have seen that
    # the game is from a backup. Shut out: the owner cannot reach the table.
    clock: Literal["running", "excused", "unseen", "shut_out"] = "running"
    clock_since: float = 0
    reserve_spent: float = 0  # seconds, on turns that are over
    last_move: int = 0
    forced: tuple[int, ...] = ()  # the moves that the table added to their presses
    seen_at: float = 0
    in_doubt: bool = False  # a tournament seated someone who may have been forgotten
    pinged: int = 0  # this turn
    offers: int = 0  # to pause or to end, this turn
    changes: int = 0  # of a choice that was already in, this turn

    @property
    def has_clock(self) -> bool:
        return self.clock in ("running", "excused")

    @property
    def is_unheard(self) -> bool:
        """They are in doubt, and have not clicked here, so they get no ping and no DM."""
        return self.in_doubt and not self.seen_at

    @property
    def has_moved(self) -> bool:
        """By a click of their own, or an answer in advance."""
        counted = self.attendance or Attendance()
        return self.last_move > 0 or counted.turns > counted.missed

    @property
    def is_person(self) -> bool:
        """A person began here and has not resigned."""
        return self.player is not None and self.resigned_at is None

    @property
    def is_present(self) -> bool:
        return self.is_person and not self.away


class Vote(Struct, frozen=True):
    """An offer to pause or to end. When it is closing, it waits only for those who are away."""

    seats: tuple[int, ...]  # that agree, in the order in which they did
    until: float
    tag: str
    against: tuple[int, ...] = ()
    stage: Literal["open", "closing", "declined"] = "open"

    @property
    def maker(self) -> int:
        return self.seats[0]


class Notice(Struct, frozen=True):
    """A message that notifies."""

    kind: NoticeKind
    seats: tuple[int, ...]
    loud: tuple[int, ...]  # those who have not been notified of this yet
    number: int = field(name="serial")  # among its table's notices


class Placing(Struct, frozen=True):
    """How one seat finished."""

    place: int | None  # None in a void game
    score: tuple[int, int] | None = None  # None unless the game was played out
    forfeit: Forfeit | None = None
    won: bool = False
    rating: tuple[int, int] | None = None  # before and after, as they stood that day

    @property
    def counts(self) -> bool:
        """As a game in the person's record."""
        return self.place is not None or self.forfeit is not None


class Result(Struct, frozen=True):
    """How and when a table ended."""

    ending: Ending
    wall_time: float
    placings: tuple[Placing, ...] = ()  # by seat; none if the game never began
    reason: str = ""  # the game's own, when it was played out
    everyone_loses: bool = False
    voided: bool = False  # afterwards, by a moderator; the placings stay, and count for nothing
    moderator: int | None = None  # the player who ended it or voided it
    unaware: tuple[int, ...] = ()  # the seats of people who were not watching when it ended

    @property
    def is_void(self) -> bool:
        return self.voided or self.ending not in ("played", "last_person")


class Table(Struct, omit_defaults=True):
    """A lobby or a game, with all that is public about it. Its field names are stored."""

    id: str
    guild: int
    channel: int
    game_id: str
    options: Options
    seats: list[Seat]
    host: int  # a player
    active_at: float  # when a person last did something here
    status: Status = "lobby"
    version: int = field(default_factory=lambda: TABLE_VERSION)  # a plain default is not stored
    kind: Kind | None = None  # None where its seats decide, as they do for any lobby
    day: int | None = None  # of a daily game, which is its player's one try at that day's deal
    tournament: str = ""  # that it is a game of
    opener: int = 0  # the player who opened the lobby
    removed: tuple[int, ...] = ()  # players whose seats the host has freed
    invites: tuple[Invite, ...] = ()  # until the game begins
    by_invitation: bool = False
    appeal: Appeal | None = None
    rematch_of: str = ""  # a table
    former_seats: tuple[FormerSeat, ...] = ()
    series: tuple[SeriesScore, ...] = ()  # of the games before this one
    revision: int = 0
    language: str = DEFAULT_LANGUAGE  # of its public messages
    edition_name: str | None = None  # of a house edition
    seed_hash: str = ""
    rules_version: int = 0
    began_wall_time: float | None = None
    cap: Cap | None = None  # storage sets it, and it is fixed once the game begins
    moves: int = 0
    decisions: int = 0  # by people; counted only where the policy limits them
    waiting: tuple[int, ...] = ()
    decision_tag: str = ""
    round_tag: str = ""
    turn: int = 0
    turn_at: float = 0
    turn_wall_time: float | None = None  # when it began, whatever time was given back since
    round_from: int = 0  # the first move of this round
    round_has_person: bool = False
    recap_from: int = 0  # the first move of the last finished round that a person played in
    stop: Literal["paused", "asleep"] | None = None
    paused_turn: int | None = None
    paused_wall_time: float = 0
    held_at: float | None = None  # since when the table cannot be shown
    bot_removed_at: float | None = None  # from the server, which holds the table until it is back
    restored: Restored | None = None
    votes: dict[Motion, Vote] = {}
    roll_calls: int = 0  # this turn
    roll_call_at: float | None = None  # one more, besides the turn's own
    notices: int = 0  # so far
    notice: Notice | None = None
    result: Result | None = None

    def invite_of(self, player: int) -> Invite | None:
        return next((invite for invite in self.invites if invite.guest == player), None)

    @property
    def game(self) -> Game:
        return GAMES[self.game_id]

    @property
    def policy(self) -> Policy:
        """A lobby's changes as people come and go."""
        is_solo = sum(seat.player is not None for seat in self.seats) == 1
        return POLICIES[self.kind or ("solo" if is_solo else "group")]

    @property
    def pace(self) -> Pace:
        return self.options.pace if self.policy.has_clock or self.status == "lobby" else "relaxed"

    @property
    def is_slow(self) -> bool:
        return self.pace in SLOW_PACES

    @property
    def orders(self) -> tuple[str, ...]:
        """The standing orders on offer, which are for people who wait for each other."""
        return self.game.advance.orders if self.game.advance and self.policy.has_clock else ()

    @property
    def people(self) -> list[int]:
        """The seats of people who have not resigned."""
        return [number for number, seat in enumerate(self.seats) if seat.is_person]

    @property
    def present(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.is_present]

    @property
    def shut_out(self) -> list[int]:
        return [number for number in self.people if self.seats[number].clock == "shut_out"]

    @property
    def available(self) -> list[int]:
        """The seats of people who are here, and can reach the table."""
        return [number for number in self.present if self.seats[number].has_clock]

    @property
    def unseen(self) -> list[int]:
        return [number for number in self.people if self.seats[number].clock == "unseen"]

    @property
    def live_votes(self) -> dict[Motion, Vote]:
        return {motion: vote for motion, vote in self.votes.items() if vote.stage != "declined"}

    @property
    def is_closing(self) -> bool:
        return "end" in self.votes and self.votes["end"].stage == "closing"

    @property
    def terms(self) -> Terms:
        """As a second person would find them."""
        return Terms(self.options.pace, self.unrated in (None, "solo", "restored"))

    @property
    def yet_to_accept(self) -> list[int]:
        """The seats of people who joined on easier terms than today's."""
        accepted = ((number, seat.accepted) for number, seat in enumerate(self.seats))
        return [number for number, terms in accepted if terms and not terms.covers(self.terms)]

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
        }
        by_choice = next((reason for reason, applies in reasons.items() if applies), None)
        return by_choice or self.policy.unrated or ("restored" if self.restored else self.cap)


class Hidden(Concealed, frozen=True):
    """A running game's secrets, besides its state."""

    seed: str
    ai_seed: str
    answers: dict[int, str] = field(default_factory=dict)  # given in advance this round, by seat
    orders: dict[int, str] = field(default_factory=dict)  # standing orders, by seat


def new_tag() -> str:
    """Random, so that no tag or table id comes round again after a restored backup."""
    return secrets.token_hex(6)
