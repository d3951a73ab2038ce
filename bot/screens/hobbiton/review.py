"""A seat's game of Hobbiton in hindsight: what it had been shown, and passed over."""

from collections.abc import Iterator

from bot.screens.hobbiton.tokens import A_TOKEN
from bot.screens.names import SeatNames
from bot.screens.reader import Phrase, Reader
from engine.games.game import Race
from engine.games.hobbiton.analyst import Findings, Slip
from engine.games.hobbiton.parts import HOLES, Kind
from engine.games.hobbiton.view import Phase, View

SLIPS_TOLD = 5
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
    yield ""
    slips = findings.slips
    if not findings.judged:
        yield reader.text("You made no decision for the AI to judge.")
        return
    if not slips:
        yield reader.text(
            "✅ You passed over no Dwarf that you had been shown, and no pair worth taking."
        )
        return
    dwarves = sum(slip.kind == "dwarf" for slip in slips)
    if dwarves:
        yield reader.plural(
            "🧔 You passed over a Dwarf that you had been shown **once**.",
            "🧔 You passed over a Dwarf that you had been shown **{n} times**.",
            dwarves,
        )
    if pairs := len(slips) - dwarves:
        yield reader.plural(
            "🧠 You passed over a pair that you had been shown **once**.",
            "🧠 You passed over a pair that you had been shown **{n} times**.",
            pairs,
        )
    yield ""
    if len(slips) > SLIPS_TOLD:
        yield reader.text("These cost the most:")
    for slip in sorted(slips[:SLIPS_TOLD], key=lambda slip: slip.turn):
        cost = reader.tenths(slip.cost)
        yield reader.text("**Turn {turn}** · cost about {dwarves}🧔", turn=slip.turn, dwarves=cost)
        yield f"> {_told(reader, slip)}"
    yield reader.text("-# The costs are the hard AI's estimates, from only what you could know.")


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
            "You went to {chosen}, but could reach the 🧔 Dwarf at {holes}, seen on turn {turn}."
        )
    else:
        line = Phrase(
            "You went to {chosen}, but could take {pair} at {holes}, both seen by turn {turn}.",
            pair=_PAIRS[slip.kind],
        )
    return reader.text(line, chosen=chosen, holes=holes, turn=slip.shown)
