"""What one seat alone may see: its peek, and how it stands."""

from collections import Counter

from bot.screens.game import Section
from bot.screens.hobbiton.lead import lead_line
from bot.screens.hobbiton.tokens import A_TOKEN, AMOUNTS, EMOJI
from bot.screens.names import SeatNames
from bot.screens.reader import Phrase, Reader
from engine.games.hobbiton.parts import HOLES, KIND, KINDS
from engine.games.hobbiton.view import View


def secret(reader: Reader, view: View) -> str:
    if not view.peek:
        return reader.text("Nothing is secret now. A pair of 👣 Hobbits earns you a peek.")
    saw = Phrase(
        "You saw {token} at **{hole}**. Only you know, and it stays here until you next move."
    )
    if len(view.held) == 1:
        saw = Phrase("You saw {token} at **{hole}**. Remember it: this note goes when you move.")
    return reader.text(saw, token=A_TOKEN[view.peek.face], hole=HOLES[view.peek.hole])


def panel(
    reader: Reader, view: View, names: SeatNames, answer: str | None, order: str | None = None
) -> Section:
    assert view.seat is not None
    held = Counter(KIND[face] for face, _ in view.held[view.seat])
    kept = [
        f"{EMOJI[kind]} {reader.text(AMOUNTS[kind], n=held[kind])}" for kind in KINDS if held[kind]
    ]
    holding = (
        Phrase("You hold {tokens}.", tokens=kept) if kept else Phrase("You hold no tokens yet.")
    )
    lines = [secret(reader, view), reader.text(holding), lead_line(reader, view, names)]
    return Section(lines, secret=[f"🤫 {lines[0]}"] if view.peek else ())
