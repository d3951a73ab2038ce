"""Hobbiton's events, told a line a turn."""

from collections.abc import Sequence

from bot.screens.game import Cast
from bot.screens.hobbiton.tokens import PLURALS, token
from bot.screens.words import escape, listed
from engine.games.game import Event, visible
from engine.games.hobbiton import events as ev
from engine.games.hobbiton.parts import HOLES, DieFace
from engine.games.hobbiton.view import View

_MISSES = {
    "empty": ": the hole is empty",
    "no_pair": ": no pair",
    "no_dwarf": ": no Dwarf, so it goes back",
    "greedy": ": too greedy, so they all go back",
    "too_early": ": he must come last, so nothing is kept",
    "no_victim": ", but nobody else has a Dwarf to lose",
}


def rolled(die: DieFace) -> str:
    return "rolls the 🗺️ Map" if die == "map" else f"rolls {die}"


def story(events: Sequence[Event], view: View, cast: Cast) -> list[str]:
    # Not even a reader who may see a peek gets it here: a story can be posted anywhere.
    public = turns(visible(events, None))
    # A roll that nothing has followed yet belongs to the decision.
    played = (turn for turn in public if any(not isinstance(e, ev.Rolled) for e in turn))
    return [tell(turn, view, cast) for turn in played]


def turns(events: Sequence[Event]) -> list[list[Event]]:
    split: list[list[Event]] = [[]]
    for event in events:
        if isinstance(event, ev.Rolled):
            split.append([])
        split[-1].append(event)
    return split


def tell(turn: list[Event], view: View, cast: Cast) -> str:
    """The story may begin in mid-turn, so any event can be the one that opens the line."""
    opening: list[str] = []
    rest = ""
    for event in turn:
        if not rest and (deed := _opening_deed(event, view, first=not opening)):
            opening.append(deed)
        else:
            rest += _sequel(event, cast)
    first = turn[0]
    if not opening:
        return f"{rest.removeprefix('. ')}."
    assert isinstance(first, ev.AnyEvent)
    return f"{cast.names[first.seat]} {listed(opening)}{rest}."


def _opening_deed(event: Event, view: View, *, first: bool) -> str:
    match event:
        case ev.Rolled():
            return rolled(event.die)
        case ev.Folded():
            return f"folds the board into the {escape(view.edition.shapes[event.shape].name)}"
        case ev.Moved():
            return f"goes to {HOLES[event.hole]}"
        case ev.Lifted(why="search"):
            return f"lifts {token(event.face)}"
        case ev.Lifted() if first:
            return f"lifts {token(event.face)} at {HOLES[event.hole]}"
        case ev.Looked() if first:
            return f"peeks at {HOLES[event.hole]} in secret"
        case ev.Kept() if first:
            return _keeps(event)
    return ""


def _keeps(event: ev.Kept) -> str:
    found = "the Dwarf" if len(event.holes) == 1 else f"{len(event.holes)} {PLURALS[event.kind]}"
    return f"keeps {found} from {listed(HOLES[hole] for hole in event.holes)}"


def _sequel(event: Event, cast: Cast) -> str:
    match event:
        case ev.Lifted(why="summon"):
            return f". The Runes turn up {token(event.face)} at {HOLES[event.hole]}"
        case ev.Lifted():
            return f", then {token(event.face)} at {HOLES[event.hole]}"
        case ev.Kept(kind="dwarf"):
            return ": one to keep" if len(event.holes) == 1 else f": {len(event.holes)} to keep"
        case ev.Kept():
            return ": a pair"
        case ev.Missed():
            return _MISSES[event.why]
        case ev.Looked():
            return f", which earns a secret peek at {HOLES[event.hole]}"
        case ev.Accused():
            return f". The Food lures a Dwarf away from {cast.names[event.victim]}"
        case ev.Hid():
            return f". {cast.names[event.seat]} hides the Dwarf at {HOLES[event.hole]}"
        case ev.Stole(victim=int(victim)):
            return f". Bilbo steals a Dwarf from {cast.names[victim]} for {cast.names[event.seat]}"
        case ev.Stole():
            return f". {cast.names[event.seat]} lets Bilbo steal nothing"
    return ""
