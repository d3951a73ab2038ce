"""Hobbiton's history, told so that it does not do the remembering for anyone."""

from collections.abc import Iterator, Sequence

from bot.screens.game import Cast, SeatNote
from bot.screens.hobbiton.story import rolled, tell, turns
from bot.screens.hobbiton.tokens import token, tokens
from bot.screens.words import escape, listed
from engine.games.game import Event
from engine.games.hobbiton import events as ev
from engine.games.hobbiton.parts import HOLES
from engine.games.hobbiton.view import View


def log(events: Sequence[Event], view: View, cast: Cast, secrets_open: bool) -> list[str]:
    lines, usual = [], cast
    for turn in turns(events):
        for note in turn:
            if isinstance(note, SeatNote):
                lines.append(note.line(usual))
                cast = note.recast(cast, usual)
        public = [e for e in turn if e.visible_to(None) and not isinstance(e, SeatNote)]
        if len(public) > 1:
            may_remind = secrets_open or "assisted" in view.variants
            lines.append((tell if may_remind else _outcome)(public, view, cast))
        if secrets_open:
            lines += [
                f"{cast.names[peek.seat]} saw {token(peek.face)} at {HOLES[peek.hole]}."
                for peek in turn
                if isinstance(peek, ev.Peeked)
            ]
    return lines


def left_out(view: View) -> str:
    if "assisted" in view.variants:
        return "Peeks stay secret."
    return "This is a memory game, so the log leaves out what was lifted, and where."


def _outcome(turn: list[Event], view: View, cast: Cast) -> str:
    """Names no hole, and no token but those that a player holds."""
    assert isinstance(turn[0], ev.Rolled)
    return f"{cast.names[turn[0].seat]} {listed(_deeds(turn, view, cast))}."


def _deeds(turn: list[Event], view: View, cast: Cast) -> Iterator[str]:
    for event in turn:
        match event:
            case ev.Rolled():
                yield rolled(event.die)
            case ev.Folded():
                yield f"folds the board into the {escape(view.edition.shapes[event.shape].name)}"
            case ev.Kept():
                yield f"keeps {tokens(len(event.holes), event.kind)}"
            case ev.Missed() if not any(isinstance(other, ev.Kept) for other in turn):
                yield "keeps nothing"
            case ev.Looked():
                yield "peeks"
            case ev.Accused():
                yield f"lures a Dwarf away from {cast.names[event.victim]}"
            case ev.Stole(victim=int(victim)):
                yield f"has Bilbo steal a Dwarf from {cast.names[victim]}"
