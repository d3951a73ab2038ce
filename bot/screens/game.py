"""What a game supplies so that the table can show it. Everything here works from a view."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from bot.screens.names import SeatNames
from bot.screens.reader import Phrase, Reader
from bot.screens.screen import Picture, Row
from engine.games.game import Event, Race


class Topic:
    """A page of the rules."""

    def __init__(self, title: Phrase, *lines: Phrase) -> None:
        self.title = title
        self.lines = lines


class OptionText(NamedTuple):
    """The words for a variant or a starting level."""

    name: Phrase
    explanation: Phrase
    why_unrated: Phrase | None = None  # it follows "Unrated:"


class ScoreUnit(NamedTuple):
    """What a score, or a tie-break, counts."""

    name: Phrase  # such as "jewels"
    amount: Phrase  # a plural, such as "{n} jewels"


class Section(NamedTuple):
    """A game's part of a message."""

    lines: Sequence[str]
    rows: tuple[Row, ...] = ()  # at most four: the table adds one of its own
    unpictured: Sequence[str] = ()  # said before the lines, where no picture shows it
    stopped: Sequence[str] = ()  # a panel's lines while no move can be made, if they differ
    secret: Sequence[str] = ()  # what a private table shows of a panel that holds no hand


class Page(NamedTuple):
    """A private page of a game's own."""

    section: Section
    picture: Picture | None = None


class GameScreens(Protocol):
    """One game's words, buttons and picture."""

    title: Phrase
    genre: Phrase  # a few words, for the `game` option of `/hobbit start`
    blurb: Phrase  # one line for the lobby
    figures: Mapping[str, Phrase]  # by the engine's name for each
    badges: tuple[str, ...]  # an emoji for each figure
    variants: Mapping[str, OptionText]  # by id
    levels: Mapping[str, OptionText]
    orders: Mapping[str, OptionText]  # the standing orders
    panel_name: Phrase  # the label of the button that opens a seat's secrets
    deals_hands: bool  # so each person gets a panel by DM, and it is enough to play from
    is_memory_game: bool  # so what was shown must leave the table again
    score_units: tuple[ScoreUnit, ...]  # the score, and any tie-break
    race_caption: Phrase  # what the chart of a finished game counts, and by which steps
    pages: Mapping[str, Phrase]  # those with a button on the table and the panel: labels by key
    topics: Mapping[str, Topic]  # its rules by key, in reading order

    def heading(self, reader: Reader, view: Any) -> str:
        """Where the game stands, in a few words."""

    def standing(self, reader: Reader, view: Any, seat: int) -> str:
        """A seat's score, in a few characters."""

    def story(
        self, reader: Reader, events: Sequence[Event], view: Any, names: SeatNames
    ) -> list[str]:
        """Cause and effect, a line a step. The events run up to `view`, which is today's."""

    def news(
        self, reader: Reader, events: Sequence[Event], view: Any, names: SeatNames
    ) -> list[str]:
        """The same in few words, for a table whose picture shows the rest."""

    def own_result(
        self, reader: Reader, events: Sequence[Event], view: Any, names: SeatNames, seat: int
    ) -> Sequence[str]:
        """What came of a seat's latest move, if that stays on show until they act again."""

    def retold(self, events: Sequence[Event], is_forced: bool) -> Sequence[Event]:
        """One move's events, with whatever the story needs to know of the move itself.

        `is_forced` says that the table made it for a person, who had no real choice.
        """

    def page(
        self, reader: Reader, view: Any, names: SeatNames, figures: Sequence[str], key: str
    ) -> Page | None:
        """The key comes from a client, so may be anything."""

    def position(self, reader: Reader, view: Any, names: SeatNames) -> list[str]:
        """All that the view holds, in words that can be read aloud."""

    def log(
        self,
        reader: Reader,
        events: Sequence[Event],
        view: Any,
        names: SeatNames,
        secrets_open: bool,
    ) -> list[str]:
        """The story from the start, less what players must remember.

        Among the game's own events are each `SeatNote`, and with `secrets_open` each `Glimpse`.
        """

    def wins(
        self, reader: Reader, events: Sequence[Event], view: Any, names: SeatNames
    ) -> Iterable[str]:
        """The story's lines that a private table must not leave out without a sign."""

    def left_out_of_log(self, reader: Reader, view: Any) -> str:
        """What the log does not tell while secrets are closed, if anything."""

    def highlights(
        self, reader: Reader, events: Sequence[Event], view: Any, names: SeatNames
    ) -> Iterable[str]:
        """A finished game's best moments, a line each, the most notable first.

        Here and in `best_moment`, each `SeatNote` is among the events, for `Credits`.
        """

    def best_moment(
        self,
        reader: Reader,
        events: Sequence[Event],
        race: Race,
        view: Any,
        names: Sequence[str],
        winner: int | None,
    ) -> str:
        """One sentence for the result's picture, so with no markup or emoji. It may be empty."""

    def review(
        self,
        reader: Reader,
        findings: Any,
        race: Race,
        view: Any,
        names: SeatNames,
        seat: int,
        rival: int | None,
    ) -> Iterable[str]:
        """The lines for what the game's `Analyst` found of a seat. `rival` did best of the rest."""

    def picture(
        self,
        reader: Reader,
        view: Any,
        events: Sequence[Event],
        figures: Sequence[str],
        names: Sequence[str],
    ) -> Picture:
        """From the public view, and the events that the table's text is still telling.

        By seat, `figures` choose the portraits, and `names` are `SeatNames.pictured`.
        """

    def task(self, reader: Reader, view: Any) -> str:
        """What is to be decided, as one sentence to whoever must. Anyone may read it, any time."""

    def decision(self, reader: Reader, view: Any, names: SeatNames) -> Section:
        """For everyone: who must decide what, and the buttons to do it."""

    def panel(
        self,
        reader: Reader,
        view: Any,
        names: SeatNames,
        answer: str | None,
        order: str | None = None,
    ) -> Section:
        """For one seat: its secrets. `answer` is for this round, and `order` stands."""

    def help(self, reader: Reader, view: Any, names: SeatNames) -> str:
        """The decision at hand, explained to someone who has never played."""

    def picked(self, values: Sequence[str]) -> str:
        """The move that a select's values spell. They come from a client, so may be anything."""

    def name_move(self, reader: Reader, view: Any, names: SeatNames, move: str) -> str:
        """A legal move as advice, such as ``Bid 42``."""

    def explain_motive(self, reader: Reader, motive: Any) -> str:
        """The sentence for the `motive` of the game's AI's `Choice`."""

    def final_bonus(self, reader: Reader, view: Any, seat: int) -> str:
        """What the end of a played-out game added to a seat's score, if anything can."""

    def ending(self, reader: Reader, reason: str, everyone_loses: bool) -> str:
        """One line on how a played-out game ended, from its outcome."""
