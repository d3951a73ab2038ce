"""Random play in the rules alone, against OpenSpiel's dominoes: python -m benchmarks.rules

Every contestant plays whole games, set-up included, with a uniform pick among the legal moves.
Ours count only players' moves: no shuffle, roll or forced step. Dominoes is counted both without
and with its chance steps, the 14 tiles dealt, and the higher figure is the target.
"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any, NamedTuple

from engine.games.edition import built_in
from engine.games.game import Game, Setup
from engine.games.registry import GAMES

DOMINOES = "python_block_dominoes"
ROUNDS, SECONDS_A_ROUND = 10, 0.2
WARM_UP_SECONDS = 0.2


class Count(NamedTuple):
    moves: float
    chance_steps: float = 0


Contestant = Callable[[], Count]  # plays one game


def play_ours(game: Game, seats: int, random: Random) -> Count:
    rules = game.rules(built_in(game), Setup(seats, random.randbytes(16).hex()))
    state, moves = rules.start().state, 0
    while rules.outcome(state) is None:
        seat = rules.waiting(state)[0]
        state = rules.apply(state, seat, random.choice(rules.moves(state, seat))).state
        moves += 1
    return Count(moves)


def play_dominoes(game: Any, random: Random) -> Count:
    state, moves, chance_steps = game.new_initial_state(), 0, 0
    while not state.is_terminal():
        if state.is_chance_node():
            # Every tile is as likely as another, so a weighted pick would only slow it down.
            state.apply_action(random.choice(state.chance_outcomes())[0])
            chance_steps += 1
        else:
            state.apply_action(random.choice(state.legal_actions()))
            moves += 1
    state.returns()
    return Count(moves, chance_steps)


def load_dominoes() -> Contestant:
    from open_spiel.python.games.block_dominoes import BlockDominoesGame

    return partial(play_dominoes, BlockDominoesGame(), Random(DOMINOES))


def a_second(play: Contestant, seconds: float) -> Count:
    """Rates in CPU time, so that a busy machine matters less."""
    moves = chance_steps = 0.0
    began = time.process_time()
    while (spent := time.process_time() - began) < seconds:
        count = play()
        moves += count.moves
        chance_steps += count.chance_steps
    return Count(moves / spent, chance_steps / spent)


def race(contestants: dict[str, Contestant]) -> dict[str, list[Count]]:
    """They take turns, so that a slow spell falls on all alike."""
    for play in contestants.values():
        a_second(play, WARM_UP_SECONDS)
    rounds: dict[str, list[Count]] = {name: [] for name in contestants}
    for _ in range(ROUNDS):
        for name, play in contestants.items():
            rounds[name].append(a_second(play, SECONDS_A_ROUND))
    return rounds


def report(name: str, rates: list[float], target: float | None = None) -> float:
    median = statistics.median(rates)
    line = f"{name}: {median:,.0f} moves/s ({min(rates):,.0f} to {max(rates):,.0f})"
    if target is not None:
        line += f", {median / target:.2f} times the target{': MISSED' if median < target else ''}"
    print(line)
    return median


def main() -> int:
    ours: dict[str, Contestant] = {
        f"{game.id}, {seats} players": partial(play_ours, game, seats, Random(f"{game.id}{seats}"))
        for game in GAMES.values()
        for seats in game.seats
    }
    print(
        f"Median and range of {ROUNDS} interleaved rounds of {SECONDS_A_ROUND} s of CPU time, "
        f"after {WARM_UP_SECONDS} s of warm-up each."
    )
    try:
        rounds = race({DOMINOES: load_dominoes(), **ours})
    except ModuleNotFoundError:
        for name, counts in race(ours).items():
            report(name, [count.moves for count in counts])
        print('No target without OpenSpiel. Install it: pip install -c constraints.txt ".[bench]"')
        return 2
    report(f"{DOMINOES}, players' moves only", [count.moves for count in rounds[DOMINOES]])
    target = report(f"{DOMINOES}, chance steps too (the target)", [*map(sum, rounds[DOMINOES])])
    medians = [report(name, [count.moves for count in rounds[name]], target) for name in ours]
    return int(min(medians) < target)


if __name__ == "__main__":
    sys.exit(main())
