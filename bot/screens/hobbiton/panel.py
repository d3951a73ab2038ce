"""What one seat alone may see: its peek."""

from collections import Counter

from bot.screens.game import Section
from bot.screens.hobbiton.tokens import EMOJI, token, tokens
from bot.screens.words import listed
from engine.games.hobbiton.parts import HOLES, KIND, KINDS
from engine.games.hobbiton.view import View


def panel(view: View) -> Section:
    assert view.seat is not None
    if view.peek:
        secret = (
            f"You saw {token(view.peek.face)} at **{HOLES[view.peek.hole]}**. "
            "Only you know, and it stays here until your next turn."
        )
    else:
        secret = f"Nothing is secret now. A pair of {EMOJI['hobbit']} Hobbits earns you a peek."
    held = Counter(KIND[face] for face, _ in view.held[view.seat])
    kept = [f"{EMOJI[kind]} {tokens(held[kind], kind)}" for kind in KINDS if held[kind]]
    return Section([secret, f"You hold {listed(kept) or 'no tokens yet'}."])
