"""A seat's Quest in hindsight: its jewels, its luck and its costliest decisions."""

from collections.abc import Iterator
from itertools import pairwise

from bot.screens.markup import escape
from bot.screens.names import SeatNames
from bot.screens.quest import terms
from bot.screens.quest.decision import name_move
from bot.screens.quest.motives import explain_motive
from bot.screens.reader import Phrase, Reader
from engine.games.game import Race
from engine.games.quest.analyst import Findings, Luck, Slip
from engine.games.quest.view import Phase, View

SLIPS_TOLD = 3
_NOTABLE = 1  # win more or fewer than the odds promised


def review(
    reader: Reader,
    findings: Findings,
    race: Race,
    view: View,
    names: SeatNames,
    seat: int,
    rival: int | None,
) -> Iterator[str]:
    assert rival is not None
    if len(race.scores) > 1:
        yield ""
        yield reader.text("💎 **Jewels:** you against {name}", name=names.bold[rival])
        yield from _jewels(reader, race, view, seat, rival)
    if findings.luck.attempts:
        yield ""
        yield " ".join(_luck(reader, findings.luck))
    yield ""
    if not findings.judged:
        yield reader.text("You made no decision for the AI to judge.")
        return
    if not findings.slips:
        yield reader.plural(
            "✅ The hard AI finds no fault with your {n} decision.",
            "✅ The hard AI finds nothing costly in your {n} decisions.",
            findings.judged,
        )
        return
    # Translators: {judged} is the number of decisions that were judged.
    yield reader.plural(
        "🔍 **Costly decisions:** {n} of your {judged}.",
        "🔍 **Costly decisions:** {n} of your {judged}.",
        len(findings.slips),
        judged=findings.judged,
    )
    for number, slip in zip(terms.NUMBERS, findings.slips[:SLIPS_TOLD], strict=False):
        yield ""
        yield from _slip(reader, number, slip, names)
    yield reader.text("-# The costs are the hard AI's estimates, from only what you could know.")


def _jewels(reader: Reader, race: Race, view: View, seat: int, rival: int) -> Iterator[str]:
    stages = [*pairwise((0, *race.stages, len(race.scores) - 1))]
    titles = [escape(reader.printed(leg.adventure)) for leg in view.edition.legs]
    if "points" in view.variants and view.phase is Phase.OVER:
        titles.insert(len(stages) - 1, reader.text("Character Points"))
    for title, (first, last) in zip(titles, stages, strict=False):
        own, theirs = (race.scores[last][it] - race.scores[first][it] for it in (seat, rival))
        # Translators: an Adventure, and the jewels that two players won in it.
        yield reader.text("{stage}: **{own}** to {theirs}", stage=title, own=own, theirs=theirs)


def _luck(reader: Reader, luck: Luck) -> Iterator[str]:
    # Translators: {won} and {promised} are numbers.
    yield reader.plural(
        "🎲 **Luck:** you won {won} of {n} attempt, where the odds promised {promised}.",
        "🎲 **Luck:** you won {won} of {n} attempts, where the odds promised {promised}.",
        luck.attempts,
        won=luck.won,
        promised=reader.tenths(luck.promised),
    )
    if luck.forgone >= _NOTABLE / 2:
        # Translators: {wins} is a number with a decimal, such as 1.5.
        yield reader.text(
            "Giving up, or a less likely reroll, cost you about {wins} wins.",
            wins=reader.tenths(luck.forgone),
        )
    if abs(luck.by_the_dice) < _NOTABLE:
        yield reader.text("The dice themselves were about average.")
    elif luck.by_the_dice > 0:
        yield reader.text("The dice themselves were kind.")
    else:
        yield reader.text("The dice themselves were against you.")


def _slip(reader: Reader, number: str, slip: Slip, names: SeatNames) -> Iterator[str]:
    view, motive = slip.view, slip.better.motive
    cost = reader.text("Cost: about **{jewels}**💎.", jewels=reader.tenths(slip.cost))
    if slip.risked_everything:
        cost = reader.text("That risked the game for everyone.")
    if view.phase is Phase.BID:
        place = Phrase("{card}, a bid in leg {leg}", card=terms.title(reader, view.event_card))
    else:
        card = view.adventure_card
        place = Phrase("{card}, for {jewels}💎", card=terms.title(reader, card), jewels=card.jewels)
    yield f"{number} {reader.text(place, leg=view.leg_number + 1)}"
    # Translators: {move} is a command, such as "Bid 42".
    chosen = Phrase("You chose: {move}.")
    if slip.is_in_advance:
        chosen = Phrase("You chose in advance: {move}.")
    elif view.dice:
        dice = terms.faces(reader, view, view.dice)
        chosen = Phrase("With {dice}, you chose: {move}.", dice=dice)
    yield f"{reader.text(chosen, move=name_move(reader, view, names, slip.move))} {cost}"
    better = name_move(reader, view, names, slip.better.move)
    advice = [
        reader.text("The AI prefers: **{move}**.", move=better),
        explain_motive(reader, motive),
    ]
    if motive.space:
        effect = terms.effect(reader, view.coming_spaces[motive.space - 1])
        advice.append(reader.text("That space gave {effect}.", effect=effect))
    yield " ".join(advice)
