"""How long a review takes, and what it does to other work: python -m benchmarks.review"""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from bot.art.paint import paint
from bot.screens.reader import ENGLISH
from bot.screens.results.review import review_page
from bot.workers import Workers
from engine.games.chance import Chance, derive_seed
from engine.games.edition import Shelf
from engine.games.game import Game
from engine.games.registry import GAMES
from engine.model import play
from engine.model.beginning import Plan
from engine.model.match import Match
from engine.model.table import Options, Visitor
from engine.model.table_time import TableClock
from engine.records.review import analyse
from engine.services.history import History
from engine.services.reviews import Reviews
from engine.services.tables import Tables
from engine.storage import matches
from engine.storage.channels import Channel
from engine.storage.database import Database
from engine.storage.history import Visibility

GUILD, GAMES_A_ROW, COLD_STARTS, TARGET = 1, 20, 10, 3.0


def to_the_end(match: Match, chance: Chance) -> None:
    """At random, which makes Hobbiton several times as long as people do."""
    table = match.table
    while table.waiting:
        seat = table.waiting[0]
        move = chance.pick(match.rules.moves(match.state, seat), "move", table.moves)
        play.move(match, match.user_at(seat) or 0, table.decision_tag, move)


async def finished(tables: Tables, game: Game, seats: int, number: int) -> tuple[int, str]:
    """A stored game, and one of its users."""
    seed = derive_seed(f"review/{number}")
    people = [Visitor(10 * number + seat + 1, f"Player {seat}") for seat in range(seats)]
    # The easiest starting level, so that Smaug ends fewer games early.
    plan = Plan(seed, game, seed, Options(level=next(iter(game.levels), None)))
    match = await tables.begin(plan, Channel(GUILD, number + 1), people)
    await tables.act(match.table.id, to_the_end, Chance(seed))
    return people[0].user, match.table.id


async def timed(reviews: Reviews, painter: Workers, user: int, table_id: str) -> float:
    """From reading the game to the page's text and its JPEG."""
    began = time.perf_counter()
    review = await reviews.review(Visibility(GUILD, user, 0, (), (), (), False), table_id)
    assert review and review.findings.judged
    picture = review_page(ENGLISH, review).picture
    assert picture is not None
    await painter.run(paint, picture.scene)
    return time.perf_counter() - began


async def longest_stall(work: Callable[[], Awaitable[object]]) -> float:
    """The most that a click would have waited for the event loop meanwhile."""
    task, longest = asyncio.ensure_future(work()), 0.0
    while not task.done():
        began = time.perf_counter()
        await asyncio.sleep(0.001)
        longest = max(longest, time.perf_counter() - began)
    await task
    return longest


def report(name: str, times: list[float]) -> bool:
    p95 = quantiles(times, n=20, method="inclusive")[-1]
    print(f"{name}: median {median(times):.2f} s, p95 {p95:.2f} s")
    return p95 <= TARGET


async def measure(database: Database, tables: Tables, painter: Workers) -> bool:
    history, reviewer, met = History(database, tables), Workers(1), []
    rows = [(game, seats) for game in GAMES.values() for seats in (game.seats[0], game.seats[-1])]
    stored = [
        [await finished(tables, *row, place * GAMES_A_ROW + n) for n in range(GAMES_A_ROW)]
        for place, row in enumerate(rows)
    ]
    reviews = Reviews(history, partial(reviewer.run, analyse))
    for (game, seats), games in zip(rows, stored, strict=True):
        times = [await timed(reviews, painter, *one) for one in games]
        met.append(report(f"{game.title}, {seats} seats", times))
    everything = [one for games in stored for one in games]

    async def ten_at_once() -> None:
        times = await asyncio.gather(*(timed(reviews, painter, *it) for it in everything[::8]))
        met.append(report("Ten asked for at once", times))

    print(f"The event loop's longest stall meanwhile: {await longest_stall(ten_at_once):.3f} s")
    await reviewer.close()
    cold = []
    for one in everything[:: len(everything) // COLD_STARTS]:
        reviewer = Workers(1)
        cold.append(await timed(Reviews(history, partial(reviewer.run, analyse)), painter, *one))
        await reviewer.close()
    return all([*met, report("With a worker to start", cold)])


async def main() -> int:
    with TemporaryDirectory() as folder:
        database, painter = await Database.open(Path(folder) / "hobbit.db"), Workers(1)
        clock = TableClock(time.time, time.monotonic, await database.read(matches.stamped_clock))
        try:
            return 0 if await measure(database, Tables(database, clock, Shelf({})), painter) else 1
        finally:
            await painter.close()
            await database.close()


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
