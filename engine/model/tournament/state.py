"""A tournament as it is stored. Nothing in it is secret, and its deadlines are in wall time."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from engine.games.game import Game
from engine.games.registry import GAMES
from engine.model.beginning import table_id_of
from engine.model.table import DEFAULT_LANGUAGE, Options, Person

FEWEST, MOST = 4, 32  # entrants
ROUNDS, DEFAULT_ROUNDS = range(1, 7), 3  # before the final
JOB = "tournament"  # for the scheduler; its owner is the tournament

Stage = Literal["sign_up", "check_in", "playing", "finished", "cancelled"]
Exit = Literal["withdrew", "removed", "no_show", "left"]
Cancellation = Literal["organiser", "lapsed", "too_few", "channel_gone", "no_threads"]
# Void: it ended unfinished. Voided: a moderator struck it out later. Bye: it had no two players.
Verdict = Literal["played", "void", "voided", "bye"]


class Entrant(Struct, omit_defaults=True):
    """Someone who has joined."""

    player: int
    checked_in: bool = False
    exit: Exit | None = None  # why they get no more seats
    # When a restore lost the erasures, in table time. They are not notified until they click.
    in_doubt_since: float | None = None


class Sitting(Struct, omit_defaults=True):
    """One table of one round."""

    key: str  # of its plan, so that beginning it twice makes one table
    players: tuple[int, ...]  # in the order of their figures
    thread: int = 0  # once its game has begun
    verdict: Verdict | None = None
    points: tuple[int, ...] = ()  # by player, with the verdict
    forfeits: tuple[int, ...] = ()  # players

    @property
    def table_id(self) -> str:
        return table_id_of(self.key)

    @property
    def awaits_a_table(self) -> bool:
        return not self.thread and self.verdict is None

    @property
    def is_in_play(self) -> bool:
        return bool(self.thread) and self.verdict is None

    @property
    def scores(self) -> dict[int, int]:
        """Empty until it has a verdict."""
        return dict(zip(self.players, self.points, strict=False))


class Tournament(Struct, omit_defaults=True):
    """From its sign-up to its champion. Its field names are stored."""

    id: str
    guild: int
    channel: int
    game_id: str
    options: Options
    opened_at: float  # or when its pace or its start was last changed
    length: int  # how many rounds come before the final
    language: str = DEFAULT_LANGUAGE  # of its messages and its tables
    stage: Stage = "sign_up"
    revision: int = 0
    starts_at: float | None = None  # without it, Start begins the tournament
    check_ins: int = 0  # how many have been called
    entrants: list[Entrant] = []  # as they joined, and from the start in the order of the lot
    barred: tuple[int, ...] = ()  # players who were removed from the sign-up
    rounds: list[list[Sitting]] = []  # the one after `length` is the final
    next_round_at: float | None = None
    threads: dict[int, int] = {}  # by table, from 0; no other game may take one
    refusals: int = 0  # of a thread, in a row
    retry_at: float = 0
    champions: tuple[int, ...] = ()
    cancellation: Cancellation | None = None
    ended_at: float | None = None

    @property
    def game(self) -> Game:
        return GAMES[self.game_id]

    @property
    def is_signing_up(self) -> bool:
        return self.stage in ("sign_up", "check_in")

    @property
    def is_over(self) -> bool:
        return self.stage in ("finished", "cancelled")

    @property
    def remaining(self) -> list[int]:
        """The players who may still get a seat."""
        return [entrant.player for entrant in self.entrants if entrant.exit is None]

    @property
    def in_doubt(self) -> tuple[int, ...]:
        """The players who may have been forgotten."""
        return tuple(it.player for it in self.entrants if it.in_doubt_since is not None)

    @property
    def current(self) -> list[Sitting]:
        """The tables of the latest round."""
        return self.rounds[-1] if self.rounds else []

    @property
    def final(self) -> Sitting | None:
        return self.current[0] if len(self.rounds) > self.length else None

    def sittings(self) -> Iterator[Sitting]:
        return (sitting for one in self.rounds for sitting in one)

    def entrant(self, player: int | None) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.player == player), None)


class TournamentView(NamedTuple):
    """A tournament with its people, by player."""

    tournament: Tournament
    people: dict[int, Person]

    def player_of(self, user: int) -> int | None:
        return next((it.id for it in self.people.values() if it.user == user), None)
