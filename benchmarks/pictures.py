"""How long a picture takes and how large it is: python -m benchmarks.pictures"""

import statistics
import sys
import time
from collections.abc import Hashable, Iterator

from bot.art.paint import paint
from bot.screens.reader import ENGLISH
from bot.screens.registry import SCREENS
from engine.games.chance import derive_seed
from engine.games.edition import built_in
from engine.games.game import Game, Setup, visible
from engine.games.registry import GAMES

MOST_MILLISECONDS, MOST_KILOBYTES = 10, 150
GAMES_EACH = 10


def scenes(game: Game, number: int) -> Iterator[Hashable]:
    """Each new picture of a game with the most seats. Every other game has every variant."""
    seats, seed = game.seats[-1], derive_seed(f"pictures/{number}")
    variants = tuple(variant.id for variant in game.variants) if number % 2 else ()
    rules = game.rules(built_in(game), Setup(seats, seed, variants))
    player = game.player("normal", seed)
    state, events = rules.start()
    shown = None
    while True:
        public = visible(events, None)
        scene = (
            SCREENS[game.id]
            .picture(
                ENGLISH, rules.view(state, None), public, game.figures[:seats], game.figures[:seats]
            )
            .scene
        )
        if scene != shown:
            yield (shown := scene)
        if rules.outcome(state):
            return
        player.observe(public)
        seat = rules.waiting(state)[0]
        move = player.choose(rules.view(state, seat), rules.moves(state, seat)).move
        state, events = rules.apply(state, seat, move)


def main() -> int:
    missed = False
    for game in GAMES.values():
        times, sizes = [], []
        for scene in [scene for number in range(GAMES_EACH) for scene in scenes(game, number)]:
            began = time.perf_counter()
            sizes.append(len(paint(scene)) / 1000)
            times.append((time.perf_counter() - began) * 1000)
        median, p99 = statistics.median(times), statistics.quantiles(times, n=100)[-1]
        missed |= median > MOST_MILLISECONDS or max(sizes) > MOST_KILOBYTES
        print(
            f"{game.id}: {len(times)} pictures from cold caches, median {median:.1f} ms, "
            f"p99 {p99:.0f} ms, slowest {max(times):.0f} ms; "
            f"median {statistics.median(sizes):.0f} KB, largest {max(sizes):.0f} KB"
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
