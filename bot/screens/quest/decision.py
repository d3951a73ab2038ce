"""The question in front of the table, and the moves that answer it."""

import re
from collections.abc import Sequence

from bot.screens.game import Section
from bot.screens.markup import escape
from bot.screens.names import SeatNames
from bot.screens.quest import adventure, bid, outlook, roll, terms
from bot.screens.reader import Phrase, Reader
from engine.games.quest.attempts import challenge_of
from engine.games.quest.challenge import reroll_move
from engine.games.quest.parts import DICE, PROVISIONS_TO_ATTEMPT
from engine.games.quest.view import Phase, View

_PICKED_DIE = re.compile(rf"([0-5])\.([0-{DICE - 1}])")


def decision(reader: Reader, view: View, names: SeatNames) -> Section:
    if view.phase is Phase.OVER:
        return Section(())
    if view.phase is Phase.BID:
        card = view.event_card
        question = f"{bid.progress(reader, view, names)} {reader.text('Press **My hand** to bid.')}"
        title = f"{terms.title(reader, card)}{terms.flavour(reader, card)}"
        return Section([question], (), [title, bid.stakes(reader, view)])
    step = adventure.turn(reader, view, names, names_card=True)
    card_line = adventure.card_line(reader, view)
    later = [s for s in view.queue[1:] if view.dwarves[s].provisions >= PROVISIONS_TO_ATTEMPT]
    if later:
        # Translators: those who may attempt the card after this player.
        queue = Phrase("Next: {names}.")
        if set(later) - set(names.played_by_ai):
            queue = Phrase("Next: {names} (answer early in My hand).")
        card_line += " " + reader.text(queue, names=reader.series(names.of(later)))
    unpictured = [card_line, *step.unpictured]
    if view.phase is Phase.OFFER:
        tracks = outlook.tracks_give(reader, view, view.queue[0], names)
        unpictured.append(f"{tracks} {outlook.tile_risks(reader, view)}")
    return step._replace(unpictured=unpictured)


def picked(values: Sequence[str]) -> str:
    """Anything but distinct dice spells the empty move, which is never legal."""
    found = [match for value in values if (match := _PICKED_DIE.fullmatch(value))]
    if not values or len({match[2] for match in found}) != len(values):
        return ""
    return reroll_move(tuple(sorted(int(match[1]) for match in found)))


def name_move(reader: Reader, view: View, names: SeatNames, move: str) -> str:
    verb, _, target = move.partition(":")
    # Translators: advice, as a command.
    match verb:
        case "bid":
            return reader.text("Bid {number}", number=view.hand[int(target)])
        case "reroll" if target:
            return reader.text("Reroll {dice}", dice=terms.faces(reader, view, map(int, target)))
        case "reroll" if challenge_of(view, view.queue[0]).payments(view.dice):
            return reader.text("Keep the dice, and spend to win")
        case "reroll":
            return reader.text(roll.GIVE_UP)
        case "attempt":
            return reader.text("Attempt")
        case "win":
            payments = challenge_of(view, view.queue[0]).payments(view.dice)
            payment = next(payment for payment in payments if payment.move == move)
            return reader.text(roll.SPEND, cost=escape(roll.cost(reader, view, payment)))
    return reader.text({"pass": adventure.PASS, "give_up": roll.GIVE_UP}[move])
