"""One seat's hand panel, which is enough by itself to play from."""

from bot.screens.game import Section
from bot.screens.markup import escape
from bot.screens.names import SeatNames
from bot.screens.quest import adventure, bid, outlook, terms
from bot.screens.quest.terms import JEWEL, PROVISION, THRESHOLD
from bot.screens.reader import Phrase, Reader
from bot.screens.screen import Action, Button
from engine.games.quest.advance import AdvanceAnswers
from engine.games.quest.attempts import challenge_of
from engine.games.quest.parts import DWARF_CARDS
from engine.games.quest.view import Phase, View

_ANSWERS = {
    "attempt": Phrase(
        "✅ You will **attempt** it, with the best reroll and the cheapest way to win."
    ),
    "pass": Phrase("✅ You will **pass**."),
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


def panel(reader: Reader, view: View, names: SeatNames, answer: str | None) -> Section:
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
    else:
        step = _waiting(reader, view, view.seat, names, answer)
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
        pack += [_HELD.of(reader, it.ability, ability=escape(it.name)) for it in dwarf.abilities]
    elif dwarf.abilities:
        pack.append(reader.plural("{n} Ability", "{n} Abilities", len(dwarf.abilities)))
    return reader.text("You have {pack}.", pack=pack)


def _points(reader: Reader, view: View, seat: int) -> list[str]:
    if "points" not in view.variants:
        return []
    jewels = view.edition.tracks.points[min(view.dwarves[seat].markers)]
    return [reader.text("Your lowest track pays {jewels}💎 at the end.", jewels=jewels)]


def _bid(reader: Reader, view: View, names: SeatNames) -> str:
    if view.bid is None:
        ask = reader.text("**Press a card to bid it in secret.**")
        scale = reader.text("Cards run from 1 to {highest}.", highest=DWARF_CARDS)
        return ask if view.leg_number else f"{ask} {scale}"  # by the second leg, they know
    return reader.text(
        "You bid **{number}**, and can change it while we wait for {names}.",
        number=view.hand[view.bid],
        names=names.of(seat for seat, has_bid in enumerate(view.has_bid) if not has_bid),
    )


def _waiting(
    reader: Reader, view: View, seat: int, names: SeatNames, answer: str | None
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
    chance = reader.percent(challenge_of(view, seat).odds().chance)
    labels = {choice: reader.text(_ANSWER_LABELS[choice], percent=chance) for choice in offered}
    buttons = [
        Button(label, Action.ANSWER, choice, "success", "✅", disabled=True)
        if choice == answer
        else Button(label, Action.ANSWER, choice)
        for choice, label in labels.items()
    ]
    if answer:
        buttons.append(Button(reader.text("Take it back"), Action.ANSWER, ""))
    return Section(lines, (tuple(buttons),))
