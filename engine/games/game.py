"""The protocol that every game meets.

A game is pure and synchronous. Its state and events name seats, never users. A move is a short
string such as ``go:B2``; it goes into buttons, so it never holds a secret's value.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources.abc import Traversable
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct

T = TypeVar("T")
StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")
ViewT_co = TypeVar("ViewT_co", covariant=True)
ViewT_contra = TypeVar("ViewT_contra", contravariant=True)

AI_LEVELS = ("easy", "normal", "hard")
REVIEW_LEVEL = "hard"


class IllegalMoveError(Exception):
    """The rules do not allow this seat this move now."""


class Event(Struct, frozen=True, tag=str.lower, gc=False):
    """Something that happened in front of everyone."""

    def visible_to(self, seat: int | None) -> bool:
        return True


class Secret(Event, frozen=True):
    """Something that only one seat saw."""

    seat: int

    def visible_to(self, seat: int | None) -> bool:
        return seat == self.seat

    def __repr__(self) -> str:
        return "<secret>"


class Concealed(Struct, frozen=True):
    """A value that must not show in a log or a traceback."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


class Setup(Concealed, frozen=True):
    """All that a game starts from, apart from its edition."""

    seats: int
    seed: str
    variants: tuple[str, ...] = ()
    levels: tuple[str, ...] = ()  # a starting level for each seat, in games that have them


class Step(NamedTuple, Generic[StateT]):
    """A new state, and what happened on the way to it."""

    state: StateT
    events: tuple[Event, ...]


class Progress(NamedTuple):
    """Three counters that only go up, from the finest to the coarsest."""

    decision: int  # the same buttons stay good; a whole bid is one decision
    turn: int  # one deadline
    round: int  # one piece of the story: a roll, or a card


class Outcome(Struct, frozen=True):
    """`scores` holds, for each seat, its score and then its tie-break."""

    reason: str
    scores: tuple[tuple[int, int], ...]
    everyone_loses: bool = False

    @property
    def winners(self) -> tuple[int, ...]:
        best = None if self.everyone_loses else max(self.scores)
        return tuple(seat for seat, score in enumerate(self.scores) if score == best)


class Rules(Protocol[StateT, ViewT_co]):
    """One game's rules under one edition and set-up."""

    def start(self) -> Step[StateT]: ...

    def waiting(self, state: StateT) -> tuple[int, ...]:
        """The seats that still must decide."""

    def moves(self, state: StateT, seat: int) -> tuple[str, ...]:
        """Distinct legal moves. A seat that is not awaited may have some, to change a bid."""

    def apply(self, state: StateT, seat: int, move: str) -> Step[StateT]:
        """Also takes every following step that has only one possible result."""

    def progress(self, state: StateT) -> Progress: ...

    def view(self, state: StateT, seat: int | None) -> ViewT_co:
        """What a seat may know; with None, what a bystander may."""

    def outcome(self, state: StateT) -> Outcome | None: ...


class Choice(NamedTuple):
    """An AI's move."""

    move: str
    motive: Any = None  # the game's own code and facts, which its screens put into words


class Player(Protocol[ViewT_contra]):
    """An AI. It is given its seat's view and visible events, never the state."""

    def observe(self, events: Iterable[Event]) -> None: ...

    def choose(self, view: ViewT_contra, moves: Sequence[str]) -> Choice: ...


class Advance(Protocol[ViewT_contra]):
    """Answers that a seat may give before its turn. One holds for the rest of the round.

    A standing order gives one in each round for which the seat has given none.
    """

    orders: tuple[str, ...]

    def offered(self, view: ViewT_contra) -> tuple[str, ...]: ...

    def by_order(self, order: str, view: ViewT_contra) -> str | None:
        """The order's answer, now that the seat must decide. None if its owner must be asked."""

    def carry_out(self, answer: str, view: ViewT_contra) -> str:
        """The move that the answer calls for, now that the seat must decide."""


class Shortcuts(Protocol[ViewT_contra]):
    """What spares a person presses. Each move is still made, and recorded, on its own."""

    def in_one_press(self, view: ViewT_contra) -> tuple[str, ...]:
        """Runs of the decider's moves, each `joined`, in which only the last can show anything."""

    def forced(self, view: ViewT_contra) -> str | None:
        """The decider's move, if no other could serve them better."""


