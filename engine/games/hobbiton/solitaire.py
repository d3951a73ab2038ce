"""Hobbiton for one: the usual rules, scored by the turns that it takes to find every Dwarf."""

from collections.abc import Iterable

from engine.games.game import Event
from engine.games.hobbiton import events as ev


def finds(events: Iterable[Event]) -> tuple[int, ...]:
    """The turn on which each Dwarf was kept. The last of a finished game is its score."""
    turn, found = 0, []
    for event in events:
        turn += isinstance(event, ev.Rolled)
        if isinstance(event, ev.Kept) and event.kind == "dwarf":
            found += [turn] * len(event.holes)
    return tuple(found)
