"""What things are worth to a seat, in jewels. The AI's bids and attempts both rest on this."""

from typing import NamedTuple

from engine.quest.parts import Ability, Effect, Markers, Space
from engine.quest.view import Phase, View


class Prices(NamedTuple):
    """Worths at the start of the game; they shrink with the jewels still to be won."""

    symbols: tuple[float, float, float]  # a shield, a reroll, an axe
    provision: float
    ring: float
    ability: float  # for each symbol on it
    exact: float  # how far a step counts by the symbol it reaches, and not as an average step


PRICES = {
    "easy": Prices((3.0, 3.0, 3.0), 1.5, 1.0, 0.5, 0.0),
    "normal": Prices((4.0, 3.0, 4.0), 0.6, 3.0, 0.6, 0.0),
    "hard": Prices((4.5, 3.0, 4.0), 0.7, 5.0, 0.8, 0.5),
}


class Worth:
    def __init__(self, view: View, seat: int, prices: Prices) -> None:
        self.view = view
        self.seat = seat
        self.prices = prices
        self.dwarf = view.dwarves[seat]
        legs = view.edition.legs
        jewels = [sum(card.jewels for card in leg.cards) for leg in legs]
        now = jewels[view.leg_number]
        if view.phase is not Phase.BID:
            now = sum(view.leg.cards[card].jewels for card in view.cards_left)
        self.share_left = (now + sum(jewels[view.leg_number + 1 :])) / sum(jewels)
        # Provisions and Abilities keep their worth until the cards run out.
        self.lasting = min(1.0, 6 * self.share_left)

    def effect(self, effect: Effect | None) -> float:
        if effect is None:
            return 0
        before = self.dwarf.markers
        after = self.view.edition.tracks.moved(before, effect.steps)
        worth = self._markers(after) - self._markers(before) if after != before else 0.0
        worth += self.provisions(max(effect.provisions, -self.dwarf.provisions))
        if isinstance(effect, Space) and effect.ring and self.view.ring != self.seat:
            worth += self.prices.ring * self.share_left
        return worth

    def provisions(self, change: int) -> float:
        return change * self.prices.provision * self.lasting

    def ability(self, ability: Ability) -> float:
        symbols = ability.shields + ability.axes + ability.provisions + 2 * ability.turns_a_die
        return symbols * self.prices.ability * self.lasting

    def dragon_tile(self) -> float:
        """The average tile's losses; a negative number."""
        tiles = self.view.edition.tiles
        return sum(t.count * self.effect(t) for t in tiles) / sum(t.count for t in tiles)

    def _markers(self, markers: Markers) -> float:
        tracks, prices = self.view.edition.tracks, self.prices
        top = tracks.top
        reached, most = tracks.symbols(markers), tracks.symbols((top, top, top))
        worth = self.share_left * sum(
            price * (prices.exact * symbols + (1 - prices.exact) * at * full / top)
            for price, symbols, at, full in zip(prices.symbols, reached, markers, most, strict=True)
        )
        if "points" in self.view.variants:
            worth += tracks.points[min(markers)]
        return worth
