"""The Quest's components, each put into a few words."""

from collections.abc import Iterable

from bot.screens.game import Cast
from bot.screens.words import count, escape, listed
from engine.games.quest.parts import (
    PROVISIONS_TO_ATTEMPT,
    TRACKS,
    Ability,
    Card,
    Effect,
    Space,
    Symbols,
)
from engine.games.quest.view import View

SHIELD, AXE, PROVISION = "🛡️", "🪓", "🍞"
JEWEL, RING, SMAUG, WARNING = "💎", "💍", "🐉", "⚠️"
THRESHOLD = f"{PROVISIONS_TO_ATTEMPT}{PROVISION}"
LIMITS = "Gains and losses are told as printed: nothing goes below 0, or past the top of a track."


def amounts(numbers: Iterable[int]) -> str:
    """Shields, axes and provisions, leaving out those of which there are none."""
    pairs = zip(numbers, (SHIELD, AXE, PROVISION), strict=True)
    return " ".join(f"{number}{sign}" for number, sign in pairs if number > 0)


def symbols(shown: Symbols) -> str:
    return amounts((shown.shields, shown.axes, shown.provisions)) or "nothing"


def faces(view: View, roll: Iterable[int]) -> str:
    return " ".join(f"[{symbols(view.edition.die[face])}]" for face in roll)


def dice(number: int) -> str:
    return count(number, "die", "dice")


def effect(printed: Effect | None) -> str:
    """Such as ``+2 Strength, +1🍞``. None is the Adventure space."""
    if printed is None:
        return "nothing"
    units = (*(f" {track.title()}" for track in TRACKS), PROVISION)
    changes = zip((*printed.steps, printed.provisions), units, strict=True)
    parts = [f"the {RING} Ring"] if isinstance(printed, Space) and printed.ring else []
    parts += [f"{step:+}{unit}".replace("-", "−") for step, unit in changes if step]
    return ", ".join(parts) or "nothing"


def power(ability: Ability) -> str:
    added = amounts((ability.shields, ability.axes, ability.provisions))
    parts = [f"adds {added}"] * bool(added) + ["turns a die"] * ability.turns_a_die
    return listed(parts) or "does nothing"


def title(card: Card) -> str:
    return f"**{escape(card.name)}**"


def flavour(card: Card, cast: Cast) -> str:
    """With the dash that parts it from the card's name, since a card may have none."""
    return f" — *{escape(card.flavour)}*" if card.flavour.strip() and not cast.terse else ""


def distance(steps: int) -> str:
    return f"{count(steps, 'step')} from Lake-town" if steps else "at Lake-town"
