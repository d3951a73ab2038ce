"""A year of the daily game in a very large server: python -m benchmarks.daily"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from aiosqlite import Connection

from benchmarks.leaderboard import PLAYERS, SAMPLES, anyone, report, timed
from bot.screens.daily.result import result
from bot.screens.reader import ENGLISH
from engine.model import daily
from engine.storage.daily import tries
from engine.storage.database import Database
from tests.engine.storage.seasons import GUILD, add_players

DAYS, TODAY = 365, 20_000


async def fill(db: Connection) -> None:
    """Everyone finishes every day, which is the worst case for both a ranking and a streak."""
    await add_players(db, range(1, PLAYERS + 1))
    await db.execute("PRAGMA cache_size = -1000000")
    for day in range(TODAY - DAYS + 1, TODAY + 1):
        await db.execute(
            "INSERT INTO daily_tries SELECT id, :day, guild, lower(hex(randomblob(6))), 23,"
            " 'played', :start + abs(random() % 86400), 18 + abs(random() % 30),"
            " '[1,3,4,8,9,13,15,20,22,27]', 0 FROM players",
            {"day": day, "start": daily.start_of(day)},
        )


async def measure(database: Database) -> bool:
    async def ranking() -> None:
        found = await database.report(tries.ranking, GUILD, TODAY, 30)
        assert found.finishers == PLAYERS

    async def streak() -> None:
        found = await database.report(tries.streak, GUILD, anyone(), TODAY)
        assert found.now == DAYS

    async def whole_result() -> None:
        found = await database.report(tries.day_result, GUILD, user := anyone(), TODAY, TODAY)
        assert found is not None
        result(ENGLISH, found, user)

    calls = {"the day's ranking": ranking, "a streak": streak, "a whole result": whole_result}
    met = [report(name, [await timed(c) for _ in range(SAMPLES)]) for name, c in calls.items()]
    return all(met)


async def main() -> int:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "hobbit.db"
        database = await Database.open(path)
        await database.write(fill)
        await database.close()
        database = await Database.open(path)  # with the usual cache, and nothing in it
        try:
            return 0 if await measure(database) else 1
        finally:
            await database.close()


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
