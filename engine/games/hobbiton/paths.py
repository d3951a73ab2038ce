"""Where the holes lie in a shape, and where a roll can take a figure."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from engine.games.hobbiton.parts import GAP, HOLE_INDEX, HOLES, DieFace, Edition, Shape

Link = tuple[int, int]
EVERY_HOLE = tuple(range(len(HOLES)))


def positions(shape: Shape) -> dict[int, tuple[int, int]]:
    """Each hole's column and row."""
    return {
        HOLE_INDEX[name]: (column, row)
        for row, names in enumerate(shape.rows)
        for column, name in enumerate(names.split())
        if name != GAP
    }


def side_by_side(shape: Shape) -> list[Link]:
    where = positions(shape)
    return [
        (a, b)
        for a, b in combinations(EVERY_HOLE, 2)
        if abs(where[a][0] - where[b][0]) + abs(where[a][1] - where[b][1]) == 1
    ]


def links(names: Iterable[str]) -> list[Link]:
    """Turn names such as ``A1-A2`` into pairs of holes, the lower first."""
    pairs = (sorted(HOLE_INDEX[end.strip()] for end in name.split("-")) for name in names)
    return [(a, b) for a, b in pairs]


class Paths:
    """Where a figure can walk on one shape of the board."""

    def __init__(self, steps: Iterable[Link]) -> None:
        neighbours: list[set[int]] = [set() for _ in HOLES]
        for a, b in steps:
            neighbours[a].add(b)
            neighbours[b].add(a)
        self._reach: dict[DieFace, list[tuple[int, ...]]] = {"map": [EVERY_HOLE] * len(HOLES)}
        ends: list[tuple[int, ...]] = [(hole,) for hole in EVERY_HOLE]
        for count in range(1, 7):
            ends = [tuple(sorted({n for end in row for n in neighbours[end]})) for row in ends]
            self._reach[count] = ends

    def reach(self, hole: int, die: DieFace) -> tuple[int, ...]:
        return self._reach[die][hole]

    def rolls_from(self, start: int, die: Iterable[DieFace]) -> dict[int, int]:
        """The fewest rolls that can take a figure to each hole."""
        faces, rolls, queue = set(die), {start: 0}, [start]
        for hole in queue:
            for end in {end for face in faces for end in self.reach(hole, face)} - rolls.keys():
                rolls[end] = rolls[hole] + 1
                queue.append(end)
        return rolls


@lru_cache(maxsize=64)
def paths_by_shape(edition: Edition, on_paths: bool) -> tuple[Paths, ...]:
    """The paths of each of the edition's shapes."""
    return tuple(
        Paths(links(edition.paths + shape.bridges) if on_paths else side_by_side(shape))
        for shape in edition.shapes
    )
