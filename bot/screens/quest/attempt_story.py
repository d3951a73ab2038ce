"""What happens at an Adventure card, told with its causes."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from bot.screens.markup import escape
from bot.screens.names import SeatNames
from bot.screens.quest import terms
from bot.screens.quest.terms import THRESHOLD
from bot.screens.reader import Phrase, Reader
from engine.games.game import Event
from engine.games.quest import dice
from engine.games.quest import events as ev
from engine.games.quest.view import View

# Translators: {symbols} is what the dice show in the end, and {aids} a list of what was spent.
_WINS = {  # by whether dice were rerolled, and whether anything else helped
    (False, False): Phrase("{name} rolls {symbols} and wins {card} outright: +{jewels}💎."),
    (False, True): Phrase("{name} rolls {symbols} and wins {card} with {aids}: +{jewels}💎."),
    (True, False): Phrase(
        "{name} rerolls {n} die to {symbols} and wins {card} outright: +{jewels}💎.",
        "{name} rerolls {n} dice to {symbols} and wins {card} outright: +{jewels}💎.",
    ),
    (True, True): Phrase(
        "{name} rerolls {n} die to {symbols} and wins {card} with {aids}: +{jewels}💎.",
        "{name} rerolls {n} dice to {symbols} and wins {card} with {aids}: +{jewels}💎.",
    ),
}


class Forced(Event, frozen=True):
    """The table made the move that follows. It is only told, and never stored."""


def retold(events: Sequence[Event], is_forced: bool) -> Sequence[Event]:
    """A move that fails with no roll kept dice that could still have won, which is giving up."""
    if events and isinstance(events[0], ev.Failed):
        events = (replace(events[0], gave_up=True), *events[1:])
    return (Forced(), *events) if is_forced else events


def tell_attempts(
    reader: Reader, events: Sequence[Event], view: View, names: SeatNames
) -> Iterator[str]:
    """For the events of one card."""
    passes: list[ev.Passed] = []
    rerolled, why, was_made_to_spend = 0, "", False
    for place, event in enumerate(events):
        if isinstance(event, ev.Passed):
            passes.append(event)
            continue
        yield from _passes(reader, passes, names)
        passes = []
        following = events[place + 1 : place + 2]
        match event:
            case ev.TieBroken():
                seat, _ = max(event.draws, key=lambda draw: draw[1])
                yield reader.text(
                    "Tied on Initiative, {name} draws highest ({cards}) and goes first.",
                    name=names.bold[seat],
                    cards=by_badge(reader, names, event.draws),
                )
            case Forced() if any(isinstance(it, ev.Won) for it in following):
                was_made_to_spend = True
            case Forced():
                why += reader.text("With no real choice, the reroll was forced.") + " "
            case ev.Rerolled() if not following:
                yield why + reader.plural(
                    "{name} rerolls {n} die.",
                    "{name} rerolls {n} dice.",
                    len(event.thrown),
                    name=names.bold[event.seat],
                )
            case ev.Rerolled():
                rerolled = len(event.thrown)
            case ev.Won():
                win = why + _win(reader, view, event, names.bold[event.seat], rerolled)
                forced = reader.text("With nothing left to save for, spending was forced.")
                yield f"{win} {forced}" if was_made_to_spend else win
            case ev.Failed():
                failure = _failure(reader, view, event, names.bold[event.seat], rerolled)
                yield f"{why}{failure} {_tile(reader, view, event, following)}"
                rerolled, why = 0, ""
            case ev.CardLost(tried=True):
                yield reader.text(
                    "Nobody wins {card}, so it is gone.", card=_title(reader, view, event)
                )
            case ev.CardLost():
                # Translators: {flight} is a whole sentence about Smaug.
                yield reader.text(
                    "Nobody tries {card}, so {flight}",
                    card=_title(reader, view, event),
                    flight=flight(following),
                )
    yield from _passes(reader, passes, names)


def tell_famine(reader: Reader, events: Sequence[Event], view: View) -> str:
    """For a run of cards on which every pass was forced."""
    lost = [event for event in events if isinstance(event, ev.CardLost)]
    # Translators: {flight} is a whole sentence about Smaug.
    if len(lost) == 1:
        line = Phrase(
            "Nobody has the {least} it takes to try, so {card} is lost and {flight}",
            card=_title(reader, view, lost[0]),
        )
    else:
        line = Phrase(
            "Nobody has the {least} it takes to try, so {n} card is lost and {flight}",
            "Nobody has the {least} it takes to try, so {n} cards are lost and {flight}",
            n=len(lost),
        )
    return reader.text(line, least=THRESHOLD, flight=flight(events))


def by_badge(reader: Reader, names: SeatNames, cards: Iterable[tuple[int, int]]) -> str:
    """Each seat's card, in few characters."""
    return reader.series(f"{names.badges[seat]} {number}" for seat, number in cards)


