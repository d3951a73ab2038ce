"""A game's moves, as they are stored and as screens are given them."""

from engine.games.game import Concealed, Event, visible
from engine.model.attendance import Maker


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
