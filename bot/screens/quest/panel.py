"""One seat's hand panel, which is enough by itself to play from."""

from bot.screens.game import Section
from bot.screens.markup import escape
from bot.screens.names import SeatNames
from bot.screens.quest import adventure, bid, terms
from bot.screens.quest.terms import AXE, JEWEL, PROVISION, SHIELD, THRESHOLD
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
_INVITATION = Phrase(
    "Answer now if you like. An early attempt takes the best reroll and the cheapest way to win."
)
_ANSWER_LABELS = {
    "attempt": Phrase("Attempt on my turn · {percent}"),
    "pass": Phrase("Pass on my turn"),
}
_HELD = terms.PowerTexts(
    Phrase("✨ {ability} (adds {symbols} and turns a die)"),
    Phrase("✨ {ability} (adds {symbols})"),
    Phrase("✨ {ability} (turns a die)"),
    Phrase("✨ {ability} (does nothing)"),
)


def panel(reader: Reader, view: View, names: SeatNames, answer: str | None) -> Section:
    assert view.seat is not None
    lines = [_pack(reader, view, view.seat), _tracks(reader, view, view.seat)]
    if view.phase is Phase.OVER:
        return Section(lines)
    if view.phase is Phase.BID:
        step = _bid(reader, view, names)
    else:
        cards = reader.series(map(reader.number, view.hand))
        lines.append(reader.text("Your cards for the next bid: {cards}", cards=cards))
        if view.queue[0] == view.seat:
            step = adventure.turn(reader, view, names)
        else:
            step = _waiting(reader, view, view.seat, names, answer)
    return Section([*lines, *step.lines], step.rows)


def _pack(reader: Reader, view: View, seat: int) -> str:
    dwarf = view.dwarves[seat]
    pack = [
        f"{JEWEL} {reader.text(terms.JEWELS, n=dwarf.jewels)}",
        f"{PROVISION} {reader.text(terms.PROVISIONS, n=dwarf.provisions)}",
    ]
    if view.ring == seat:
        pack.append(reader.text("💍 the Ring (turns a die in every attempt)"))
    pack += [_HELD.of(reader, held.ability, ability=escape(held.name)) for held in dwarf.abilities]
    return " · ".join(pack)


def _tracks(reader: Reader, view: View, seat: int) -> str:
    markers, tracks = view.dwarves[seat].markers, view.edition.tracks
    shields, rerolls, axes = tracks.symbols(markers)
    gifts = (f"{shields}{SHIELD}", reader.text(terms.REROLLS, n=rerolls), f"{axes}{AXE}")
    # Translators: such as "Cunning 3/11 gives 2 rerolls".
    parts = [
        reader.text(
            "{track} {at}/{top} gives {gift}", track=track, at=at, top=tracks.top, gift=gift
        )
        for track, at, gift in zip(terms.TRACK_NAMES, markers, gifts, strict=True)
    ]
    if "points" in view.variants and view.phase is not Phase.OVER:
        # Translators: the lowest of the three tracks.
        parts.append(
            reader.text(
                "your lowest pays {jewels}💎 at the end", jewels=tracks.points[min(markers)]
            )
        )
    return " · ".join(parts)


def _bid(reader: Reader, view: View, names: SeatNames) -> Section:
    lines = bid.stakes(reader, view)
    if any(view.has_bid):
        lines.append(bid.progress(reader, view, names))
    if view.bid is None:
        advice = Phrase(
            "**Press a card to bid it in secret.** Cards run from 1 to {highest}.",
            highest=DWARF_CARDS,
        )
    else:
        advice = Phrase(
            "You bid **{number}**. You can change it until the last bid is in.",
            number=view.hand[view.bid],
        )
    return Section([*lines, reader.text(advice)], (bid.hand(view),))


def _waiting(
    reader: Reader, view: View, seat: int, names: SeatNames, answer: str | None
) -> Section:
    card = adventure.card_line(reader, view, terms.flavour(reader, view.adventure_card))
    doing = (
        Phrase("{name} is deciding.") if view.phase is Phase.OFFER else Phrase("{name} is rolling.")
    )
    now = reader.text(doing, name=names.bold[view.queue[0]])
    offered = AdvanceAnswers().offered(view)
    if not offered:
        why = Phrase("You have had your turn at this card.")
        if seat in view.queue:
            why = Phrase("You must pass, with fewer than {least}.", least=THRESHOLD)
        return Section([card, f"{now} {reader.text(why)}"])
    dangers = adventure.risk(reader, view)
    if not view.tried:
        dangers += f" {adventure.smaug_warning(reader, view, is_last_to_pass=False)}"
    outlook = reader.text("If they do not win it, it comes round to you.")
    lines = [
        card,
        f"{now} {outlook} {adventure.prospects(reader, view, seat)}",
        dangers,
        reader.text(_ANSWERS.get(answer or "", _INVITATION)),
    ]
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
