"""Whose name a feat bears, at a seat that the AI held for a while."""

from collections.abc import Sequence

from bot.screens.reader import Reader
from bot.screens.seat_notes import SeatNote
from engine.games.game import Event


class Credits:
    """Made from a whole game's events, with its `SeatNote`s among them."""

    def __init__(self, reader: Reader, events: Sequence[Event], names: Sequence[str]) -> None:
        self._reader, self._names = reader, names
        # By identity, since the person and the AI may have done the very same thing.
        self._held_at: dict[int, frozenset[int]] = {}
        held: frozenset[int] = frozenset()
        for event in events:
            if isinstance(event, SeatNote) and event.what != "timed_out":
                held = held - {event.seat} if event.what == "back" else held | {event.seat}
            self._held_at[id(event)] = held

    def name(self, seat: int, *feats: Event) -> str:
        """The person's own, unless the AI had the seat for any of these events."""
        if not any(seat in self._held_at[id(feat)] for feat in feats):
            return self._names[seat]
        # Translators: it takes the place of the name of a player for whom the AI took over.
        return self._reader.text("{name}'s seat", name=self._names[seat])
