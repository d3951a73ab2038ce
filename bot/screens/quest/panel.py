"""One seat's hand panel, which is enough by itself to play from."""

from bot.screens.game import OptionText, Section
from bot.screens.markup import escape
from bot.screens.names import SeatNames
from bot.screens.quest import adventure, bid, outlook, terms
from bot.screens.quest.terms import JEWEL, PROVISION, THRESHOLD
from bot.screens.reader import Phrase, Reader
from bot.screens.screen import Action, Button
from engine.games.quest.advance import LEAST_ODDS, AdvanceAnswers, ordered
from engine.games.quest.attempts import challenge_of
from engine.games.quest.parts import DWARF_CARDS
from engine.games.quest.view import Phase, View

_ANSWERS = {
    "attempt": Phrase(
        "✅ You will **attempt** it, with the best reroll and the cheapest way to win."
    ),
    "pass": Phrase("✅ You will **pass**."),
}
_ORDERED = {
    "attempt": Phrase("✅ Your standing order will **attempt** it."),
    "pass": Phrase("✅ Your standing order will **pass**."),
}
ORDERS = {
    order: OptionText(
        # Translators: a standing order. Here {percent} is a bare number, the least chance.
        Phrase("Attempt at {percent}%+, else pass", percent=percent),
        Phrase("It holds for every card, and rerolls and spends for you."),
    )
    for order, percent in LEAST_ODDS.items()
}
_ANSWER_LABELS = {
    "attempt": Phrase("Attempt on my turn · {percent}"),
    "pass": Phrase("Pass on my turn"),
}
_HELD = terms.PowerTexts(
    Phrase("{ability} (adds {symbols} and turns a die)"),
    Phrase("{ability} (adds {symbols})"),
    Phrase("{ability} (turns a die)"),
    Phrase("{ability} (does nothing)"),
)


def panel(
    reader: Reader, view: View, names: SeatNames, answer: str | None, order: str | None = None
) -> Section:
    assert view.seat is not None
    pack = f"{terms.lead(reader, view, names)} {_pack(reader, view, view.seat)}"
    if view.phase is Phase.OVER:
        return Section([pack])
    cards = [terms.own_cards(reader, view)]
    if view.phase is Phase.BID:
        lines = [pack, *_points(reader, view, view.seat), bid.stakes(reader, view)]
        return Section(
            [*lines, _bid(reader, view, names)], (bid.hand(view),), stopped=[*lines, *cards]
        )
    if view.leg_number + 1 == len(view.edition.legs):
        cards = []  # there is no bid to come
    lines = [pack, adventure.card_line(reader, view)]
    if view.queue[0] == view.seat:
        step = adventure.turn(reader, view, names, names_card=False)
        if order and view.phase is Phase.OFFER and not AdvanceAnswers().by_order(order, view):
            why = reader.text("Passing ends the game, so your standing order leaves it to you.")
            step = step._replace(lines=[*step.lines, why])
    else:
        step = _waiting(reader, view, view.seat, names, answer, order)
    # The cards are of no use in an Adventure, so they give way to any question.
    asked = [*lines, *step.unpictured, *step.lines, *([] if step.rows else cards)]
    return Section(asked, step.rows, stopped=[*lines, *cards])


def _pack(reader: Reader, view: View, seat: int) -> str:
    """The tracks matter to a bid, and Abilities to a roll."""
    dwarf = view.dwarves[seat]
    # A leader's jewels have just been said.
    pack = [f"{dwarf.jewels}{JEWEL}"] * any(rival.jewels > dwarf.jewels for rival in view.dwarves)
    pack.append(f"{dwarf.provisions}{PROVISION}")
    pack += [reader.text(terms.THE_RING)] * (view.ring == seat)
    if view.phase is Phase.BID:
        pack += [
            # Translators: such as "Cunning 3".
            reader.text("{track} {at}", track=track, at=at)
            for track, at in zip(terms.TRACK_NAMES, dwarf.markers, strict=True)
        ]
    if view.dice and view.queue[0] == seat:
        pack += [
            _HELD.of(reader, it.ability, ability=escape(reader.printed(it.name)))
            for it in dwarf.abilities
        ]
    elif dwarf.abilities:
        pack.append(reader.plural("{n} Ability", "{n} Abilities", len(dwarf.abilities)))
    # Translators: {pack} is a list of jewels, provisions and Abilities.
    return reader.text("You have {pack}.", pack=pack)


def _points(reader: Reader, view: View, seat: int) -> list[str]:
    if "points" not in view.variants:
        return []
    jewels = view.edition.tracks.points[min(view.dwarves[seat].markers)]
    return [reader.text("Your lowest track pays {jewels}💎 at the end.", jewels=jewels)]


def _bid(reader: Reader, view: View, names: SeatNames) -> str:
    if view.bid is None:
        ask = reader.text("**Press a card to bid in secret.**")
        scale = reader.text("Cards run from 1 to {highest}.", highest=DWARF_CARDS)
        return ask if view.leg_number else f"{ask} {scale}"  # by the second leg, they know
    return reader.text(
        "You bid **{number}**, and can change it while we wait for {names}.",
        number=view.hand[view.bid],
        names=names.of(seat for seat, has_bid in enumerate(view.has_bid) if not has_bid),
    )


def _waiting(
    reader: Reader, view: View, seat: int, names: SeatNames, answer: str | None, order: str | None
) -> Section:
    doing = (
        Phrase("{name} is deciding.") if view.phase is Phase.OFFER else Phrase("{name} is rolling.")
    )
    now = reader.text(doing, name=names.bold[view.queue[0]])
    offered = AdvanceAnswers().offered(view)
    if not offered:
        why = reader.text("You must pass, with fewer than {least}.", least=THRESHOLD)
        return Section([f"{now} {why}" if seat in view.queue else now])
    lines = [*adventure.last_card(reader, view), f"{now} {outlook.prospects(reader, view, seat)}"]
    if not view.tried and (view.smaug == 1 or answer == "pass"):
        lines.append(outlook.smaug_warning(reader, view, is_last_to_pass=False))
    if answer:
        lines.append(reader.text(_ANSWERS[answer]))
    elif order:
        lines.append(reader.text(_by_order(view, seat, order)))
    chance = reader.percent(challenge_of(view, seat).odds().chance)
    labels = {choice: reader.text(_ANSWER_LABELS[choice], percent=chance) for choice in offered}
    buttons = [
        Button(label, Action.ANSWER, choice, "success", "✅", disabled=True)
        if choice == answer
        else Button(label, Action.ANSWER, choice)
        for choice, label in labels.items()
    ]
    if answer:
        # Translators: a button that cancels an answer that was given early.
        buttons.append(Button(reader.text("Take it back"), Action.ANSWER, ""))
    return Section(lines, (tuple(buttons),))


def _by_order(view: View, seat: int, order: str) -> Phrase:
    answer = ordered(order, view, seat)
    if answer == "pass" and (view.is_last_card or (view.smaug == 1 and not view.tried)):
        return Phrase("✅ Your standing order will **pass**, or ask you if that ends the game.")
    return _ORDERED[answer]
