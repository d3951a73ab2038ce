"""The AI's strength and the Quest's balance, against their targets.

python -m benchmarks.balance [--games 2000] [--only ai|balance|levels|tracks]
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
from engine.games.quest.parts import TRACKS, Edition
from engine.games.quest.rules import Quest
from engine.games.quest.state import State
from engine.games.registry import GAMES
from engine.games.simulation import Simulation

DUELS = [("hard", "random", 0.97), ("hard", "normal", 0.58), ("normal", "easy", 0.60)]
DUELS += [("easy", "random", 0.85)]
YARDSTICKS = [("normal", "random-bids", 0.65), ("normal", "always-attempts", 0.53)]
BANDS = {
    "smaug_rate": (0.10, 0.35),
    "early_smaug_rate": (0, 0.02),
    "attempt_success_rate": (0.55, 0.85),
    "easiest_card_first_try_rate": (0, 0.90),
    "hardest_card_won_rate": (0.25, 1),
}
PLAYER_COUNTS = (2, 3, 4, 5)
SLOWEST_DECISION = 0.25


class Run(NamedTuple):
    game: str
    seats: tuple[str, ...]
    level: str = "standard"
    head_start: int | None = None  # a track on which the first seat starts a step higher


class HeadStart(Quest):
    def __init__(self, edition: Edition, setup: Setup, track: int) -> None:
        super().__init__(edition, setup)
        self._track = track

    def start(self) -> Step[State]:
        state, events = super().start()
        dwarf = state.dwarves[0]
        markers = put(dwarf.markers, self._track, dwarf.markers[self._track] + 1)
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


def play(run: Run, games: int) -> dict[str, Any]:
    base, times = GAMES[run.game], list[float]()
    rules = base.rules if run.head_start is None else partial(HeadStart, track=run.head_start)
    game = dataclasses.replace(base, rules=rules, player=partial(timed, base, times))
    levels = (run.level,) * len(run.seats) if game.levels else ()
    simulation = Simulation(game, built_in(base), run.seats, levels=levels)
    for _ in simulation.run(games, seed=0):
        pass
    slowest = statistics.quantiles(times, n=100)[-1] if times else None
    return {**simulation.figures(), "hard_p99": slowest}


def normals(count: int, level: str = "standard", head_start: int | None = None) -> Run:
    return Run("quest", ("normal",) * count, level, head_start)


def duels() -> list[tuple[Run, float]]:
    pairs = [(game, duel) for game in GAMES for duel in DUELS]
    pairs += [("quest", duel) for duel in YARDSTICKS]
    return [(Run(game, (first, second)), least) for game, (first, second, least) in pairs]


PARTS = {
    "balance": [normals(count) for count in PLAYER_COUNTS],
    "ai": [run for run, _ in duels()],
    "levels": [
        normals(n, level) for n in PLAYER_COUNTS for level in ("first", "standard", "challenge")
    ],
    "tracks": [normals(2, head_start=track) for track in (None, *range(len(TRACKS)))],
}


def findings(part: str, figures: dict[Run, dict[str, Any]]) -> Iterator[tuple[str, bool]]:
    if part == "ai":
        for run, least in duels():
            share, slowest = figures[run]["win_share"][0], figures[run]["hard_p99"]
            yield f"{run.game}: {' against '.join(run.seats)} wins {share:.1%}", share >= least
            if slowest is not None:
                yield (
                    f"  hard decides in {slowest * 1000:.1f} ms (p99)",
                    slowest <= SLOWEST_DECISION,
                )
    for count in PLAYER_COUNTS if part == "balance" else ():
        found = figures[normals(count)]
        for name, (low, high) in BANDS.items():
            yield f"{count} players: {name} {found[name]:.1%}", low <= found[name] <= high
        gap = max(abs(share - 1 / count) for share in found["win_share"])
        yield f"{count} players: a seat is {gap * 100:.1f} points from its share", gap <= 0.04
    for count in PLAYER_COUNTS if part == "levels" else ():
        first, standard, challenge = (
            figures[normals(count, level)]["smaug_rate"]
            for level in ("first", "standard", "challenge")
        )
        line = f"{count} players: Smaug {first:.1%}, {standard:.1%}, {challenge:.1%} by level"
        yield line, first < standard < challenge
    for track, name in enumerate(TRACKS if part == "tracks" else ()):
        level, ahead = (figures[normals(2, head_start=t)]["win_share"][0] for t in (None, track))
        yield (
            f"a step of {name} is worth {(ahead - level) * 100:+.1f} points of wins",
            ahead > level,
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--only", choices=PARTS, action="append")
    options = parser.parse_args()
    figures: dict[Run, dict[str, Any]] = {}
    missed = 0
    with ProcessPoolExecutor() as pool:
        for part in options.only or PARTS:
            runs = [run for run in PARTS[part] if run not in figures]
            figures |= zip(runs, pool.map(partial(play, games=options.games), runs), strict=True)
            for line, is_met in findings(part, figures):
                missed += not is_met
                print(f"{'ok  ' if is_met else 'MISS'} {line}", flush=True)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
