"""The AI's strength and the Quest's balance, against their targets.

python -m benchmarks.balance [--games 2000] [--seed 2027] [--only PART]
"""

import argparse
import dataclasses
import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.games.edition import built_in
from engine.games.game import Choice, Game, Setup, Step, put
from engine.games.quest.events import SetOut
from engine.games.quest.parts import TRACKS, Edition
from engine.games.quest.rules import Quest
from engine.games.quest.state import State
from engine.games.registry import GAMES
from engine.games.simulation import Simulation

DUELS = [("hard", "random", 0.97), ("hard", "normal", 0.58), ("normal", "easy", 0.60)]
DUELS += [("easy", "random", 0.85)]
QUEST_DUELS = [("hard", "normal", 0.65), ("normal", "random-bids", 0.65)]
QUEST_DUELS += [("normal", "always-attempts", 0.53)]
BANDS = {
    "runaway_rate": (0, 0.15),
    "comeback_rate": (0.25, 1),
    "smaug_rate": (0.05, 0.35),
    "early_smaug_rate": (0, 0.02),
    "attempt_success_rate": (0.55, 0.85),
    "easiest_card_first_try_rate": (0, 0.90),
    "hardest_card_won_rate": (0.25, 1),
}
SHORT_BANDS = {"mean_decisions": (0, 25), "runaway_rate": (0, 0.25), "smaug_rate": (0.05, 0.35)}
SHORT_SEATS = 3  # the size that its targets are for
PLAYER_COUNTS = (2, 3, 4, 5)
SEED = 2027  # never tune on this one
FOR_SMALL_EFFECTS = 5  # times as many games
SLOWEST_DECISION = 0.25
LEVELS = ("first", "standard", "challenge")
MARKS = {True: "ok", False: "MISS", None: ""}

Figures = dict[str, Any]
Findings = Iterator[tuple[str, bool | None]]  # a line, and whether it is on target, if it has one


class Run(NamedTuple):
    """One simulation."""

    game: str
    seats: tuple[str, ...]
    level: str = "standard"
    head_start: int | None = None  # a track on which the first seat gains a step in each leg
    variants: tuple[str, ...] = ()
    times: int = 1  # the usual number of games


class HeadStart(Quest):
    """One step at the start is too small to measure, since the Gifts soon give it to the other."""

    def __init__(self, edition: Edition, setup: Setup, track: int) -> None:
        super().__init__(edition, setup)
        self._track = track

    def start(self) -> Step[State]:
        return self._raised(super().start())

    def apply(self, state: State, seat: int, move: str) -> Step[State]:
        return self._raised(super().apply(state, seat, move))

    def _raised(self, step: Step[State]) -> Step[State]:
        state, events = step
        if not any(isinstance(event, SetOut) for event in events):
            return step
        dwarf = state.dwarves[0]
        markers = self.edition.tracks.moved(dwarf.markers, put((0, 0, 0), self._track, 1))
        dwarves = put(state.dwarves, 0, replace(dwarf, markers=markers))
        return Step(replace(state, dwarves=dwarves), events)


def timed(game: Game, times: list[float], level: str, seed: str) -> Any:
    player: Any = game.player(level, seed)
    choose = player.choose

    def choose_on_the_clock(view: object, moves: Sequence[str]) -> Choice:
        began = time.process_time()
        choice: Choice = choose(view, moves)
        times.append(time.process_time() - began)
        return choice

    if level == "hard":
        player.choose = choose_on_the_clock
    return player


def play(run: Run, games: int, seed: int) -> dict[str, Any]:
    base, times = GAMES[run.game], list[float]()
    rules = base.rules if run.head_start is None else partial(HeadStart, track=run.head_start)
    game = dataclasses.replace(base, rules=rules, player=partial(timed, base, times))
    levels = (run.level,) * len(run.seats) if game.levels else ()
    simulation = Simulation(game, built_in(base), run.seats, run.variants, levels)
    for _ in simulation.run(games * run.times, seed):
        pass
    slowest = statistics.quantiles(times, n=100)[-1] if times else None
    return {**simulation.figures(), "hard_p99": slowest}


