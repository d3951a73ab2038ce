"""An Adventure card in front of one player: the question, and the buttons."""

from bot.screens.game import Section
from bot.screens.names import SeatNames
from bot.screens.quest import outlook, roll, terms
from bot.screens.quest.terms import SMAUG, WARNING
from bot.screens.reader import Phrase, Reader
from bot.screens.screen import Action, Button
from engine.games.quest.attempts import challenge_of
from engine.games.quest.view import Phase, View

# Translators: a verb. To let an Adventure card go by.
PASS = Phrase("Pass")


def card_line(reader: Reader, view: View) -> str:
    card = view.adventure_card
    return reader.text(
        "⚔️ {card} needs {symbols} and pays {jewels}💎.",
        card=terms.title(reader, card),
        symbols=terms.symbols(reader, card.needs),
        jewels=card.jewels,
    )


def last_card(reader: Reader, view: View) -> list[str]:
    """The call-out, while the card is still on offer."""
    if view.cards_left or view.phase is not Phase.OFFER:
        return []
    if view.is_last_card:
        return [reader.text("🏁 **The last card of the game!**")]
    return [reader.text("🏁 This Adventure's last card.")]


def addressed(view: View, names: SeatNames) -> str:
    return f"{names.badges[view.queue[0]]} {names.bold[view.queue[0]]}"


def turn(reader: Reader, view: View, names: SeatNames, *, names_card: bool) -> Section:
    """For the player whose turn it is."""
    name = addressed(view, names)
    if view.phase is not Phase.OFFER:
        return roll.question(reader, view, name)
    seat, card = view.queue[0], view.adventure_card
    chance = challenge_of(view, seat).odds().chance
    asked = Phrase("{name}, attempt or pass?")
    if names_card:
        asked = Phrase("{name}, attempt {card} for {jewels}💎, or pass?")
    question = reader.text(asked, name=name, card=terms.title(reader, card), jewels=card.jewels)
    lines = [*last_card(reader, view), f"{question} {outlook.prospects(reader, view, seat)}"]
    passing = Button(reader.text(PASS), Action.MOVE, "pass")
    if view.pass_moves_smaug:
        lines.append(outlook.smaug_warning(reader, view, is_last_to_pass=True))
        label = Phrase("Pass · ends the game") if view.smaug == 1 else Phrase("Pass · Smaug moves")
        passing = Button(reader.text(label), Action.MOVE, "pass", "danger", SMAUG)
    attempt = Button(
        reader.text("Attempt · {percent}", percent=reader.percent(chance)),
        Action.MOVE,
        "attempt",
        "primary" if chance else "danger",
        "🎲" if chance else WARNING,
    )
    return Section(lines, ((attempt, passing),))
