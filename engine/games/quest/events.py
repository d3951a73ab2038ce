"""What happens in a Quest. Cards, spaces and tiles are named by their place in the edition."""

from engine.games.game import Event
from engine.games.quest.parts import Effect


class SetOut(Event, frozen=True):
    """A leg began."""

    leg: int


class EventRevealed(Event, frozen=True):
    leg: int
    card: int


class BidsShown(Event, frozen=True):
    cards: tuple[int, ...]  # by seat; with two players a third, from the deck, may follow


class Stepped(Event, frozen=True):
    """A Travelling bid took its space."""

    seat: int | None  # None for the third card
    bid: int
    leg: int
    space: int | None  # None on the Adventure space


class AbilityWon(Event, frozen=True):
    seat: int
    bid: int
    leg: int
    card: int


class Gifted(Event, frozen=True):
    leg: int
    card: int
    gains: tuple[Effect, ...]  # by seat


class Arrived(Event, frozen=True):
    """Bilbo reached the leg's Adventure."""

    leg: int


class TieBroken(Event, frozen=True):
    draws: tuple[tuple[int, int], ...]  # seat and card


class CardRevealed(Event, frozen=True):
    seat: int
    leg: int
    card: int


class Passed(Event, frozen=True):
    seat: int
    forced: bool


class Rolled(Event, frozen=True):
    seat: int
    dice: tuple[int, ...]


class Rerolled(Event, frozen=True):
    seat: int
    thrown: tuple[int, ...]
    dice: tuple[int, ...]


class Won(Event, frozen=True):
    seat: int
    leg: int
    card: int
    dice: tuple[int, ...]
    ring: bool
    abilities: tuple[str, ...]
    provisions: int


class Failed(Event, frozen=True):
    seat: int
    leg: int
    card: int
    dice: tuple[int, ...]
    gave_up: bool
    tile: int


class CardLost(Event, frozen=True):
    leg: int
    card: int
    tried: bool


class SmaugFlew(Event, frozen=True):
    steps_left: int


class PointsScored(Event, frozen=True):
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
