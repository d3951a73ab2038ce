"""A seat's game of Hobbiton in hindsight: what it had been shown, and passed over."""

from collections.abc import Iterator, Sequence

from bot.screens.hobbiton.tokens import A_TOKEN
from bot.screens.names import SeatNames
from bot.screens.reader import Phrase, Reader
from engine.games.game import Race
from engine.games.hobbiton.analyst import Findings, Slip
from engine.games.hobbiton.parts import HOLES, Kind
from engine.games.hobbiton.view import Phase, View

SLIPS_TOLD = 3  # of Dwarves, and as many of pairs
# Translators: it fills the blank {pair}.
_PAIRS: dict[Kind, Phrase] = {
    "hobbit": Phrase("a pair of 👣 Hobbits"),
    "rune": Phrase("a pair of 🔮 Runes"),
    "food": Phrase("a pair of 🍞 Food"),
}


def review(
    reader: Reader,
    findings: Findings,
    race: Race,
    view: View,
    names: SeatNames,
    seat: int,
    rival: int | None,
) -> Iterator[str]:
    if not findings.slips:
        yield ""
        yield reader.text(
            Phrase("✅ You passed over no Dwarf that you had been shown, and no pair worth taking.")
            if findings.judged
            else Phrase("You made no decision for the AI to judge.")
        )
        return
    if dwarves := [slip for slip in findings.slips if slip.kind == "dwarf"]:
        yield ""
        yield reader.plural(
            "🧔 **You passed over {n} chance** at a Dwarf that you had been shown.",
            "🧔 **You passed over {n} chances** at a Dwarf that you had been shown.",
            len(dwarves),
        )
        yield from _costliest(reader, dwarves)
    if pairs := [slip for slip in findings.slips if slip.kind != "dwarf"]:
        yield ""
        yield reader.plural(
            "🧠 **You passed over {n} chance** at a pair that you had been shown.",
            "🧠 **You passed over {n} chances** at a pair that you had been shown.",
            len(pairs),
        )
        yield from _costliest(reader, pairs)
        if pairs[0].kind == "rune":
            yield reader.text("A pair of Runes can summon a Dwarf, and its cost allows for that.")
    yield reader.text("-# The costs are the hard AI's estimates, from only what you could know.")


def _costliest(reader: Reader, slips: Sequence[Slip]) -> Iterator[str]:
    """In the order of play. The same tokens are told once, however often they were passed over."""
    distinct: dict[tuple[Kind, frozenset[int]], Slip] = {}
    for slip in slips:
        distinct.setdefault((slip.kind, frozenset(slip.holes)), slip)
    for slip in sorted([*distinct.values()][:SLIPS_TOLD], key=lambda slip: slip.turn):
        turn = reader.text("**Turn {turn}:**", turn=slip.turn)
        # Translators: {dwarves} is a number with a decimal, such as 0.5.
        cost = reader.text("That cost about {dwarves} Dwarves.", dwarves=reader.tenths(slip.cost))
        yield f"{turn} {_told(reader, slip)} {cost}"


def _told(reader: Reader, slip: Slip) -> str:
    chosen, holes = (
        "" if slip.chosen is None else HOLES[slip.chosen],
        [HOLES[h] for h in slip.holes],
    )
    if slip.chosen is None:
        line = Phrase("You stopped, but had seen another 🧔 Dwarf at {holes} on turn {turn}.")
    elif slip.phase is Phase.MATCH:
        line = Phrase(
            "You lifted {chosen} to match {token}, but had seen one at {holes} on turn {turn}.",
            token=A_TOKEN[slip.kind],
        )
    elif slip.phase is not Phase.MOVE:
        line = Phrase("You lifted {chosen}, but had seen a 🧔 Dwarf at {holes} on turn {turn}.")
    elif slip.kind == "dwarf":
        line = Phrase(
            "You went to {chosen}, but could have reached the 🧔 Dwarf at {holes}, "
            "seen on turn {turn}."
        )
    else:
        line = Phrase(
            "You went to {chosen}, but could have taken {pair} at {holes}, "
            "both seen by turn {turn}.",
            pair=_PAIRS[slip.kind],
        )
    return reader.text(line, chosen=chosen, holes=holes, turn=slip.shown)
