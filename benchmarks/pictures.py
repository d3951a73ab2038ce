"""How long a picture takes and how large it is: python -m benchmarks.pictures"""

import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Hashable, Iterator

from bot.art.paint import paint
from bot.screens.quest.picture import road_picture
from bot.screens.reader import ENGLISH
from bot.screens.registry import SCREENS
from engine.games.chance import derive_seed
from engine.games.edition import built_in
from engine.games.game import Game, Setup, visible
from engine.games.quest.game import QUEST
from engine.games.registry import GAMES

MOST_MILLISECONDS, MOST_KILOBYTES = 10, 150
GAMES_EACH = 10


def scenes(game: Game, variants: tuple[str, ...], number: int) -> Iterator[tuple[str, Hashable]]:
    """Each new picture of a game with the most seats, with the page that shows it."""
    seats, seed = game.seats[-1], derive_seed(f"pictures/{number}")
    rules = game.rules(built_in(game), Setup(seats, seed, variants))
    player, figures = game.player("normal", seed), game.figures[:seats]
    state, events = rules.start()
    shown: dict[str, Hashable] = {}
    while True:
        public, view = visible(events, None), rules.view(state, None)
        pictures = {"table": SCREENS[game.id].picture(ENGLISH, view, public, figures, figures)}
        if game is QUEST:
            pictures["Road page"] = road_picture(ENGLISH, view, figures, figures)
        for page, picture in pictures.items():
            if picture.scene != shown.get(page):
                shown[page] = picture.scene
                yield page, picture.scene
        if rules.outcome(state):
            return
        player.observe(public)
        seat = rules.waiting(state)[0]
        move = player.choose(rules.view(state, seat), rules.moves(state, seat)).move
        state, events = rules.apply(state, seat, move)


def measure(title: str, drawn: list[Hashable]) -> bool:
    """Prints the figures, and tells whether they meet the targets."""
    times, sizes = [], []
    for scene in drawn:
        began = time.perf_counter()
        sizes.append(len(paint(scene)) / 1000)
        times.append((time.perf_counter() - began) * 1000)
    median, p99 = statistics.median(times), statistics.quantiles(times, n=100)[-1]
    print(
        f"{title}: {len(times)} pictures, median {median:.1f} ms, "
        f"p99 {p99:.0f} ms, slowest {max(times):.0f} ms; "
        f"median {statistics.median(sizes):.0f} KB, largest {max(sizes):.0f} KB"
    )
    return median <= MOST_MILLISECONDS and max(sizes) <= MOST_KILOBYTES


def main() -> int:
    """The full game and the one with every variant are apart, so that neither hides the other."""
    pages: defaultdict[str, list[Hashable]] = defaultdict(list)
    for game in GAMES.values():
        every = tuple(variant.id for variant in game.variants)
        for number in range(GAMES_EACH):
            kind, variants = ("every variant", every) if number % 2 else ("full game", ())
            for page, scene in scenes(game, variants, number):
                pages[f"{game.id}, {kind}, {page}"].append(scene)
    met = [measure(title, drawn) for title, drawn in pages.items()]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