class Race(NamedTuple):
    """Every seat's score at the start, and after each of the game's steps."""

    scores: tuple[tuple[int, ...], ...]  # by step, and then by seat
    stages: tuple[int, ...] = ()  # the steps after which another part of the game began

    def comeback(self, seat: int) -> int | None:
        """The step at which a seat took the lead for good, if it did so after being behind."""
        leads = [at[seat] - max(at[:seat] + at[seat + 1 :], default=0) for at in self.scores]
        if leads[-1] <= 0 or min(leads) >= 0:
            return None
        return 1 + max(step for step, lead in enumerate(leads) if lead <= 0)


class Decision(NamedTuple, Generic[ViewT]):
    """One of a seat's moves, with all that the seat could know when it was made."""

    view: ViewT
    moves: tuple[str, ...]
    move: str
    news: tuple[Event, ...]  # what the seat has seen since its last decision
    is_own: bool = True  # its person chose it, and so it may be judged
    is_in_advance: bool = False

    def __repr__(self) -> str:
        return "<Decision>"


class Analyst(Protocol[ViewT]):
    """Like an AI, it is given views and visible events, and never the state."""

    def race(self, events: Sequence[Event], view: ViewT) -> Race:
        """From what a bystander saw, and their view at the end."""

    def findings(self, decisions: Sequence[Decision[ViewT]], afterwards: Sequence[Event]) -> Any:
        """The game's own facts about one seat's play, which its screens put into words.

        `afterwards` is what the seat saw from its last decision on. It may take a while.
        """


class Tally(Protocol):
    """A game's own figures in a simulation."""

    def add(self, events: Sequence[Event], outcome: Outcome) -> None: ...

    def figures(self) -> dict[str, Any]: ...


@dataclass(frozen=True)
class Variant:
    """A change to the rules that a host may choose. The game's screens have its words."""

    id: str
    unrated: bool = False
    default_when_slow: bool = False
    is_in: Callable[[Any], bool] = lambda edition: True  # whether an edition has its components


@dataclass(frozen=True, eq=False)
class Game:
    """A game's entry in the registry."""

    id: str  # lower-case letters only; it is stored, and goes into buttons
    title: str  # for the command line; players get the one in the game's screens
    seats: range
    figures: tuple[str, ...]
    variants: tuple[Variant, ...]
    rules_version: int  # raise it when the same moves would give other events
    state_version: int  # raise it, and add an upgrade, when a stored state no longer decodes
    edition_type: type[Any]
    state_type: type[Any]
    event_type: Any  # the union of its events
    edition_file: Traversable
    lesson_file: Traversable  # see lesson.py
    check_edition: Callable[[Any], None]
    rules: Callable[[Any, Setup], Rules[Any, Any]]
    player: Callable[[str, str], Player[Any]]  # from a level and a seed
    tally: Callable[[Any, tuple[str, ...]], Tally]  # from an edition and the variants
    analyst: Analyst[Any]
    ai_remembers: bool = False  # so it must be shown the events, and not only the view
    # If its rules also work for one seat: from the events, the turn of each step to the goal.
    solitaire: Callable[[Iterable[Event]], tuple[int, ...]] | None = None
    advance: Advance[Any] | None = None
    shortcuts: Shortcuts[Any] | None = None
    short_form: str | None = None  # a variant that has a button of its own in the lobby
    levels: tuple[str, ...] = ()  # the starting levels
    default_level: str | None = None
    yardsticks: tuple[str, ...] = ()  # more levels, for simulations only
    state_upgrades: Mapping[int, Callable[[Any], Any]] = field(default_factory=dict)

    @property
    def seats_with_no_lobby(self) -> range:
        return range(1, self.seats.stop) if self.solitaire else self.seats

    def lacking(self, edition: Any) -> tuple[str, ...]:
        """The variants for which an edition has no components."""
        return tuple(variant.id for variant in self.variants if not variant.is_in(edition))


def joined(*moves: str) -> str:
    """Several moves as one button's argument."""
    return "+".join(moves)


def parted(run: str) -> list[str]:
    """The reverse of `joined`."""
    return run.split("+")


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """A copy of a tuple with one item changed."""
    return (*items[:index], item, *items[index + 1 :])


def visible(events: Iterable[Event], seat: int | None) -> tuple[Event, ...]:
    """Those that a seat saw; with None, those that a bystander did."""
    return tuple(event for event in events if event.visible_to(seat))
