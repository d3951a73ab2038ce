"""Which steps the rules took for a player, who had no other choice."""

from collections.abc import Iterator, Sequence

from engine.games.game import Event
from engine.games.hobbiton import events as ev


class Forced(Event, frozen=True):
    """The event after this was its seat's only choice. It is for the story, and never stored."""


def mark_forced(events: Sequence[Event]) -> Iterator[Event]:
    """The events of one move. Only the first was chosen, so any later choice was forced."""
    for place, event in enumerate(events):
        if place and _is_a_choice(event):
            yield Forced()
        yield event


def _is_a_choice(event: Event) -> bool:
    if isinstance(event, ev.Lifted):
        return event.why != "search"  # which is part of going to a hole
    return isinstance(event, ev.Folded | ev.Moved | ev.Looked | ev.Accused)
