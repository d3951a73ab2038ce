"""What a game supplies so that the table can show it. Everything here works from a view."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from bot.screens.screen import Picture, Row
from engine.games.game import Event, put


class Cast(NamedTuple):
    """What to call each seat."""

    names: tuple[str, ...]  # escaped and bold, for text: the person, or an AI's figure
    labels: tuple[str, ...]  # plain, for buttons
    figures: tuple[str, ...]
    badges: tuple[str, ...]  # the figure's emoji
    played_by_ai: tuple[int, ...] = ()  # seats, which need no advice
    terse: bool = False  # the message is short of room, so flavour is left out


class SeatNote(Event, frozen=True):
    """The table's own event, set among a game's in the log: who decides for a seat."""

    seat: int
    what: Literal["timed_out", "away", "back", "resigned"]

    def line(self, cast: Cast) -> str:
        """`cast` must have the people's own names."""
        name = cast.names[self.seat]
        return {
            "timed_out": timed_out(name),
            "away": f"💤 {name} is away, so the AI takes their seat.",
            "back": f"👋 {name} is back.",
            "resigned": f"🏳️ {name} resigns.",
        }[self.what]

    def recast(self, cast: Cast, usual: Cast) -> Cast:
        """The names from here on, so that nobody is credited with the AI's moves."""
        if self.what == "timed_out":
            return cast
        name = usual.names[self.seat]
        return cast._replace(
            names=put(cast.names, self.seat, name if self.what == "back" else stand_in_for(name))
        )


def stand_in_for(name: str) -> str:
    return f"AI for {name}"


def timed_out(names: str) -> str:
    return f"⏱️ Time ran out for {names}, so the AI decided."


class Topic:
    """A page of the rules."""

    def __init__(self, title: str, *lines: str) -> None:
        self.title = title
        self.lines = lines


class Section(NamedTuple):
    lines: Sequence[str]
    rows: tuple[Row, ...] = ()  # at most four: the table adds one of its own


class GameScreens(Protocol):
    genre: str  # a few words, for the `game` option of `/hobbit start`
    blurb: str  # one line for the lobby
    badges: tuple[str, ...]  # an emoji for each of the game's figures
    panel_name: str  # the label of the button that opens a seat's secrets
    deals_hands: bool  # so each person gets a panel by DM, and it is enough to play from
    fades: bool  # a memory game: what was shown must leave the table again
    score_names: tuple[tuple[str, str], ...]  # the score and any tie-break: singular and plural
    topics: Mapping[str, Topic]  # its rules by key, in reading order

    def duration(self, seats: int, slow: bool) -> str:
        """Such as ``about 15 minutes``."""

    def heading(self, view: Any) -> str:
        """Where the game stands, in a few words."""

    def standing(self, view: Any, seat: int) -> str:
        """A seat's score, in a few characters."""

    def story(self, events: Sequence[Event], view: Any, cast: Cast) -> list[str]:
        """Cause and effect, a line a step. The events run up to `view`, which is today's."""

    def log(self, events: Sequence[Event], view: Any, cast: Cast, secrets_open: bool) -> list[str]:
        """The story from the start, less what players must remember.

        Among the game's own events are each `SeatNote`, and with `secrets_open` each `Glimpse`.
        """

    def left_out_of_log(self, view: Any) -> str:
        """What the log does not tell while secrets are closed, if anything."""

    def highlights(self, events: Sequence[Event], view: Any, cast: Cast) -> Iterable[str]:
        """A finished game's best moments, a line each, the most notable first."""

    def picture(self, view: Any, events: Sequence[Event], figures: Sequence[str]) -> Picture:
        """From the public view, and the events that the table's text is still telling."""

    def decision(self, view: Any, cast: Cast) -> Section:
        """For everyone: who must decide what, and the buttons to do it."""

    def panel(self, view: Any, cast: Cast, answer: str | None) -> Section:
        """For one seat: its secrets. `answer` is what it has answered in advance."""

    def help(self, view: Any, cast: Cast) -> str:
        """The decision at hand, explained to someone who has never played."""

    def picked(self, values: Sequence[str]) -> str:
        """The move that a select's values spell. They come from a client, so may be anything."""

    def name_move(self, view: Any, cast: Cast, move: str) -> str:
        """A legal move as advice, such as ``Bid 42``."""

    def ending(self, reason: str, everyone_loses: bool) -> str:
        """One line on how a played-out game ended, from its outcome."""
