"""One move being worked out: the state so far, its events, and the steps both phases share."""

from msgspec.structs import replace

from engine.games.chance import Chance
from engine.games.game import Event, put
from engine.games.quest import events as ev
from engine.games.quest.parts import Edition, Effect, Leg
from engine.games.quest.state import Pile, State
from engine.games.quest.view import Dwarf, Phase


class Play:
    """One move in the making: the state so far, and its events."""

    def __init__(
        self, edition: Edition, variants: tuple[str, ...], chance: Chance, state: State
    ) -> None:
        self.edition = edition
        self.variants = variants
        self.chance = chance
        self.state = state
        self.events: list[Event] = []

    @property
    def leg(self) -> Leg:
        return self.edition.legs[self.state.leg]

    @property
    def seats(self) -> range:
        return range(len(self.state.dwarves))

    def ask(self, phase: Phase, *, new_turn: bool) -> None:
        state = self.state
        self.state = replace(
            state, phase=phase, decision=state.decision + 1, turn=state.turn + new_turn
        )

    def stack_up(self, count: int, purpose: str) -> None:
        stack = self.chance.shuffled(range(count), purpose, self.state.leg)
        self.state = replace(self.state, stack=stack)

    def turn_card(self) -> int:
        state = self.state
        card = state.stack[-1]
        self.state = replace(state, card=card, stack=state.stack[:-1], round=state.round + 1)
        return card

    def set_dwarf(self, seat: int, dwarf: Dwarf) -> None:
        self.state = replace(self.state, dwarves=put(self.state.dwarves, seat, dwarf))

    def affect(self, seat: int, effect: Effect) -> None:
        dwarf = self.state.dwarves[seat]
        markers = self.edition.tracks.moved(dwarf.markers, effect.steps)
        provisions = max(0, dwarf.provisions + effect.provisions)
        self.set_dwarf(seat, Dwarf(markers, provisions, dwarf.jewels, dwarf.abilities))

    def draw_dwarf_cards(self, count: int) -> tuple[int, ...]:
        cards, deck = self._draw(self.state.deck, count, "dwarf cards")
        self.state = replace(self.state, deck=deck)
        return cards

    def discard(self, cards: tuple[int, ...]) -> None:
        deck = self.state.deck
        self.state = replace(self.state, deck=replace(deck, discards=deck.discards + cards))

    def draw_tile(self) -> int:
        (tile,), pile = self._draw(self.state.tiles, 1, "tiles")
        self.state = replace(self.state, tiles=replace(pile, discards=(*pile.discards, tile)))
        return tile

    def _draw(self, pile: Pile, count: int, purpose: str) -> tuple[tuple[int, ...], Pile]:
        cards, discards, shuffles = pile.cards, pile.discards, pile.shuffles
        if len(cards) < count:
            shuffles += 1
            cards, discards = self.chance.shuffled(discards, purpose, shuffles) + cards, ()
        return cards[-count:][::-1], Pile(cards[:-count], discards, shuffles)

    def end_game(self) -> None:
        if "points" in self.variants:
            dwarves = self.state.dwarves
            points = tuple(self.edition.tracks.points[min(d.markers)] for d in dwarves)
            self.events.append(ev.PointsScored(points))
            for seat, dwarf in enumerate(dwarves):
                self.set_dwarf(seat, replace(dwarf, jewels=dwarf.jewels + points[seat]))
        self.state = replace(self.state, queue=(), dice=())
        self.ask(Phase.OVER, new_turn=True)
