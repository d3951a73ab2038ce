"""One seat's hand panel, which is enough by itself to play from."""

from bot.screens.game import Cast, Section
from bot.screens.quest import adventure, bid, terms
from bot.screens.quest.terms import AXE, JEWEL, PROVISION, RING, SHIELD, THRESHOLD
from bot.screens.screen import Action, Button
from bot.screens.words import count, escape, percent
from engine.games.quest.advance import AdvanceAnswers
from engine.games.quest.attempts import challenge_of
from engine.games.quest.parts import DWARF_CARDS, TRACKS
from engine.games.quest.view import Phase, View

_ANSWERS = {
    "attempt": "✅ You will **attempt** it, with the best reroll and the cheapest way to win.",
    "pass": "✅ You will **pass**.",
}
_INVITATION = (
    "Answer now if you like. An early attempt takes the best reroll and the cheapest way to win."
)


def panel(view: View, cast: Cast, answer: str | None) -> Section:
    assert view.seat is not None
    lines = _belongings(view, view.seat)
    if view.phase is Phase.OVER:
        return Section(lines)
    if view.phase is Phase.BID:
        step = _bid(view, cast)
    else:
        lines.append(f"Your cards for the next bid: {', '.join(map(str, view.hand))}")
        mine = view.queue[0] == view.seat
        step = adventure.turn(view, cast) if mine else _waiting(view, view.seat, cast, answer)
    return Section([*lines, *step.lines], step.rows)


def _belongings(view: View, seat: int) -> list[str]:
    dwarf, tracks = view.dwarves[seat], view.edition.tracks
    shields, rerolls, axes = tracks.symbols(dwarf.markers)
    gifts = (f"{shields}{SHIELD}", count(rerolls, "reroll"), f"{axes}{AXE}")
    levels = " · ".join(
        f"{track.title()} {at}/{tracks.top} gives {gift}"
        for track, at, gift in zip(TRACKS, dwarf.markers, gifts, strict=True)
    )
    if "points" in view.variants and view.phase is not Phase.OVER:
        levels += f" · your lowest pays {tracks.points[min(dwarf.markers)]}{JEWEL} at the end"
    pack = [f"{JEWEL} {count(dwarf.jewels, 'jewel')}"]
    pack.append(f"{PROVISION} {count(dwarf.provisions, 'provision')}")
    if view.ring == seat:
        pack.append(f"{RING} the Ring (turns a die in every attempt)")
    pack += [f"✨ {escape(held.name)} ({terms.power(held.ability)})" for held in dwarf.abilities]
    return [" · ".join(pack), levels]


def _bid(view: View, cast: Cast) -> Section:
    if view.bid is None:
        lines = [f"**Press a card to bid it in secret.** Cards run from 1 to {DWARF_CARDS}."]
    else:
        lines = [f"You bid **{view.hand[view.bid]}**. You can change it until the last bid is in."]
    if any(view.has_bid):
        lines.insert(0, bid.progress(view, cast))
    return Section([*bid.stakes(view, cast), *lines], (bid.hand(view),))


def _waiting(view: View, seat: int, cast: Cast, answer: str | None) -> Section:
    card = adventure.card_line(view).removesuffix(".")
    card += terms.flavour(view.adventure_card, cast) or "."
    now = (
        f"{cast.names[view.queue[0]]} is {'deciding' if view.phase is Phase.OFFER else 'rolling'}."
    )
    offered = AdvanceAnswers().offered(view)
    if not offered:
        if seat in view.queue:
            return Section([card, f"{now} You must pass, with fewer than {THRESHOLD}."])
        return Section([card, f"{now} You have had your turn at this card."])
    dangers = adventure.risk(view)
    if not view.tried:
        dangers += f" {adventure.smaug_warning(view, 'If everyone passes,')}"
    lines = [
        card,
        f"{now} If they do not win it, it comes round to you. {adventure.prospects(view, seat)}",
        dangers,
        _ANSWERS.get(answer or "", _INVITATION),
    ]
    chance = percent(challenge_of(view, seat).odds().chance)
    labels = {"attempt": f"Attempt on my turn · {chance}", "pass": "Pass on my turn"}
    buttons = [
        Button(labels[choice], Action.ANSWER, choice, "success", "✅", disabled=True)
        if choice == answer
        else Button(labels[choice], Action.ANSWER, choice)
        for choice in offered
    ]
    if answer:
        buttons.append(Button("Take it back", Action.ANSWER, ""))
    return Section(lines, (tuple(buttons),))
