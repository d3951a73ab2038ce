"""How likely a card is to take each place in a bid, and so what it is worth to play."""

from collections.abc import Sequence
from math import comb

from engine.quest.parts import DWARF_CARDS, HAND, AbilityCard, travellers
from engine.quest.view import View
from engine.quest.worth import PRICES, Prices, Worth

Spread = dict[int, float]  # the chance of each card


def prizes(view: View, seat: int, prices: Prices) -> list[float]:
    """What each place is worth to a seat, from the lowest card up."""
    worth, card = Worth(view, seat, prices), view.event_card
    if isinstance(card, AbilityCard):
        places = [worth.ability(card.ability), *[0.0] * (len(view.dwarves) - 1)]
        return places if card.wins == "lowest" else places[::-1]
    return [worth.effect(space) for space in view.coming_spaces]


def place_chances(lower: Sequence[float]) -> list[float]:
    """From the chance that each other card is lower, the chance of each place."""
    chances = [1.0]
    for chance in lower:
        chances = [
            stay * (1 - chance) + rise * chance
            for stay, rise in zip([*chances, 0], [0, *chances], strict=True)
        ]
    return chances


def rough_worth(number: int, places: Sequence[float]) -> float:
    """As if every other card were drawn blind from a full deck."""
    lower, others = (number - 1) / (DWARF_CARDS - 1), len(places) - 1
    return sum(
        prize * comb(others, place) * lower**place * (1 - lower) ** (others - place)
        for place, prize in enumerate(places)
    )


def counted_worths(view: View, seat: int, prices: Prices) -> list[float]:
    """The worth of each card in hand, counting the cards seen and expecting rivals to aim too."""
    unseen = sorted(set(range(1, DWARF_CARDS + 1)) - {*view.hand, *view.discards})
    rivals = [other for other in range(len(view.dwarves)) if other != seat]
    spreads = [_likely_bid(unseen, prizes(view, other, PRICES["normal"])) for other in rivals]
    mine = prizes(view, seat, prices)
    if len(mine) == travellers(2) and len(rivals) == 1:
        theirs = prizes(view, rivals[0], prices)
        return [_duel(number, unseen, spreads[0], mine, theirs) for number in view.hand]
    worths = []
    for number in view.hand:
        lower = [sum(p for card, p in spread.items() if card < number) for spread in spreads]
        chances = place_chances(lower)
        worths.append(sum(c * prize for c, prize in zip(chances, mine, strict=True)))
    # What we take, a rival does not.
    return [worth * (1 + 1 / len(rivals)) for worth in worths]


def _likely_bid(unseen: list[int], places: list[float]) -> Spread:
    """A rival plays the best of five unseen cards, and now and then just any."""
    ranked = sorted(unseen, key=lambda number: -rough_worth(number, places))
    count = len(ranked)
    return {
        number: 0.85 * comb(count - 1 - rank, HAND - 1) / comb(count, HAND) + 0.15 / count
        for rank, number in enumerate(ranked)
    }


def _duel(
    number: int, unseen: list[int], rival: Spread, mine: list[float], theirs: list[float]
) -> float:
    """Our lead from a Travelling bid against one rival and the third card."""
    below_us = sum(card < number for card in unseen) / len(unseen)
    lead = 0.0
    for rank, card in enumerate(unseen):
        low, high = sorted((below_us, rank / len(unseen)))
        # The third card falls below both bids, between them, or above both.
        for chance, (lower, upper) in ((low, (1, 2)), (high - low, (0, 2)), (1 - high, (0, 1))):
            us, them = (lower, upper) if number < card else (upper, lower)
            lead += rival[card] * chance * (mine[us] - theirs[them])
    return lead
