"""What a finished game of Hobbiton is remembered for."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.screens.credits import Credits
from bot.screens.names import SeatNames
from bot.screens.reader import Phrase, Reader
from engine.games.game import Event, Race
from engine.games.hobbiton import events as ev
from engine.games.hobbiton.parts import HOLES
from engine.games.hobbiton.view import View


def highlights(
    reader: Reader, events: Sequence[Event], view: View, names: SeatNames
) -> Iterator[str]:
    credit = Credits(reader, events, names.bold)
    kept = [event for event in events if isinstance(event, ev.Kept)]
    finds = [event for event in kept if event.kind == "dwarf"]
    run = max(finds, key=lambda find: len(find.holes), default=None)
    if run and len(run.holes) > 1:
        yield reader.plural(
            "🧔 Longest run: {name} took {n} Dwarf in one turn.",
            "🧔 Longest run: {name} took {n} Dwarves in one turn.",
            len(run.holes),
            name=credit.name(run.seat, run),
        )
    for event in events:
        if isinstance(event, ev.Stole) and event.victim is not None:
            yield reader.text(
                "💍 Bilbo stole a Dwarf from {victim} for {name}.",
                victim=credit.name(event.victim, event),
                name=credit.name(event.seat, event),
            )
    paired = [event for event in kept if event.kind != "dwarf"]
    if pairs := Counter(event.seat for event in paired):
        most = max(pairs.values())
        best = [
            credit.name(seat, *(it for it in paired if it.seat == seat))
            for seat in sorted(pairs)
            if pairs[seat] == most
        ]
        yield reader.text("🧠 Most pairs: {names}, with {pairs}.", names=best, pairs=most)
    if not view.missing and finds:
        line = Phrase(
            "🚪 {name} found the last Dwarf at {hole}, after {n} turn.",
            "🚪 {name} found the last Dwarf at {hole}, after {n} turns.",
        )
        if "thorin" in view.variants:
            line = Phrase(
                "🚪 {name} found Thorin at {hole}, after {n} turn.",
                "🚪 {name} found Thorin at {hole}, after {n} turns.",
            )
        turns, last = sum(isinstance(event, ev.Rolled) for event in events), finds[-1]
        yield reader.text(
            line, n=turns, name=credit.name(last.seat, last), hole=HOLES[last.holes[-1]]
        )
    lures = [event for event in events if isinstance(event, ev.Accused)]
    if lured := Counter(event.victim for event in lures):
        ((seat, times),) = lured.most_common(1)
        yield reader.plural(
            "🍞 Food lured {n} Dwarf away from {name}.",
            "🍞 Food lured {n} Dwarves away from {name}.",
            times,
            name=credit.name(seat, *(it for it in lures if it.victim == seat)),
        )


def best_moment(
    reader: Reader,
    events: Sequence[Event],
    race: Race,
    view: View,
    names: Sequence[str],
    winner: int | None,
) -> str:
    """A long run, a comeback or a theft, or else the last Dwarf."""
    finds = [event for event in events if isinstance(event, ev.Kept) and event.kind == "dwarf"]
    if not finds:
        return ""
    credit = Credits(reader, events, names)
    run = max(finds, key=lambda find: len(find.holes))
    if len(run.holes) > 2:
        return reader.plural(
            "{name} took {n} Dwarf in one turn.",
            "{name} took {n} Dwarves in one turn.",
            len(run.holes),
            name=credit.name(run.seat, run),
        )
    if winner is not None and (turn := race.comeback(winner)):
        return reader.text(
            "{name} came from behind, and took the lead for good on turn {turn}.",
            name=credit.name(winner, _end_of_turn(events, turn)),
            turn=turn,
        )
    for event in events:
        if isinstance(event, ev.Stole) and event.victim is not None:
            return reader.text(
                "Bilbo stole a Dwarf from {victim} for {name}.",
                victim=credit.name(event.victim, event),
                name=credit.name(event.seat, event),
            )
    find, line = finds[-1], Phrase("{name} found the last Dwarf, at {hole}.")
    if view.missing:
        find, line = finds[0], Phrase("{name} found the first Dwarf, at {hole}.")
    return reader.text(line, name=credit.name(find.seat, find), hole=HOLES[find.holes[-1]])


def _end_of_turn(events: Sequence[Event], turn: int) -> Event:
    rolls = [place for place, event in enumerate(events) if isinstance(event, ev.Rolled)]
    return events[[*rolls, len(events)][turn] - 1]
