"""The Quest's components as its pictures show them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.scenes import quest as shown
from bot.screens.quest import terms
from bot.screens.reader import Phrase, Reader
from engine.games.quest.parts import AbilityCard, Effect, Space, Symbols, travellers
from engine.games.quest.view import View

SYMBOL_ICONS = ("shield", "axe", "bread")
_PRIZES = {
    "highest": Phrase("Highest bid wins this Ability"),
    "lowest": Phrase("Lowest bid wins this Ability"),
}


def amounts(symbols: Symbols) -> shown.Amounts:
    return symbols.shields, symbols.axes, symbols.provisions


@lru_cache(maxsize=256)
def space(reader: Reader, effect: Effect) -> shown.Space:
    captions = terms.track_changes(reader, effect.steps, shown.MINUS)
    has_ring = isinstance(effect, Space) and effect.ring
    return shown.Space((*effect.steps, effect.provisions), has_ring, captions)


def by_bid(
    reader: Reader, view: View, spaces: Iterable[Space]
) -> tuple[tuple[shown.Space, ...], ...]:
    every, size = tuple(space(reader, one) for one in spaces), travellers(len(view.dwarves))
    return tuple(every[first : first + size] for first in range(0, len(every), size))


def prize(reader: Reader, card: AbilityCard) -> shown.Prize:
    powers = (*amounts(card.ability), int(card.ability.turns_a_die))
    return shown.Prize(card.wins, powers, reader.text(_PRIZES[card.wins]))


def span(numbers: Sequence[int]) -> str:
    """Such as ``2``, or ``1-4`` with a dash."""
    least, most = min(numbers), max(numbers)
    return str(most) if least == most else f"{least}{shown.MINUS}{most}"


def throw(
    reader: Reader, view: View, roll: Iterable[int], shields: Sequence[int], axes: Sequence[int]
) -> shown.Throw:
    """`shields` and `axes` are all that the tracks may have added."""
    added = [(shields, "shield"), (axes, "axe")]
    chips = tuple(shown.Chip(f"+{span(numbers)}", icon) for numbers, icon in added)
    dice = tuple(amounts(view.edition.die[face]) for face in roll)
    # Translators: in the picture, above the symbols that a player's tracks add to the dice.
    return shown.Throw(dice, shown.Column(reader.text("Tracks"), chips))
