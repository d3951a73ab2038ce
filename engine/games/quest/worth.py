"""What things are worth to a seat, in jewels. The AI's bids and attempts both rest on this."""

from functools import cached_property
from math import exp
from typing import NamedTuple

from engine.games.quest.challenge import Challenge, Payment, challenge_for
from engine.games.quest.parts import PROVISIONS_TO_ATTEMPT, Ability, Effect, Markers, Space
from engine.games.quest.road import steps_to_come
from engine.games.quest.view import Dwarf, Phase, View

# Under The Bitter End, the last step costs more than anything can pay.
DOOM = 1000
DREAD = 12
TYPICAL_SPENDING = 2  # provisions, on one card
ROLLED_PROVISIONS = 1.5  # what the dice supply, on a roll that can win
SAVED_A_JEWEL = 0.2  # provisions worth saving, for each jewel of the later legs
FEW_JEWELS = 14  # with fewer left, what is kept may never be used


class Prices(NamedTuple):
    """Rules of thumb. Steps and the Ring help on every card, so are priced by the jewels left."""

    steps: tuple[float, float, float]  # one step on each track, as a share of those jewels
    provision: float  # in jewels
    ring: float  # as a share
    ability: float  # in jewels, for each symbol on it


class Worth:
    """Rules of thumb: every step on a track, and every provision, is as good as the next."""

    def __init__(self, view: View, seat: int, prices: Prices) -> None:
        self.view = view
        self.seat = seat
        self.prices = prices
        self.dwarf = view.dwarves[seat]
        jewels = [sum(card.jewels for card in leg.cards) for leg in view.edition.legs]
        travelling = view.phase is Phase.BID
        places = range(len(view.leg.cards)) if travelling else view.cards_left
        self.coming = [view.leg.cards[place] for place in places]  # in this leg
        self.jewels_later = sum(jewels[view.leg_number + 1 :])
        self.jewels_left = self.jewels_later + sum(card.jewels for card in self.coming)
        # Provisions and Abilities keep their worth until the cards run out.
        self.lasting = min(1.0, self.jewels_left / FEW_JEWELS)

    def effect(self, effect: Effect | None) -> float:
        if effect is None:
            return 0
        before, had_ring = self.dwarf.markers, self.view.ring == self.seat
        after = self.view.edition.tracks.moved(before, effect.steps)
        has_ring = had_ring or (isinstance(effect, Space) and effect.ring)
        worth = self.provisions(max(effect.provisions, -self.dwarf.provisions))
        if (after, has_ring) != (before, had_ring):
            worth += self.strength(after, has_ring) - self.strength(before, had_ring)
        if "points" in self.view.variants:
            points = self.view.edition.tracks.points
            worth += points[min(after)] - points[min(before)]
        return worth

    def strength(self, markers: Markers, has_ring: bool) -> float:
        return self.jewels_left * self._by_the_step(markers, has_ring)

    def provisions(self, change: int) -> float:
        return change * self.prices.provision * self.lasting

    def ability(self, ability: Ability) -> float:
        symbols = ability.shields + ability.axes + ability.provisions + 2 * ability.turns_a_die
        return symbols * self.prices.ability * self.lasting

    def cost(self, challenge: Challenge, payment: Payment) -> float:
        used = sum(self.ability(challenge.abilities[place]) for place in payment.abilities)
        return used - self.provisions(-payment.provisions)

    def smaug_step(self) -> float:
        """It matters only when it can lose the game for everyone."""
        if "bitter" not in self.view.variants:
            return 0
        return -DOOM if self.view.smaug == 1 else -DREAD / self.view.smaug

    @cached_property
    def failure(self) -> float:
        """The average Dragon tile; a negative number."""
        tiles = self.view.edition.tiles
        step = self.smaug_step()
        total = sum(tile.count * (self.effect(tile) + tile.smaug * step) for tile in tiles)
        return total / sum(tile.count for tile in tiles)

    def _by_the_step(self, markers: Markers, has_ring: bool) -> float:
        (a, b, c), (x, y, z) = markers, self.prices.steps
        return a * x + b * y + c * z + has_ring * self.prices.ring


class CountedWorth(Worth):
    """Works out what the tracks would win in this Adventure, and how far the pack must stretch."""

    def __init__(self, view: View, seat: int, prices: Prices) -> None:
        super().__init__(view, seat, prices)
        self._strengths: dict[tuple[Markers, bool], float] = {}
        self._players = len(view.dwarves)
        self._growth = steps_to_come(view)
        asked = sum(max(0, card.needs.provisions - ROLLED_PROVISIONS) for card in self.coming)
        self._uses = 0.3 + 1.1 * (asked + SAVED_A_JEWEL * self.jewels_later) / self._players

    def strength(self, markers: Markers, has_ring: bool) -> float:
        edition = self.view.edition
        on_arrival = edition.tracks.moved(markers, self._growth)
        key = (edition.tracks.symbols(on_arrival), has_ring)
        if key not in self._strengths:
            dwarf = Dwarf(on_arrival, TYPICAL_SPENDING)
            self._strengths[key] = sum(
                card.jewels * challenge_for(edition, card, dwarf, has_ring).odds().chance
                for card in self.coming
            )
        soon = self._strengths[key] / self._players
        return soon + self.jewels_later * self._by_the_step(markers, has_ring)

    def provisions(self, change: int) -> float:
        have = self.dwarf.provisions
        if self.view.phase is Phase.BID:
            have += self.view.leg.provisions
        return self._pack(have + change) - self._pack(have)

    def smaug_step(self) -> float:
        """An early end suits whoever is ahead."""
        if "bitter" in self.view.variants:
            return super().smaug_step()
        others = (d.jewels for seat, d in enumerate(self.view.dwarves) if seat != self.seat)
        lead = max(-3, min(3, self.dwarf.jewels - max(others)))
        return lead * self.lasting / self.view.smaug**2

    def _pack(self, provisions: int) -> float:
        """Each provision is worth less than the one before, and the last two most of all."""
        worth = 2 * self.prices.provision * self._uses * (1 - exp(-provisions / self._uses))
        if provisions >= PROVISIONS_TO_ATTEMPT:
            worth += sum(card.jewels for card in self.coming) / self._players / 2
        return worth
