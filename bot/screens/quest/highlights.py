"""What a finished Quest is remembered for."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.screens.game import Cast
from bot.screens.quest import terms
from bot.screens.quest.terms import JEWEL, SMAUG
from engine.games.game import Event
from engine.games.quest import events as ev
from engine.games.quest.parts import AdventureCard
from engine.games.quest.view import View


def highlights(events: Sequence[Event], view: View, cast: Cast) -> Iterator[str]:
    def card(win: ev.Won) -> AdventureCard:
        return view.edition.legs[win.leg].cards[win.card]

    wins = [event for event in events if isinstance(event, ev.Won)]
    failures = Counter((e.leg, e.card) for e in events if isinstance(e, ev.Failed))
    if wins:
        richest = max(wins, key=lambda win: card(win).jewels)
        prize = f"{terms.title(card(richest))}, for {card(richest).jewels}{JEWEL}"
        yield f"{JEWEL} Richest card: {cast.names[richest.seat]} won {prize}."
        hardest = max(wins, key=lambda win: failures[win.leg, win.card])
        if failed := failures[hardest.leg, hardest.card]:
            rivals = "a rival" if failed == 1 else f"{failed} rivals"
            feat = f"{terms.title(card(hardest))}, which had beaten {rivals}"
            yield f"⚔️ {cast.names[hardest.seat]} won {feat}."
    flights = [place for place, event in enumerate(events) if isinstance(event, ev.SmaugFlew)]
    if flights and view.smaug:
        yield f"{SMAUG} Smaug ended {terms.distance(view.smaug)}."
    elif flights:
        cause = events[flights[-1] - 1]
        if isinstance(cause, ev.Failed):
            yield f"{SMAUG} {cast.names[cause.seat]} drew the tile that brought Smaug to Lake-town."
        else:
            yield f"{SMAUG} Smaug's last step came from a card that nobody tried."
