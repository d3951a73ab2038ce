"""The Quest's components, each put into a few words."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from bot.screens.markup import escape
from bot.screens.names import SeatNames
from bot.screens.reader import Phrase, Reader
from engine.games.quest.parts import PROVISIONS_TO_ATTEMPT, Ability, Card, Effect, Space, Symbols
from engine.games.quest.view import View

SHIELD, AXE, PROVISION = "🛡️", "🪓", "🍞"
JEWEL, RING, SMAUG, WARNING = "💎", "💍", "🐉", "⚠️"
NUMBERS = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲"
THRESHOLD = f"{PROVISIONS_TO_ATTEMPT}{PROVISION}"

# Translators: Dwarves of the book, by the names that its readers know.
FIGURES = {
    "Balin": Phrase("Balin"),
    "Bofur": Phrase("Bofur"),
    "Dori": Phrase("Dori"),
    "Gloin": Phrase("Gloin"),
    "Nori": Phrase("Nori"),
}
# Translators: the three tracks on which a player's markers climb.
TRACK_NAMES = (Phrase("Initiative"), Phrase("Cunning"), Phrase("Strength"))
JEWELS = Phrase("{n} jewel", "{n} jewels")
PROVISIONS = Phrase("{n} provision", "{n} provisions")
REROLLS = Phrase("{n} reroll", "{n} rerolls")
# Translators: what a space, a tile or a roll gives, when it gives nothing.
NOTHING = Phrase("nothing")
THE_RING = Phrase("the 💍 Ring")
LIMITS = Phrase(
    "Gains and losses are told as printed: nothing goes below 0, or past the top of a track."
)


class PowerTexts(NamedTuple):
    """One message in its four forms, by what an Ability does. `{symbols}` is what it adds."""

    both: Phrase
    adds: Phrase
    turns: Phrase
    neither: Phrase

    def of(self, reader: Reader, ability: Ability, /, **blanks: Any) -> str:
        if added := amounts((ability.shields, ability.axes, ability.provisions)):
            form = self.both if ability.turns_a_die else self.adds
        else:
            form = self.turns if ability.turns_a_die else self.neither
        return reader.text(form, symbols=added, **blanks)


def amounts(numbers: Iterable[int]) -> str:
    """Shields, axes and provisions, leaving out those of which there are none."""
    pairs = zip(numbers, (SHIELD, AXE, PROVISION), strict=True)
    return " ".join(f"{number}{sign}" for number, sign in pairs if number > 0)


def symbols(reader: Reader, shown: Symbols) -> str:
    return amounts((shown.shields, shown.axes, shown.provisions)) or reader.text(NOTHING)


def faces(reader: Reader, view: View, roll: Iterable[int]) -> str:
    return " ".join(f"[{symbols(reader, view.edition.die[face])}]" for face in roll)


def track_changes(reader: Reader, steps: Iterable[int], minus: str) -> tuple[str, ...]:
    """Such as ``+2 Strength`` for each track, or nothing for one that stays."""
    return tuple(
        reader.text("{change} {track}", change=reader.signed(step).replace("-", minus), track=track)
        if step
        else ""
        for step, track in zip(steps, TRACK_NAMES, strict=True)
    )


@lru_cache(maxsize=512)
def effect(reader: Reader, printed: Effect | None) -> str:
    """Such as ``+2 Strength, +1🍞``. None is the Adventure space."""
    if printed is None:
        return reader.text(NOTHING)
    parts = [reader.text(THE_RING)] if isinstance(printed, Space) and printed.ring else []
    parts += filter(None, track_changes(reader, printed.steps, "−"))
    if printed.provisions:
        parts.append(reader.signed(printed.provisions).replace("-", "−") + PROVISION)
    return reader.series(parts) or reader.text(NOTHING)


def lead(reader: Reader, view: View, names: SeatNames) -> str:
    """Who has the most jewels."""
    most = max(dwarf.jewels for dwarf in view.dwarves)
    if not most:
        return reader.text("Nobody leads yet.")
    leaders = names.of(seat for seat, dwarf in enumerate(view.dwarves) if dwarf.jewels == most)
    return reader.plural(
        "{names} leads with {jewels}.",
        "{names} share the lead with {jewels}.",
        len(leaders),
        names=leaders,
        jewels=reader.text(JEWELS, n=most),
    )


def own_cards(reader: Reader, view: View) -> str:
    return reader.text("Your cards: {cards}.", cards=reader.series(map(reader.number, view.hand)))


def title(reader: Reader, card: Card) -> str:
    return f"**{escape(reader.printed(card.name))}**"


def flavour(reader: Reader, card: Card) -> str:
    """With the dash that parts it from the card's name, since a card may have none."""
    return (
        f" — *{escape(reader.printed(card.flavour))}*"
        if card.flavour.strip() and not reader.is_terse
        else ""
    )