def flight(events: Sequence[Event]) -> Phrase:
    """Where the steps among these events take Smaug."""
    steps = [event.steps_left for event in events if isinstance(event, ev.SmaugFlew)]
    if not steps:
        return Phrase("🐉 Smaug flies closer.")
    if not steps[-1]:
        return Phrase("🐉 Smaug reaches Lake-town!")
    if len(steps) == 1:
        return Phrase(
            "🐉 Smaug flies closer, now {n} step from Lake-town.",
            "🐉 Smaug flies closer, now {n} steps from Lake-town.",
            n=steps[-1],
        )
    # Translators: {steps} is such as "2 steps".
    return Phrase(
        "🐉 Smaug flies {steps} closer, now {n} step from Lake-town.",
        "🐉 Smaug flies {steps} closer, now {n} steps from Lake-town.",
        n=steps[-1],
        steps=Phrase("{n} step", "{n} steps", n=len(steps)),
    )


def _passes(reader: Reader, passes: list[ev.Passed], names: SeatNames) -> Iterator[str]:
    sentences = []
    if chosen := names.of(one.seat for one in passes if not one.forced):
        sentences.append(
            reader.plural("{names} passes.", "{names} pass.", len(chosen), names=chosen)
        )
    if forced := names.of(one.seat for one in passes if one.forced):
        # Translators: {least} is "2🍞", here and in the rest of the Quest.
        line = Phrase(
            "{names} must pass, with fewer than {least}.",
            "{names} must pass, with fewer than {least}.",
        )
        sentences.append(reader.text(line, n=len(forced), names=forced, least=THRESHOLD))
    if sentences:
        yield " ".join(sentences)


def _win(reader: Reader, view: View, event: ev.Won, name: str, rerolled: int) -> str:
    aids = [reader.text(terms.THE_RING)] * event.ring
    if len(event.abilities) > 2:
        aids.append(reader.plural("{n} Ability", "{n} Abilities", len(event.abilities)))
    else:
        aids += (escape(reader.printed(name)) for name in event.abilities)
    if event.provisions:
        # Translators: a player's own provisions, as against those on the dice.
        aids.append(reader.text("{provisions}🍞 from the pack", provisions=event.provisions))
    return reader.text(
        _WINS[bool(rerolled), bool(aids)],
        n=rerolled,
        name=name,
        symbols=_shown(reader, view, event),
        card=_title(reader, view, event),
        aids=aids,
        jewels=view.edition.legs[event.leg].cards[event.card].jewels,
    )


def _failure(reader: Reader, view: View, event: ev.Failed, name: str, rerolled: int) -> str:
    if event.gave_up:
        line = Phrase("{name} gives up on {card}.")
    elif rerolled:
        line = Phrase(
            "{name} rerolls {n} die to {symbols}, which cannot win {card}.",
            "{name} rerolls {n} dice to {symbols}, which cannot win {card}.",
            n=rerolled,
        )
    else:
        line = Phrase("{name} rolls {symbols}, which cannot win {card}.")
    return reader.text(
        line, name=name, symbols=_shown(reader, view, event), card=_title(reader, view, event)
    )


def _tile(reader: Reader, view: View, event: ev.Failed, following: Sequence[Event]) -> str:
    tile = view.edition.tiles[event.tile]
    # Translators: {loss} is such as "-2 Strength", and {flight} a whole sentence about Smaug.
    if not tile.smaug:
        line = Phrase("Dragon tile: {loss}.")
    elif tile.provisions or any(tile.steps):
        line = Phrase("Dragon tile: {loss}, and {flight}")
    else:
        line = Phrase("Dragon tile: {flight}")
    return reader.text(line, loss=terms.effect(reader, tile), flight=flight(following))


def _shown(reader: Reader, view: View, event: ev.Won | ev.Failed) -> str:
    return terms.amounts(dice.total(view.edition.die, event.dice)) or reader.text(terms.NOTHING)


def _title(reader: Reader, view: View, event: ev.Won | ev.Failed | ev.CardLost) -> str:
    return terms.title(reader, view.edition.legs[event.leg].cards[event.card])
