"""Choosing what to tell of the story: the newest of it, a seat's own result, and the call-outs."""

from collections.abc import Sequence
from itertools import pairwise

from bot.screens.markup import visible_length
from bot.screens.names import SeatNames
from bot.screens.quest.attempt_story import Forced, flight
from bot.screens.quest.story import step_line, story
from bot.screens.reader import Reader
from engine.games.game import Event
from engine.games.quest import events as ev
from engine.games.quest.view import Phase, View

_ROOM = 140  # visible characters, some three lines of a phone; the newest line is told regardless


def news(reader: Reader, events: Sequence[Event], view: View, names: SeatNames) -> list[str]:
    if view.dice:  # whatever came before the roll is old by now
        rolls = [place for place, event in enumerate(events) if isinstance(event, ev.Rolled)]
        events = events[max(rolls, default=0) :]
    lines = story(reader, events, view, names, is_brief=True)
    while len(lines) > 1 and sum(map(visible_length, lines)) > _ROOM:
        del lines[0]
    # A call-out stands on the side of the lines on which its cause came.
    lead, leaders = _new_leader(reader, events, view, names), _leaders(_jewels(view))
    winners = [event.seat for event in events if isinstance(event, ev.Won)]
    is_latest = bool(winners) and winners[-1] in leaders
    smaug = _smaug(reader, events, names, lines)
    return [*smaug, *([*lines, *lead] if is_latest else [*lead, *lines])]


def story_and_lead(
    reader: Reader, events: Sequence[Event], view: View, names: SeatNames
) -> list[str]:
    return [*story(reader, events, view, names), *_new_leader(reader, events, view, names)]


def own_result(
    reader: Reader, events: Sequence[Event], view: View, names: SeatNames, seat: int
) -> list[str]:
    """In the story's own words, so that the table can tell when it is there already."""
    lines = [result] if (result := _result(reader, events, view, names, seat)) else []
    if (hungry := ev.Passed(seat, forced=True)) in events and view.queue:
        lines += story(reader, [hungry], view, names)
    return lines


def wins(reader: Reader, events: Sequence[Event], view: View, names: SeatNames) -> list[str]:
    return [
        _result(reader, events[: place + 1], view, names, event.seat)
        for place, event in enumerate(events)
        if isinstance(event, ev.Won)
    ]


def _result(
    reader: Reader, events: Sequence[Event], view: View, names: SeatNames, seat: int
) -> str:
    for place, event in reversed([*enumerate(events)]):
        match event:
            case ev.Won(seat=mover) | ev.Failed(seat=mover) if mover == seat:
                start = place
                while start and isinstance(events[start - 1], ev.Rerolled | Forced):
                    start -= 1
                return story(reader, events[start : place + 2], view, names)[0]
            case ev.Stepped(seat=mover) if mover == seat:
                return step_line(reader, view, names, event)
            case ev.AbilityWon():
                return story(reader, events[place - 1 : place + 1], view, names)[0]
    return ""


def _smaug(
    reader: Reader, events: Sequence[Event], names: SeatNames, told: Sequence[str]
) -> list[str]:
    """His latest step and its cause, unless a line already ends with it."""
    flights = [event for event in events if isinstance(event, ev.SmaugFlew)]
    runs = [reader.text(flight(flights[start:])) for start in range(len(flights))]
    if not runs or any(run in line for run in runs for line in told):
        return []
    # Translators: {flight} is a whole sentence about Smaug.
    match [cause for cause, event in pairwise(events) if isinstance(event, ev.SmaugFlew)][-1:]:
        case [ev.Failed(seat=seat)]:
            name = names.bold[seat]
            return [reader.text("{name} fails, and {flight}", name=name, flight=runs[-1])]
        case [ev.CardLost()]:
            return [reader.text("Everyone passes, so {flight}", flight=runs[-1])]
    return runs[-1:]


def _new_leader(reader: Reader, events: Sequence[Event], view: View, names: SeatNames) -> list[str]:
    now = _jewels(view)
    before = [*now]
    for event in events:
        if isinstance(event, ev.Won):
            before[event.seat] -= view.edition.legs[event.leg].cards[event.card].jewels
    leaders = _leaders(now)
    if (
        view.phase is Phase.OVER
        or not any(now)
        or before == now
        or (any(before) and leaders == _leaders(before))
    ):
        return []
    return [
        reader.plural(
            "👑 {names} has taken the lead.",
            "👑 {names} now share the lead.",
            len(leaders),
            names=names.of(leaders),
        )
    ]


def _jewels(view: View) -> list[int]:
    return [dwarf.jewels for dwarf in view.dwarves]


def _leaders(jewels: Sequence[int]) -> list[int]:
    return [seat for seat, count in enumerate(jewels) if count == max(jewels)]
