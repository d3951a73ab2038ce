"""The whole truth of a Quest. Only the rules and storage handle it."""

from engine.games.game import Concealed
from engine.games.quest.view import Dwarf, Phase


class Pile(Concealed, frozen=True):
    """Drawn from the end, and reshuffled from its discards when empty."""

    cards: tuple[int, ...]
    discards: tuple[int, ...] = ()
    shuffles: int = 0


class State(Concealed, frozen=True):
    """The whole game, secrets included."""

    dwarves: tuple[Dwarf, ...]
    hands: tuple[tuple[int, ...], ...]  # sorted
    bids: tuple[int | None, ...]  # places in the hands
    deck: Pile
    tiles: Pile
    smaug: int
    phase: Phase = Phase.BID
    leg: int = 0
    position: int = 0
    stack: tuple[int, ...] = ()  # this leg's Events or Adventure cards, drawn from the end
    card: int = 0
    ring: int | None = None
    queue: tuple[int, ...] = ()
    tried: bool = False
    dice: tuple[int, ...] = ()
    throws: int = 0
    decision: int = 0
    turn: int = 0
    round: int = 0
