"""What a printed gain or loss really did, since a marker stops at the ends of its track.

Events give only what is printed. Working back from today's view gives the least and the most that
each marker can have been after each of them, which tells when one was stopped short.
"""

from collections.abc import Iterator, Sequence
from math import inf

from bot.screens.quest import terms
from engine.game import Event
from engine.quest import events as ev
from engine.quest.parts import TRACKS, Effect
from engine.quest.view import View

_NAMES = (*(track.title() for track in TRACKS), "provisions")


def felt(events: Sequence[Event], view: View) -> dict[tuple[int, int], str]:
    """Each change in words, by its event's `id` and its seat. The events must run up to today."""
    tops = (*[view.edition.tracks.top] * len(TRACKS), inf)
    ranges: list[list[tuple[float, float]]] = [
        [(at, at) for at in (*dwarf.markers, dwarf.provisions)] for dwarf in view.dwarves
    ]
    told = {}
    for event in reversed(events):
        for seat, change in _changes(event, view):
            parts = terms.ring_of(change)
            for place, step in enumerate((*change.steps, change.provisions)):
                if not step:
                    continue
                (least, most), top = ranges[seat][place], tops[place]
                stopped = least == 0 if step < 0 else most == top
                if stopped and least == most:
                    parts.append(f"{_NAMES[place]} at {'0' if step < 0 else 'the top'}")
                else:
                    parts.append(terms.change(place, step) + " at most" * stopped)
                ranges[seat][place] = (
                    0 if stopped and step < 0 else min(top, max(0, least - step)),
                    top if stopped and step > 0 else min(top, max(0, most - step)),
                )
            told[id(event), seat] = ", ".join(parts) or "nothing"
    return told


def _changes(event: Event, view: View) -> Iterator[tuple[int, Effect]]:
    match event:
        case ev.Stepped(seat=int(seat), space=int(space)):
            yield seat, view.edition.legs[event.leg].spaces[space]
        case ev.Gifted():
            yield from enumerate(event.gains)
        case ev.Failed():
            yield event.seat, view.edition.tiles[event.tile]
        case ev.Won():
            yield event.seat, Effect(provisions=-event.provisions)
        case ev.Arrived():
            stores = Effect(provisions=view.edition.legs[event.leg].provisions)
            yield from ((seat, stores) for seat in range(len(view.dwarves)))
