"""Leaderboards and stats in a very large server: python -m benchmarks.leaderboard"""

import asyncio
import random
import statistics
import sys
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from aiosqlite import Connection

from bot.screens.reader import ENGLISH
from bot.screens.results.leaderboard import leaderboard
from bot.screens.results.stats import stats
from bot.workers import Workers
from engine.games.edition_files import load_shelf
from engine.games.game import AI_LEVELS
from engine.games.registry import GAMES
from engine.model.schedule import DAY
from engine.model.seasons import month_of
from engine.model.table import Table, Visitor
from engine.model.table_time import TableClock
from engine.services.ratings import settle
from engine.services.tables import Tables
from engine.storage.channels import Channel
from engine.storage.database import Database
from engine.storage.rankings import rebuild, results, standings
from engine.storage.rankings.stats import careers
from tests.engine.storage.seasons import GUILD, add_players, finish

FINISHED, PLAYERS, SAMPLES, MOST_MILLISECONDS = 100_000, 10_000, 200, 50
HEAVY, RIVAL = 1, 2  # in a tenth of all games, and in half of those
GAME = GAMES["quest"]
BUSY_MONTH = 365 * DAY

chance = random.Random(1)
Call = Callable[[], Awaitable[object]]


def anyone() -> int:
    return chance.randint(1, PLAYERS)


async def fill(db: Connection) -> Table:
    """All of one game, and half of them in the last month. Gives the first, the worst to void."""
    await add_players(db, range(1, PLAYERS + 1))
    first: Table = await finish(db, [HEAVY, RIVAL])
    for number in range(1, FINISHED):
        order: list[int | str] = [*chance.sample(range(3, PLAYERS + 1), chance.randint(2, 4))]
        if number % 10 == 0:
            order[0] = HEAVY
        if number % 20 == 0:
            order[1] = RIVAL
        if chance.random() < 0.3:
            order.append(chance.choice(AI_LEVELS))
        chance.shuffle(order)
        share = 2 * number / FINISHED
        await finish(
            db, order, share * BUSY_MONTH if share < 1 else BUSY_MONTH + (share - 1) * 28 * DAY
        )
    return first


def forms(database: Database) -> dict[str, Call]:
    async def ranking(period: str, number: int) -> object:
        stored = month_of(BUSY_MONTH) if period == "month" else period
        which = standings.Ranking(GUILD, GAME.id, stored)
        page = await database.report(standings.page, which, user := anyone(), number)
        return leaderboard(ENGLISH, GAME, stored, page, user, "Ann")

    async def record(user: int, caller: int) -> object:
        return stats(ENGLISH, "Ann", await database.report(careers, GUILD, user, caller), caller)

    pages = {"first page": 0, "last page": PLAYERS // standings.PAGE_SIZE - 1}
    return {
        **{
            f"leaderboard, {period}, {name}": partial(ranking, period, number)
            for period in ("all", "month")
            for name, number in pages.items()
        },
        "stats, anyone": lambda: record(anyone(), anyone()),
        "stats, heavy player, asked by the rival": partial(record, HEAVY, RIVAL),
        "stats, the rival, asked by the heavy player": partial(record, RIVAL, HEAVY),
    }


async def timed(call: Call) -> float:
    start = time.perf_counter()
    await call()
    return 1000 * (time.perf_counter() - start)


async def clicks_during(click: Call, work: Awaitable[object]) -> list[float]:
    task, times = asyncio.ensure_future(work), []
    while not task.done():
        times.append(await timed(click))
        await asyncio.sleep(0.005)
    await task
    return times


def report(name: str, times: list[float]) -> bool:
    p95 = statistics.quantiles(times, n=20)[-1]
    median = statistics.median(times)
    print(f"{name:45} median {median:5.1f}  p95 {p95:5.1f}  most {max(times):5.1f} ms")
    return p95 <= MOST_MILLISECONDS


async def measure(database: Database, path: Path) -> bool:
    first = await database.write(fill)
    calls = forms(database)
    met = [report(name, [await timed(c) for _ in range(SAMPLES)]) for name, c in calls.items()]

    tables = Tables(database, TableClock(time.time, time.monotonic, None), load_shelf(None))
    lobby = await tables.open(Channel(GUILD, 2), Visitor(HEAVY, "Ann"), GAME)
    click = partial(tables.act, lobby.table.id, lambda match: None)

    async def ask_without_a_break() -> None:
        for call in [*calls.values()] * 50:
            await call()

    async def void() -> None:
        worker = Workers(1, time_limit=None)
        await database.write(results.strike, first)
        await settle(database, worker.run)
        await worker.close()

    met.append(report("commit, alone", await clicks_during(click, asyncio.sleep(3))))
    met.append(report("commit, during queries", await clicks_during(click, ask_without_a_break())))
    start = time.perf_counter()
    met.append(report("commit, during a void", await clicks_during(click, void())))
    print(f"The void took {time.perf_counter() - start:.1f} s.")
    wrong = (await database.report(rebuild.replay, GUILD, GAME.id)).unsaved
    print(f"{len(wrong)} stored ratings differ from a fresh rebuild.")
    return all(met) and not wrong


async def main() -> int:
    with TemporaryDirectory() as folder:
        database = await Database.open(path := Path(folder) / "hobbit.db")
        try:
            return 0 if await measure(database, path) else 1
        finally:
            await database.close()


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