def normals(count: int, **choices: Any) -> Run:
    return Run("quest", ("normal",) * count, **choices)


def duels() -> dict[Run, float]:
    pairs = [(game, duel) for game in GAMES for duel in DUELS]
    pairs += [("quest", duel) for duel in QUEST_DUELS]
    return {Run(game, (first, second)): least for game, (first, second, least) in pairs}


def strength(results: list[Figures]) -> Findings:
    for (run, least), found in zip(duels().items(), results, strict=True):
        share, slowest = found["win_share"][0], found["hard_p99"]
        yield f"{run.game}: {' against '.join(run.seats)} wins {share:.1%}", share >= least
        if slowest is not None:
            yield f"  hard decides in {slowest * 1000:.1f} ms (p99)", slowest <= SLOWEST_DECISION


def balance(results: list[Figures]) -> Findings:
    for count, found in zip(PLAYER_COUNTS, results, strict=True):
        for name, (low, high) in BANDS.items():
            yield f"{count} players: {name} {found[name]:.1%}", low <= found[name] <= high
        gap = max(abs(share - 1 / count) for share in found["win_share"])
        yield f"{count} players: a seat is {gap * 100:.1f} points from its share", gap <= 0.04
        yield f"{count} players: mean_decisions {found['mean_decisions']:.1f}", None


def short_road(results: list[Figures]) -> Findings:
    for count, found in zip(PLAYER_COUNTS, results, strict=True):
        for name, (low, high) in SHORT_BANDS.items():
            is_met = low <= found[name] <= high if count == SHORT_SEATS else None
            yield f"The Short Road, {count} players: {name} {found[name]:.3f}", is_met


def levels(results: list[Figures]) -> Findings:
    rates = iter(found["smaug_rate"] for found in results)
    for count in PLAYER_COUNTS:
        first, standard, challenge = (next(rates) for _ in LEVELS)
        line = f"{count} players: Smaug {first:.1%}, {standard:.1%}, {challenge:.1%} by level"
        yield line, first < standard < challenge


def tracks(results: list[Figures]) -> Findings:
    # The rules treat two seats alike, so without the steps each would win half.
    gains = {name: it["win_share"][0] - 0.5 for name, it in zip(TRACKS, results, strict=True)}
    for name, gain in gains.items():
        yield f"a step of {name} in each leg is worth {gain * 100:+.1f} points of wins", gain > 0
    ratio = gains["cunning"] / statistics.fmean([gains["initiative"], gains["strength"]])
    yield f"a step of cunning is worth {ratio:.2f} of a step of the others", ratio >= 0.5


def tent(results: list[Figures]) -> Findings:
    share = statistics.fmean(it["win_share"][it["seats"].index("normal")] for it in results)
    yield f"hobbiton: choosing the tent's shape wins {share:.1%}, over both orders", share > 0.5


FOLDERS = ("normal", "random-folds")
PARTS = {
    "balance": ([normals(count) for count in PLAYER_COUNTS], balance),
    "short": ([normals(count, variants=("short",)) for count in PLAYER_COUNTS], short_road),
    "ai": (list(duels()), strength),
    "levels": ([normals(n, level=level) for n in PLAYER_COUNTS for level in LEVELS], levels),
    "tracks": ([normals(2, head_start=n, times=FOR_SMALL_EFFECTS) for n in range(3)], tracks),
    "tent": (
        [
            Run("hobbiton", it, variants=("paths", "tent"), times=2)
            for it in (FOLDERS, FOLDERS[::-1])
        ],
        tent,
    ),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--only", choices=PARTS, action="append")
    options = parser.parse_args()
    figures: dict[Run, Figures] = {}
    missed = 0
    with ProcessPoolExecutor() as pool:
        for part in options.only or PARTS:
            wanted, findings = PARTS[part]
            runs = [run for run in wanted if run not in figures]
            one = partial(play, games=options.games, seed=options.seed)
            figures |= zip(runs, pool.map(one, runs), strict=True)
            for line, is_met in findings([figures[run] for run in wanted]):
                missed += is_met is False
                print(f"{MARKS[is_met]:4} {line}", flush=True)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
