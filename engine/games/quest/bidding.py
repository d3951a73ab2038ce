"""How likely a card is to take each place in a bid, and so what it is worth to play."""

from collections.abc import Sequence
from math import comb
from statistics import fmean

from engine.games.game import Choice
from engine.games.quest.motives import Code, Motive
from engine.games.quest.parts import DWARF_CARDS, HAND, AbilityCard, travellers
from engine.games.quest.road import later_bids
from engine.games.quest.view import View
from engine.games.quest.worth import Prices, Worth

Spread = dict[int, float]  # the chance of each card

# How much each of the next Travelling bids counts; a kept card may be gone by the later ones.
_LATER_BIDS = (1.1, 0.8, 0.55)


def best_bid(view: View, worth: Worth, moves: Sequence[str], rivals_pay: Prices | None) -> Choice:
    """Given what rivals would pay for things, it counts the cards and plans ahead."""
    places = prizes(worth)
    if rivals_pay:
        now, worths = _now_and_in_all(view, worth, places, rivals_pay)
    else:
        worths = now = [rough_worth(number, places) for number in view.hand]
    move = max(moves, key=lambda move: worths[int(move.removeprefix("bid:"))])
    played = int(move.removeprefix("bid:"))
    return Choice(move, _motive(view, places, view.hand[played], now[played] < max(now)))


def bid_worths(view: View, worth: Worth, rivals_pay: Prices) -> dict[str, float]:
    """Each bid's, as `best_bid` weighs them."""
    _, worths = _now_and_in_all(view, worth, prizes(worth), rivals_pay)
    return {f"bid:{place}": gain for place, gain in enumerate(worths)}


def _now_and_in_all(
    view: View, worth: Worth, places: list[float], rivals_pay: Prices
) -> tuple[list[float], list[float]]:
    """Each card's worth in this bid, and with that of the cards that it leaves in hand."""
    unseen = sorted(set(range(1, DWARF_CARDS + 1)) - {*view.hand, *view.discards})
    now = _counted_worths(view, worth, places, rivals_pay, unseen)
    kept = _kept_worths(view, Worth(view, worth.seat, worth.prices), unseen)
    return now, [gain + later for gain, later in zip(now, kept, strict=True)]


def prizes(worth: Worth) -> list[float]:
    """What each place is worth to a seat, from the lowest card up."""
    view, card = worth.view, worth.view.event_card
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


def _counted_worths(
    view: View, worth: Worth, mine: list[float], rivals_pay: Prices, unseen: list[int]
) -> list[float]:
    """The worth of each card in hand, counting the cards seen and expecting rivals to aim too."""
    rivals = [other for other in range(len(view.dwarves)) if other != worth.seat]
    spreads = [_likely_bid(unseen, prizes(Worth(view, other, rivals_pay))) for other in rivals]
    if len(mine) == travellers(2) and len(rivals) == 1:
        theirs = prizes(type(worth)(view, rivals[0], worth.prices))
        worths = [_duel(number, unseen, spreads[0], mine, theirs) for number in view.hand]
    else:
        worths = []
        for number in view.hand:
            lower = [sum(p for card, p in spread.items() if card < number) for spread in spreads]
            chances = place_chances(lower)
            gain = sum(c * prize for c, prize in zip(chances, mine, strict=True))
            worths.append(gain * (1 + 1 / len(rivals)))  # what we take, a rival does not
    return worths


def _kept_worths(view: View, worth: Worth, unseen: list[int]) -> list[float]:
    """For each card in hand, what the other four and the next one drawn make of the road ahead."""
    totals = [0.0] * len(view.hand)
    for weight, spaces in zip(_LATER_BIDS, later_bids(view), strict=False):
        places = [worth.effect(space) for space in spaces]
        held = [rough_worth(number, places) for number in view.hand]
        drawn = [rough_worth(number, places) for number in unseen]
        for played in range(len(held)):
            best = max(held[:played] + held[played + 1 :])
            totals[played] += weight * fmean(max(best, new) for new in drawn)
    return totals


def _motive(view: View, places: Sequence[float], number: int, holds_back: bool) -> Motive:
    """It holds back if another card would do better in this bid, and is kept for a later one."""
    if isinstance(view.event_card, AbilityCard):
        if rough_worth(number, [bool(place) for place in places]) > 1 / len(places):
            return Motive("likely_ability")
        return Motive("saves_cards" if holds_back else "long_shot")
    likeliest = _likeliest_place(number, len(places))
    why: Code = "space_and_saves_cards" if holds_back else "best_on_balance"
    if places[likeliest] == max(places):
        why = "best_space"
    elif places[likeliest] == max(places[_likeliest_place(n, len(places))] for n in view.hand):
        why = "best_space_in_reach"
    return Motive(why, space=likeliest + 1)


def _likeliest_place(number: int, places: int) -> int:
    """Against blind cards, each place is the likeliest for an equal share of the deck."""
    return min(places - 1, places * (number - 1) // (DWARF_CARDS - 1))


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
