"""What each seat saw during a finished game. Hands are not stored, so they come from a replay."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from engine.games.game import Event
from engine.model.entries import Entry
from engine.model.match import Match


class Glimpse(Event, frozen=True):
    """Every seat's view just before the events that follow."""

    views: tuple[Any, ...]

    def visible_to(self, seat: int | None) -> bool:
        return False


def with_glimpses(match: Match, history: Sequence[Entry]) -> Sequence[Entry]:
    """A game under other rules gets none, since a replay would show hands that nobody held."""
    table = match.table
    assert table.status == "over"
    if table.rules_version != table.game.rules_version:
        return history
    rules, seats = match.rules, range(len(table.seats))
    state, entries = rules.start().state, [history[0]]
    for entry in history[1:]:
        assert entry.seat is not None
        seen = [Glimpse(tuple(rules.view(state, seat) for seat in seats))] if entry.events else []
        entries.append(replace(entry, events=(*seen, *entry.events)))
        state = rules.apply(state, entry.seat, entry.move).state
    return entries
