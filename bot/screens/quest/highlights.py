"""What a finished Quest is remembered for."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.screens.credits import Credits
from bot.screens.markup import NO_BREAK, one_line
from bot.screens.names import SeatNames
from bot.screens.quest import terms
from bot.screens.reader import Phrase, Reader
from engine.games.game import Event, Race
from engine.games.quest import events as ev
from engine.games.quest.parts import AdventureCard
from engine.games.quest.view import View


def highlights(
    reader: Reader, events: Sequence[Event], view: View, names: SeatNames
) -> Iterator[str]:
    def card(win: ev.Won) -> AdventureCard:
        return view.edition.legs[win.leg].cards[win.card]

    credit = Credits(reader, events, names.bold)
    wins = [event for event in events if isinstance(event, ev.Won)]
    failures = Counter((e.leg, e.card) for e in events if isinstance(e, ev.Failed))
    if wins:
        richest = max(wins, key=lambda win: card(win).jewels)
        yield reader.text(
            "💎 Richest card: {name} won {card}, for {jewels}💎.",
            name=credit.name(richest.seat, richest),
            card=terms.title(reader, card(richest)),
            jewels=card(richest).jewels,
        )
        hardest = max(wins, key=lambda win: failures[win.leg, win.card])
        if failed := failures[hardest.leg, hardest.card]:
            yield reader.plural(
                "⚔️ {name} won {card}, which had beaten a rival.",
                "⚔️ {name} won {card}, which had beaten {n} rivals.",
                failed,
                name=credit.name(hardest.seat, hardest),
                card=terms.title(reader, card(hardest)),
            )
    flights = [place for place, event in enumerate(events) if isinstance(event, ev.SmaugFlew)]
    if flights and view.smaug:
        yield reader.plural(
            "🐉 Smaug ended {n} step from Lake-town.",
            "🐉 Smaug ended {n} steps from Lake-town.",
            view.smaug,
        )
    elif flights:
        cause = events[flights[-1] - 1]
        if isinstance(cause, ev.Failed):
            yield reader.text(
                "🐉 {name} drew the tile that brought Smaug to Lake-town.",
                name=credit.name(cause.seat, cause),
            )
        else:
            yield reader.text("🐉 Smaug's last step came from a card that nobody tried.")


def best_moment(
    reader: Reader,
    events: Sequence[Event],
    race: Race,
    view: View,
    names: Sequence[str],
    winner: int | None,
) -> str:
    """The card that made a comeback, or else the richest that was won."""
    step, wins = 0, {}
    for event in events:
        step += isinstance(event, ev.CardRevealed)
        if isinstance(event, ev.Won):
            wins[step] = event, view.edition.legs[event.leg].cards[event.card]
    if not wins:
        return ""
    if winner is not None and (comeback := race.comeback(winner)) in wins:
        won, card = wins[comeback]
        line = Phrase("{name} came from behind, and took the lead for good with “{card}”.")
    else:
        won, card = max(wins.values(), key=lambda win: win[1].jewels)
        line = Phrase("{name} took the richest prize: {jewels}, for “{card}”.")
    jewels = reader.text(terms.JEWELS, n=card.jewels)
    return reader.text(
        line,
        name=Credits(reader, events, names).name(won.seat, won),
        card=one_line(reader.printed(card.name)).replace(" ", NO_BREAK),
        jewels=jewels,
    )
