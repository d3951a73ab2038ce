"""Searches for small changes that bring a Quest edition nearer to its balance targets.

python -m benchmarks.edition_search [FILE] [--short] [--tries 100] [--games 300]

It changes one number at a time, and keeps a change that does better on two seeds. It prints each
that it keeps, for the designer to weigh and copy into the file.
"""

import argparse
import random
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from benchmarks.balance import BANDS, PLAYER_COUNTS, SHORT_BANDS, SHORT_SEATS
from engine.games.edition import EditionError, built_in
from engine.games.edition_document import edition_from
from engine.games.edition_files import EditionFileError, read_edition
from engine.games.quest.game import QUEST
from engine.games.simulation import Simulation

MARGIN = 0.1  # aim this share of each limit inside it, so that another seed meets it too
PASSING_PAYS = ("normal", "always-attempts")
LEAST_FOR_PASSING = 0.55
FIXED = {"count", "jewels", "max_players"}  # the published totals depend on these

Document = dict[str, Any]
Place = tuple[str | int, ...]


def numbers(part: Any, place: Place) -> Iterator[Place]:
    """Where each number is that may be changed. None is added, so components stay simple."""
    if isinstance(part, dict | list):
        for key, value in part.items() if isinstance(part, dict) else enumerate(part):
            if key not in FIXED:
                yield from numbers(value, (*place, key))
    elif type(part) is int and part:
        yield place


def changed(document: Document, is_short: bool, chance: random.Random) -> tuple[Document, str]:
    copy = deepcopy(document)
    road = copy["short"] if is_short else copy
    *path, key = chance.choice(
        [*numbers(road["legs"], ("legs",)), *numbers(road["tiles"], ("tiles",))]
    )
    part = road
    for step in path:
        part = part[step]
    before = part[key]
    part[key] += chance.choice((-1, 1))
    place = " ".join(f"#{step + 1}" if isinstance(step, int) else step for step in path)
    return copy, f"{place}: {key} from {before} to {part[key]}"


def shortfall(
    document: Document, is_short: bool, games: int, seed: int, seats: tuple[str, ...]
) -> float:
    """How far one simulation lies outside its targets."""
    simulation = Simulation(QUEST, edition_from(document), seats, ("short",) * is_short)
    for _ in simulation.run(games, seed):
        pass
    found = simulation.figures()
    if seats == PASSING_PAYS:
        return max(0, LEAST_FOR_PASSING - found["win_share"][0])
    total = 0.0
    for name, (low, high) in (SHORT_BANDS if is_short else BANDS).items():
        ceiling = high - MARGIN * min(high, abs(1 - high))
        total += max(0, low * (1 + MARGIN) - found[name], found[name] - ceiling) / max(1, high)
    return total


def score(pool: Executor, document: Document, is_short: bool, games: int, seed: int) -> float:
    tables = [("normal",) * count for count in ((SHORT_SEATS,) if is_short else PLAYER_COUNTS)]
    tables += [] if is_short else [PASSING_PAYS]
    return sum(pool.map(partial(shortfall, document, is_short, games, seed), tables))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", help="the built-in edition, by default")
    parser.add_argument("--short", action="store_true", help="tune The Short Road")
    parser.add_argument("--tries", type=int, default=100)
    parser.add_argument("--games", type=int, default=300)
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be at least 1")
    try:
        edition = read_edition(options.file, QUEST) if options.file else built_in(QUEST)
    except EditionFileError as error:
        parser.error(str(error))
    if options.short and QUEST.short_form in QUEST.lacking(edition):
        parser.error("this edition has no Short Road")
    best = msgspec.json.decode(msgspec.json.encode(edition))
    chance = random.Random(0)
    with ProcessPoolExecutor() as pool:

        def rate(document: Document, seed: int) -> float:
            return score(pool, document, options.short, options.games, seed)

        scores = [rate(best, 1), rate(best, 2)]
        print(f"{sum(scores) / 2:.3f} outside the targets", flush=True)
        for _ in range(options.tries):
            if not any(scores):
                break
            candidate, change = changed(best, options.short, chance)
            try:
                edition_from(candidate)
            except EditionError:
                continue
            first = rate(candidate, 1)
            if first <= scores[0] and first + (second := rate(candidate, 2)) < sum(scores):
                best, scores = candidate, [first, second]
                print(f"{sum(scores) / 2:.3f} after {change}", flush=True)


if __name__ == "__main__":
    main()
