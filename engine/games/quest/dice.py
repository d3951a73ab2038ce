"""Exact sums over five dice. A roll is a sorted tuple of faces, so there are only 252."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, product
from operator import itemgetter

from engine.games.quest.parts import DICE, Symbols

Roll = tuple[int, ...]
Need = tuple[int, int, int]  # shields, axes, provisions

OUT_OF_REACH = 255
OUTCOMES = 6**DICE
_FACES = range(6)

# Every set of dice that can be kept, the full rolls first.
_KEPT = [kept for n in range(DICE, -1, -1) for kept in combinations_with_replacement(_FACES, n)]
INDEX = {kept: index for index, kept in enumerate(_KEPT)}
ROLLS = [kept for kept in _KEPT if len(kept) == DICE]
_ONE_MORE = [
    [INDEX[tuple(sorted((*kept, face)))] for face in _FACES] for kept in _KEPT[len(ROLLS) :]
]
_WAYS = Counter(tuple(sorted(faces)) for faces in product(_FACES, repeat=DICE))


def without(roll: Roll, thrown: Roll) -> Roll:
    kept = list(roll)
    for face in thrown:
        kept.remove(face)
    return tuple(kept)


@lru_cache(maxsize=len(ROLLS) * (DICE + 1))
def rerolls(roll: Roll, most: int) -> dict[Roll, int]:
    """Each distinct choice of dice to throw again, fewest first, and the index of the rest."""
    choices = (thrown for n in range(most + 1) for thrown in combinations(roll, n))
    return {thrown: INDEX[without(roll, thrown)] for thrown in choices}


# For each roll, its five ways to leave one die out, as places in _ONE_MORE.
_ONE_FEWER = [[INDEX[kept] - len(ROLLS) for kept in combinations(roll, DICE - 1)] for roll in ROLLS]
_LAST_DIE = _ONE_MORE[: max(map(max, _ONE_FEWER)) + 1]


def total(die: Sequence[Symbols], roll: Roll) -> Need:
    shields = axes = provisions = 0
    for face in roll:
        shields += die[face].shields
        axes += die[face].axes
        provisions += die[face].provisions
    return shields, axes, provisions


@lru_cache(maxsize=16)
def _totals(die: tuple[Symbols, ...]) -> list[Need]:
    return [total(die, roll) for roll in ROLLS]


@lru_cache(maxsize=8192)
def shortfalls(die: tuple[Symbols, ...], need: Need, turns: int) -> bytes:
    """For each roll, the fewest provisions lacking once `turns` dice are turned at will."""
    if turns:
        return _turn_one(shortfalls(die, need, turns - 1))
    return bytes(
        max(0, need[2] - provisions) if shields >= need[0] and axes >= need[1] else OUT_OF_REACH
        for shields, axes, provisions in _totals(die)
    )


@lru_cache(maxsize=2048)  # many needs lead to the same table
def _turn_one(short: bytes) -> bytes:
    """The best face for the last die beside any four, and then the best four of each roll."""
    best = [
        min(short[a], short[b], short[c], short[d], short[e], short[f])
        for a, b, c, d, e, f in _LAST_DIE
    ]
    return bytes([min(best[a], best[b], best[c], best[d], best[e]) for a, b, c, d, e in _ONE_FEWER])


def expectations(worths: Sequence[int]) -> list[int]:
    """From the worth of each final roll, that of each set of kept dice, times `OUTCOMES`.

    Whole numbers keep equal chances exactly equal.
    """
    values = [worth * OUTCOMES for worth in worths]
    for a, b, c, d, e, f in _ONE_MORE:
        values.append((values[a] + values[b] + values[c] + values[d] + values[e] + values[f]) // 6)
    return values


def before_rolling(values: Sequence[int], most: int) -> int:
    """The worth of rolling and then taking the best reroll, times `OUTCOMES` once more."""
    return sum([ways * max(choices(values)) for ways, choices in _choices(most)])


@lru_cache(maxsize=DICE + 1)
def _choices(most: int) -> list[tuple[int, Callable[[Sequence[int]], Sequence[int]]]]:
    # The roll itself is named twice, so that even one choice comes back as a tuple.
    return [(_WAYS[roll], itemgetter(INDEX[roll], *rerolls(roll, most).values())) for roll in ROLLS]
