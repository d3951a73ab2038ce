"""Who sits with whom in a round."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, islice, permutations

TABLE_SIZE = 4

Seating = list[tuple[int, ...]]


def table_sizes(people: int) -> list[int]:
    """As few tables as will hold them, as even as possible. One person alone has none."""
    if people < 2:
        return []
    tables = -(-people // TABLE_SIZE)
    size, larger = divmod(people, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def pair(ranked: Sequence[int], earlier: Iterable[Sequence[int]]) -> Seating:
    """Seat players, who come best first, given the tables of `earlier` rounds.

    It fills the tables in order. Then it swaps two people for as long as that saves a repeat
    meeting, or at no cost in those brings neighbours in the standings together.
    """
    met = Counter(two for table in earlier for two in permutations(table, 2))
    meetings = [[met[one, other] for other in ranked] for one in ranked]
    ranks = iter(range(len(ranked)))
    tables = [list(islice(ranks, size)) for size in table_sizes(len(ranked))]
    while swap := _best_swap(tables, meetings):
        here, one, there, other = swap
        here[here.index(one)], there[there.index(other)] = other, one
    return [tuple(ranked[rank] for rank in table) for table in sorted(map(sorted, tables))]


def _best_swap(
    tables: list[list[int]], meetings: list[list[int]]
) -> tuple[list[int], int, list[int], int] | None:
    best, found = (0, 0), None
    for here, there in combinations(tables, 2):
        for one in here:
            for other in there:
                repeats = distance = 0
                for table, leaves, comes in ((here, one, other), (there, other, one)):
                    for stays in table:
                        if stays != leaves:
                            repeats += meetings[comes][stays] - meetings[leaves][stays]
                            distance += (comes - stays) ** 2 - (leaves - stays) ** 2
                if (repeats, distance) < best:
                    best, found = (repeats, distance), (here, one, there, other)
    return found
