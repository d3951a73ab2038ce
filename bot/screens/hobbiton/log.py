"""Hobbiton's history, told so that it does not do the remembering for anyone."""

from collections.abc import Sequence
from typing import Any

from bot.screens.hobbiton.story import tell, turns
from bot.screens.hobbiton.tokens import A_TOKEN, AMOUNTS, roll_name
from bot.screens.markup import escape
from bot.screens.names import SeatNames
from bot.screens.reader import Phrase, Reader
from bot.screens.seat_notes import SeatNote
from engine.games.game import Event
from engine.games.hobbiton import events as ev
from engine.games.hobbiton.parts import HOLES
from engine.games.hobbiton.view import View

# By what the player does after rolling.
_OUTCOMES = {
    "": Phrase("{name} rolls {roll}."),
    "nothing": Phrase("{name} rolls {roll} and keeps nothing."),
    "keep": Phrase("{name} rolls {roll} and keeps {tokens}."),
    "keep again": Phrase("{name} rolls {roll}, keeps {tokens} and keeps {more_tokens}."),
    "keep peek": Phrase("{name} rolls {roll}, keeps {tokens} and peeks."),
    "keep peek steal": Phrase(
        "{name} rolls {roll}, keeps {tokens}, peeks and has Bilbo steal a Dwarf from {victim}."
    ),
    "keep lure": Phrase(
        "{name} rolls {roll}, keeps {tokens} and lures a Dwarf away from {victim}."
    ),
    "fold": Phrase("{name} rolls {roll} and folds the board into the {shape}."),
    "fold nothing": Phrase(
        "{name} rolls {roll}, folds the board into the {shape} and keeps nothing."
    ),
    "fold keep": Phrase(
        "{name} rolls {roll}, folds the board into the {shape} and keeps {tokens}."
    ),
    "fold keep again": Phrase(
        "{name} rolls {roll}, folds the board into the {shape}, keeps {tokens} and keeps "
        "{more_tokens}."
    ),
    "fold keep peek": Phrase(
        "{name} rolls {roll}, folds the board into the {shape}, keeps {tokens} and peeks."
    ),
    "fold keep peek steal": Phrase(
        "{name} rolls {roll}, folds the board into the {shape}, keeps {tokens}, peeks and "
        "has Bilbo steal a Dwarf from {victim}."
    ),
    "fold keep lure": Phrase(
        "{name} rolls {roll}, folds the board into the {shape}, keeps {tokens} and lures a "
        "Dwarf away from {victim}."
    ),
}


def log(
    reader: Reader, events: Sequence[Event], view: View, names: SeatNames, secrets_open: bool
) -> list[str]:
    lines, usual = [], names
    for turn in turns(events):
        for note in turn:
            if isinstance(note, SeatNote):
                lines.append(note.line(reader, usual))
                names = note.names_after(reader, names, usual)
        public = [e for e in turn if e.visible_to(None) and not isinstance(e, SeatNote)]
        # A stretch of the game may begin in mid-turn, and then leaves that turn out.
        if len(public) > 1 and isinstance(public[0], ev.Rolled):
            may_remind = secrets_open or "assisted" in view.variants
            lines.append((_in_full if may_remind else _outcome)(reader, public, view, names))
        if secrets_open:
            lines += [
                reader.text(
                    "{name} saw {token} at {hole}.",
                    name=names.bold[peek.seat],
                    token=A_TOKEN[peek.face],
                    hole=HOLES[peek.hole],
                )
                for peek in turn
                if isinstance(peek, ev.Peeked)
            ]
    return lines


def left_out(reader: Reader, view: View) -> str:
    if "assisted" in view.variants:
        return reader.text("Peeks stay secret.")
    return reader.text("This is a memory game, so the log leaves out what was lifted, and where.")


def _in_full(reader: Reader, turn: list[Event], view: View, names: SeatNames) -> str:
    return f"{_outcome(reader, turn[:1], view, names)} {tell(reader, turn, view, names)}"


def _outcome(reader: Reader, turn: list[Event], view: View, names: SeatNames) -> str:
    """Names no hole, and no token but those that a player holds."""
    assert isinstance(turn[0], ev.Rolled)
    deeds: list[str] = []
    blanks: dict[str, Any] = {
        "name": names.bold[turn[0].seat],
        "roll": roll_name(reader, turn[0].die),
    }
    for event in turn:
        match event:
            case ev.Folded():
                deeds.append("fold")
                blanks["shape"] = escape(reader.printed(view.edition.shapes[event.shape].name))
            case ev.Kept():
                deed, blank = ("again", "more_tokens") if "keep" in deeds else ("keep", "tokens")
                deeds.append(deed)
                blanks[blank] = reader.text(AMOUNTS[event.kind], n=len(event.holes))
            case ev.Missed() if "keep" not in deeds:
                deeds.append("nothing")
            case ev.Looked():
                deeds.append("peek")
            case ev.Accused(victim=victim) | ev.Stole(victim=int(victim)):
                deeds.append("lure" if isinstance(event, ev.Accused) else "steal")
                blanks["victim"] = names.bold[victim]
    return reader.text(_OUTCOMES[" ".join(deeds)], **blanks)
