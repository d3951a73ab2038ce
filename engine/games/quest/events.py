"""What happens in a Quest. Cards, spaces and tiles are named by their place in the edition."""

from engine.games.game import Event
from engine.games.quest.parts import Effect


class SetOut(Event, frozen=True):
    """A leg began."""

    leg: int


class EventRevealed(Event, frozen=True):
    """An Event that needs a bid is face up."""

    leg: int
    card: int


class BidsShown(Event, frozen=True):
    """Every bid is in, and turned over."""

    cards: tuple[int, ...]  # by seat; with two players a third, from the deck, may follow


class Stepped(Event, frozen=True):
    """A Travelling bid took its space."""

    seat: int | None  # None for the third card
    bid: int
    leg: int
    space: int | None  # None on the Adventure space


class AbilityWon(Event, frozen=True):
    """A bid has taken an Ability card."""

    seat: int
    bid: int
    leg: int
    card: int


class Gifted(Event, frozen=True):
    """A Gift has taken effect."""

    leg: int
    card: int
    gains: tuple[Effect, ...]  # by seat


class Arrived(Event, frozen=True):
    """Bilbo reached the leg's Adventure."""

    leg: int


class TieBroken(Event, frozen=True):
    """Seats level on Initiative have drawn for who goes first."""

    draws: tuple[tuple[int, int], ...]  # seat and card


class CardRevealed(Event, frozen=True):
    """An Adventure card is face up, with this seat first to answer."""

    seat: int
    leg: int
    card: int


class Passed(Event, frozen=True):
    """A seat has let the card go by, by choice or for lack of provisions."""

    seat: int
    forced: bool


class Rolled(Event, frozen=True):
    """A seat has made its first throw."""

    seat: int
    dice: tuple[int, ...]


class Rerolled(Event, frozen=True):
    """Some dice have been thrown again."""

    seat: int
    thrown: tuple[int, ...]
    dice: tuple[int, ...]


class Won(Event, frozen=True):
    """An attempt has taken the card, with what it spent."""

    seat: int
    leg: int
    card: int
    dice: tuple[int, ...]
    ring: bool
    abilities: tuple[str, ...]
    provisions: int


class Failed(Event, frozen=True):
    """An attempt has failed, and drawn a Dragon tile."""

    seat: int
    leg: int
    card: int
    dice: tuple[int, ...]
    gave_up: bool
    tile: int


class CardLost(Event, frozen=True):
    """A card has gone round, and nobody has won it."""

    leg: int
    card: int
    tried: bool


class SmaugFlew(Event, frozen=True):
    """Smaug is a step nearer Lake-town."""

    steps_left: int


class PointsScored(Event, frozen=True):
    """Character Points have been added at the end."""

    jewels: tuple[int, ...]  # by seat


AnyEvent = (
    SetOut
    | EventRevealed
    | BidsShown
    | Stepped
    | AbilityWon
    | Gifted
    | Arrived
    | TieBroken
    | CardRevealed
    | Passed
    | Rolled
    | Rerolled
    | Won
    | Failed
    | CardLost
    | SmaugFlew
    | PointsScored
)
