"""The Quest's events, told with their causes."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from bot.screens.game import Cast, SeatNote
from bot.screens.quest import terms
from bot.screens.quest.terms import JEWEL, PROVISION, RING, SMAUG, THRESHOLD
from bot.screens.words import count, escape, listed
from engine.games.game import Event, visible
from engine.games.quest import dice
from engine.games.quest import events as ev
from engine.games.quest.parts import AbilityCard, Effect, GiftCard, TravelCard
from engine.games.quest.view import View
from engine.records.replay import Glimpse

_LINE = 200
_OPENERS = (SeatNote, ev.SetOut, ev.BidsShown, ev.Gifted, ev.Arrived, ev.TieBroken, ev.PointsScored)

Scene = list[Event]  # one bid, one Gift, or one Adventure card with its tie-break


def story(events: Sequence[Event], view: View, cast: Cast) -> list[str]:
    teller = _Teller(events, view, cast)
    lines: list[str] = []
    for starving, scenes in groupby(_scenes(visible(events, None)), teller.nobody_can_try):
        if starving:
            lines.append(teller.famine([event for scene in scenes for event in scene]))
        else:
            lines += (line for scene in scenes for line in teller.tell(scene))
    return lines


def _scenes(events: Sequence[Event]) -> list[Scene]:
    scenes: list[Scene] = []
    for event in events:
        if (
            not scenes
            or isinstance(event, _OPENERS)
            or (isinstance(event, ev.CardRevealed) and not isinstance(scenes[-1][-1], ev.TieBroken))
        ):
            scenes.append([])
        scenes[-1].append(event)
    return scenes


def _wrapped(lead: str, parts: Sequence[str]) -> list[str]:
    """One line, unless long names need more."""
    lines = [f"{lead} {part}" for part in parts[:1]]
    for part in parts[1:]:
        if len(lines[-1]) + len(part) < _LINE - 3:
            lines[-1] += f" · {part}"
        else:
            lines.append(part)
    return lines


def _flight(scene: Scene) -> str:
    """Where the steps among these events take Smaug."""
    steps = [event.steps_left for event in scene if isinstance(event, ev.SmaugFlew)]
    if not steps:
        return f"{SMAUG} Smaug flies closer."
    if not steps[-1]:
        return f"{SMAUG} Smaug reaches Lake-town!"
    closer = "closer" if len(steps) == 1 else f"{len(steps)} steps closer"
    return f"{SMAUG} Smaug flies {closer}, now {terms.distance(steps[-1])}."


class _Teller:
    def __init__(self, events: Sequence[Event], view: View, cast: Cast) -> None:
        self._edition = view.edition
        self._legs = view.edition.legs
        self._cast = self._usual_cast = cast
        self._seats = len(view.dwarves)
        self._hands = {
            id(event): [seen.hand for seen in before.views]
            for before, event in pairwise(events)
            if isinstance(before, Glimpse)
        }

    def nobody_can_try(self, scene: Scene) -> bool:
        forced = sum(isinstance(event, ev.Passed) and event.forced for event in scene)
        return forced == self._seats and any(isinstance(event, ev.CardLost) for event in scene)

    def famine(self, events: Scene) -> str:
        """A run of cards on which every pass was forced."""
        lost = [event for event in events if isinstance(event, ev.CardLost)]
        cards = f"{self._card(lost[0])} is" if len(lost) == 1 else f"{len(lost)} cards are"
        return f"Nobody has the {THRESHOLD} it takes to try, so {cards} lost and {_flight(events)}"

    def tell(self, scene: Scene) -> Iterator[str]:
        match first := scene[0]:
            case SeatNote():
                yield first.line(self._usual_cast)
                self._cast = first.recast(self._cast, self._usual_cast)
                yield from self._adventure(scene[1:])
            case ev.SetOut():
                name = escape(self._legs[first.leg].name)
                yield f"🥾 Leg {first.leg + 1} of {len(self._legs)} begins: **{name}**."
            case ev.BidsShown():
                yield from self._open_hands(first)
                yield from self._bids(first, scene)
            case ev.Gifted():
                yield from self._gift(first)
            case ev.Arrived():
                leg = self._legs[first.leg]
                stores = f" Everyone gets +{leg.provisions}{PROVISION}." if leg.provisions else ""
                yield f"⚔️ Bilbo reaches **{escape(leg.adventure)}**.{stores}"
            case ev.PointsScored():
                names = self._cast.names
                points = [f"{names[seat]} +{n}{JEWEL}" for seat, n in enumerate(first.jewels)]
                yield from _wrapped("Character Points for each lowest track:", points)
            case _:
                yield from self._adventure(scene)

    def _open_hands(self, shown: ev.BidsShown) -> list[str]:
        """Known only in a finished game's story. The card that was bid is underlined."""
        hands = [
            " ".join(f"__{card}__" if card == bid else str(card) for card in hand)
            for hand, bid in zip(self._hands.get(id(shown), ()), shown.cards, strict=False)
        ]
        return _wrapped("Hands:", [f"{self._cast.names[n]} {h}" for n, h in enumerate(hands)])

    def _bids(self, shown: ev.BidsShown, scene: Scene) -> list[str]:
        if isinstance(won := next(iter(scene[1:]), None), ev.AbilityWon):
            card = self._legs[won.leg].events[won.card]
            assert isinstance(card, AbilityCard)
            return [
                f"✨ {self._cast.names[won.seat]} bids {card.wins} "
                f"({self._numbers(list(enumerate(shown.cards)))}) and wins {terms.title(card)}, "
                f"which {terms.power(card.ability)} once."
            ]
        steps = [self._step(event) for event in scene if isinstance(event, ev.Stepped)]
        return _wrapped("Bids:", steps)

    def _step(self, step: ev.Stepped) -> str:
        if step.seat is None:
            return f"the deck's {step.bid} uses up a space"
        bid = f"{self._cast.names[step.seat]}'s {step.bid}"
        if step.space is None:
            return f"{bid} gets nothing, as the road has ended"
        return f"{bid} gets {terms.effect(self._legs[step.leg].spaces[step.space])}"

    def _gift(self, event: ev.Gifted) -> list[str]:
        card = self._legs[event.leg].events[event.card]
        assert isinstance(card, GiftCard | TravelCard)
        gift = card.gift if isinstance(card, GiftCard) else card.otherwise
        causes = ["helps the hungriest"] * (gift.to == "hungriest")
        causes += ["lifts the lowest on each track"] * gift.lowest_advance
        lead = f"🎁 {terms.title(card)} {listed(causes)}".rstrip() + ":"
        gains = [terms.effect(gain) for gain in event.gains]
        if len(set(gains)) == 1:
            return [f"{lead} everyone gets {gains[0]}."]
        named = [seat for seat, gain in enumerate(event.gains) if gain != Effect()]
        return _wrapped(lead, [f"{self._cast.names[seat]} {gains[seat]}" for seat in named])

    def _adventure(self, scene: Scene) -> Iterator[str]:
        passes: list[ev.Passed] = []
        rerolled = 0
        for place, event in enumerate(scene):
            if isinstance(event, ev.Passed):
                passes.append(event)
                continue
            yield from self._passes(passes)
            passes = []
            next_event = scene[place + 1 : place + 2]
            match event:
                case ev.TieBroken():
                    seat, _ = max(event.draws, key=lambda draw: draw[1])
                    yield (
                        f"Tied on Initiative, {self._cast.names[seat]} draws highest "
                        f"({self._numbers(event.draws)}) and goes first."
                    )
                case ev.Rerolled() if not next_event:
                    yield f"{self._cast.names[event.seat]} rerolls {terms.dice(len(event.thrown))}."
                case ev.Rerolled():
                    rerolled = len(event.thrown)
                case ev.Won():
                    yield self._win(event, rerolled)
                case ev.Failed():
                    yield self._failure(event, rerolled, next_event)
                    rerolled = 0
                case ev.CardLost(tried=True):
                    yield f"Nobody wins {self._card(event)}, so it is gone."
                case ev.CardLost():
                    yield f"Nobody tries {self._card(event)}, so {_flight(next_event)}"
        yield from self._passes(passes)

    def _passes(self, passes: list[ev.Passed]) -> Iterator[str]:
        chosen = [self._cast.names[p.seat] for p in passes if not p.forced]
        forced = [self._cast.names[p.seat] for p in passes if p.forced]
        sentences = []
        if chosen:
            sentences.append(f"{listed(chosen)} {'passes' if len(chosen) == 1 else 'pass'}.")
        if forced:
            sentences.append(f"{listed(forced)} must pass, with fewer than {THRESHOLD}.")
        if sentences:
            yield " ".join(sentences)

    def _win(self, event: ev.Won, rerolled: int) -> str:
        aids = [f"the {RING} Ring"] * event.ring + [escape(name) for name in event.abilities]
        if len(event.abilities) > 2:
            aids[event.ring :] = [count(len(event.abilities), "Ability", "Abilities")]
        if event.provisions:
            aids.append(f"{event.provisions}{PROVISION} from the pack")
        how = f"with {listed(aids)}" if aids else "outright"
        jewels = self._legs[event.leg].cards[event.card].jewels
        return (
            f"{self._throw(event, rerolled)} and wins {self._card(event)} {how}: +{jewels}{JEWEL}."
        )

    def _failure(self, event: ev.Failed, rerolled: int, next_event: Scene) -> str:
        tile, card = self._edition.tiles[event.tile], self._card(event)
        if event.gave_up:
            cause = f"{self._cast.names[event.seat]} gives up on {card}."
        else:
            cause = f"{self._throw(event, rerolled)}, which cannot win {card}."
        harm = terms.effect(tile)
        if not tile.smaug:
            return f"{cause} Dragon tile: {harm}."
        loss = f"{harm}, and " if tile.provisions or any(tile.steps) else ""
        return f"{cause} Dragon tile: {loss}{_flight(next_event)}"

    def _throw(self, event: ev.Won | ev.Failed, rerolled: int) -> str:
        shown = terms.amounts(dice.total(self._edition.die, event.dice)) or "nothing"
        verb = f"rerolls {terms.dice(rerolled)} to" if rerolled else "rolls"
        return f"{self._cast.names[event.seat]} {verb} {shown}"

    def _card(self, event: ev.Won | ev.Failed | ev.CardLost) -> str:
        return terms.title(self._legs[event.leg].cards[event.card])

    def _numbers(self, cards: Sequence[tuple[int, int]]) -> str:
        return ", ".join(f"{self._cast.badges[seat]} {number}" for seat, number in cards)
