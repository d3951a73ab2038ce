"""The Quest's events, told with their causes."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any

from bot.screens.markup import escape
from bot.screens.names import SeatNames
from bot.screens.quest import terms
from bot.screens.quest.attempt_story import by_badge, tell_attempts, tell_famine
from bot.screens.quest.terms import JEWEL
from bot.screens.reader import Phrase, Reader
from bot.screens.seat_notes import SeatNote
from engine.games.game import Event, visible
from engine.games.quest import events as ev
from engine.games.quest.parts import AbilityCard, Effect, GiftCard, TravelCard
from engine.games.quest.view import View
from engine.records.replay import Glimpse

_LINE = 200
_OPENERS = (SeatNote, ev.SetOut, ev.BidsShown, ev.Gifted, ev.Arrived, ev.TieBroken, ev.PointsScored)
_ABILITY_WON = {
    "highest": terms.PowerTexts(
        Phrase(
            "✨ {name} bids highest ({bids}) and wins {card}, "
            "which adds {symbols} and turns a die once."
        ),
        Phrase("✨ {name} bids highest ({bids}) and wins {card}, which adds {symbols} once."),
        Phrase("✨ {name} bids highest ({bids}) and wins {card}, which turns a die once."),
        Phrase("✨ {name} bids highest ({bids}) and wins {card}, which does nothing once."),
    ),
    "lowest": terms.PowerTexts(
        Phrase(
            "✨ {name} bids lowest ({bids}) and wins {card}, "
            "which adds {symbols} and turns a die once."
        ),
        Phrase("✨ {name} bids lowest ({bids}) and wins {card}, which adds {symbols} once."),
        Phrase("✨ {name} bids lowest ({bids}) and wins {card}, which turns a die once."),
        Phrase("✨ {name} bids lowest ({bids}) and wins {card}, which does nothing once."),
    ),
}
# Translators: {gains} is what the players get.
_GIFTS = {  # by whether it is for the hungriest, and whether it lifts the lowest
    (False, False): Phrase("🎁 {card}: {gains}"),
    (True, False): Phrase("🎁 {card} helps the hungriest: {gains}"),
    (False, True): Phrase("🎁 {card} lifts the lowest on each track: {gains}"),
    (True, True): Phrase(
        "🎁 {card} helps the hungriest and lifts the lowest on each track: {gains}"
    ),
}

Episode = list[Event]  # one bid, one Gift, or one Adventure card with its tie-break


def story(
    reader: Reader, events: Sequence[Event], view: View, names: SeatNames, *, is_brief: bool = False
) -> list[str]:
    """A brief one leaves out the tie-breaks, and who gains what from a Gift to the lowest."""

    def nobody_can_try(episode: Episode) -> bool:
        forced = sum(isinstance(event, ev.Passed) and event.forced for event in episode)
        return forced == len(view.dwarves) and any(isinstance(e, ev.CardLost) for e in episode)

    if is_brief:
        events = [event for event in events if not isinstance(event, ev.TieBroken)]
    teller = _Teller(reader, events, view, names, is_brief)
    lines: list[str] = []
    for starving, episodes in groupby(_episodes(visible(events, None)), nobody_can_try):
        if starving:
            lines.append(tell_famine(reader, [e for episode in episodes for e in episode], view))
        else:
            lines += (line for episode in episodes for line in teller.tell(episode))
    return lines


def step_line(reader: Reader, view: View, names: SeatNames, step: ev.Stepped) -> str:
    """One bid, and the space that it won."""
    if step.seat is None:
        # Translators: {number} is the card that was bid.
        return reader.text("the deck's {number} uses up a space", number=step.bid)
    # Translators: {number} is the card that was bid.
    if step.space is None:
        line = Phrase("{name}'s {number} gets nothing, as the road has ended")
    else:
        gain = terms.effect(reader, view.edition.legs[step.leg].spaces[step.space])
        line = Phrase("{name}'s {number} gets {gain}", gain=gain)
    return reader.text(line, name=names.bold[step.seat], number=step.bid)


def _episodes(events: Sequence[Event]) -> list[Episode]:
    episodes: list[Episode] = []
    for event in events:
        if (
            not episodes
            or isinstance(event, _OPENERS)
            or (
                isinstance(event, ev.CardRevealed)
                and not isinstance(episodes[-1][-1], ev.TieBroken)
            )
        ):
            episodes.append([])
        episodes[-1].append(event)
    return episodes


class _Teller:
    """Tells episodes in their order, since a seat's name changes when the AI takes it."""

    def __init__(
        self, reader: Reader, events: Sequence[Event], view: View, names: SeatNames, is_brief: bool
    ) -> None:
        self._reader, self._view, self._is_brief = reader, view, is_brief
        self._legs = view.edition.legs
        self._names = self._usual_names = names
        self._hands = {
            id(event): [seen.hand for seen in before.views]
            for before, event in pairwise(events)
            if isinstance(before, Glimpse)
        }

    def tell(self, episode: Episode) -> Iterator[str]:
        reader = self._reader
        match first := episode[0]:
            case SeatNote():
                yield first.line(reader, self._usual_names)
                self._names = first.names_after(reader, self._names, self._usual_names)
                yield from tell_attempts(reader, episode[1:], self._view, self._names)
            case ev.SetOut():
                yield reader.text(
                    "🥾 Leg {leg} of {legs} begins: **{title}**.",
                    leg=first.leg + 1,
                    legs=len(self._legs),
                    title=escape(reader.printed(self._legs[first.leg].name)),
                )
            case ev.BidsShown():
                yield from self._open_hands(first)
                yield from self._bids(first, episode)
            case ev.Gifted():
                yield from self._gift(first)
            case ev.Arrived():
                leg = self._legs[first.leg]
                line = reader.text(
                    "⚔️ Bilbo reaches **{adventure}**.",
                    adventure=escape(reader.printed(leg.adventure)),
                )
                stores = reader.text("Everyone gets +{provisions}🍞.", provisions=leg.provisions)
                yield f"{line} {stores}" if leg.provisions else line
            case ev.PointsScored():
                points = [
                    f"{self._names.bold[seat]} +{n}{JEWEL}" for seat, n in enumerate(first.jewels)
                ]
                yield from self._wrapped(
                    Phrase("Character Points for each lowest track: {gains}"), "gains", points
                )
            case _:
                yield from tell_attempts(reader, episode, self._view, self._names)

    def _wrapped(self, lead: Phrase, blank: str, parts: Sequence[str], **blanks: Any) -> list[str]:
        """The first part fills the blank, and the rest follow: in one line, if they fit."""
        lines = [self._reader.text(lead, **blanks, **{blank: part}) for part in parts[:1]]
        for part in parts[1:]:
            if len(lines[-1]) + len(part) < _LINE - 3:
                lines[-1] += f" · {part}"
            else:
                lines.append(part)
        return lines

    def _open_hands(self, shown: ev.BidsShown) -> list[str]:
        """Known only in a finished game's story. The card that was bid is underlined."""
        hands = [
            " ".join(f"__{card}__" if card == bid else str(card) for card in hand)
            for hand, bid in zip(self._hands.get(id(shown), ()), shown.cards, strict=False)
        ]
        parts = [f"{self._names.bold[seat]} {hand}" for seat, hand in enumerate(hands)]
        return self._wrapped(Phrase("Hands: {hands}"), "hands", parts)

    def _bids(self, shown: ev.BidsShown, episode: Episode) -> list[str]:
        if isinstance(won := next(iter(episode[1:]), None), ev.AbilityWon):
            card = self._legs[won.leg].events[won.card]
            assert isinstance(card, AbilityCard)
            line = _ABILITY_WON[card.wins].of(
                self._reader,
                card.ability,
                name=self._names.bold[won.seat],
                bids=by_badge(self._reader, self._names, enumerate(shown.cards)),
                card=terms.title(self._reader, card),
            )
            return [line]
        steps = [
            step_line(self._reader, self._view, self._names, event)
            for event in episode
            if isinstance(event, ev.Stepped)
        ]
        return self._wrapped(Phrase("Bids: {bids}"), "bids", steps)

    def _gift(self, event: ev.Gifted) -> list[str]:
        card = self._legs[event.leg].events[event.card]
        assert isinstance(card, GiftCard | TravelCard)
        gift = card.gift if isinstance(card, GiftCard) else card.otherwise
        lead = _GIFTS[gift.to == "hungriest", gift.lowest_advance]
        brief = Phrase("🎁 {card} lifts the lowest on each track.")
        blanks = {"card": terms.title(self._reader, card), "gain": terms.effect(self._reader, gift)}
        if gift.lowest_advance and gift.to == "everyone" and (gift.provisions or any(gift.steps)):
            brief = Phrase("🎁 {card} gives everyone {gain}, and lifts the lowest on each track.")
            lead = Phrase(
                "🎁 {card} gives everyone {gain}, and lifts the lowest on each track. "
                "In all: {gains}"
            )
        if self._is_brief and gift.lowest_advance:
            return [self._reader.text(brief, **blanks)]
        gains = [terms.effect(self._reader, gain) for gain in event.gains]
        if len(set(gains)) == 1:
            parts = [self._reader.text("everyone gets {gain}.", gain=gains[0])]
        else:
            named = [seat for seat, gain in enumerate(event.gains) if gain != Effect()]
            parts = [f"{self._names.bold[seat]} {gains[seat]}" for seat in named]
        return self._wrapped(lead, "gains", parts, **blanks)
