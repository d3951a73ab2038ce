"""The days on which the bot was down for so long that missing them breaks no streak."""

from aiosqlite import Connection

from engine.model import daily
from engine.model.wake_up import Job
from engine.storage import meta, wake_ups
from engine.storage.rows import fetch_column, fetch_one

# While anything is due in table time, the clock is stored every hour. So this wake-up, which does
# nothing, lets a start after a crash tell the days that the bot was down from those it was idle.
WATCH = Job("streak_watch")
_COUNTED = "downtime_counted"  # the table clock's downtime, as far as it is shared out among days


async def start_counting(db: Connection, downtime: float) -> None:
    """With the first daily game. Before it, there is no streak to spare."""
    await db.execute("INSERT OR IGNORE INTO meta VALUES (?, ?)", (_COUNTED, downtime))


async def is_counting(db: Connection) -> bool:
    return await meta.get(db, _COUNTED) is not None


async def count(db: Connection, wall_time: float, downtime: float) -> None:
    """Take all the downtime since the last count as one outage, which has just ended."""
    counted = await meta.get(db, _COUNTED)
    if downtime > counted:
        await db.executemany(
            "INSERT INTO lost_days VALUES (?, ?)"
            " ON CONFLICT DO UPDATE SET seconds = seconds + excluded.seconds",
            [*daily.lost_by_day(wall_time - (downtime - counted), wall_time)],
        )
    await meta.put(db, _COUNTED, downtime)


async def excused(db: Connection) -> set[int]:
    query = "SELECT day FROM lost_days WHERE seconds >= ?"
    return set(await fetch_column(db, query, (daily.EXCUSING,)))


async def drop_if_unneeded(db: Connection) -> None:
    """They belong to no server, and go with the last player."""
    if not await fetch_one(db, "SELECT 1 FROM players LIMIT 1"):
        await db.execute("DELETE FROM lost_days")
        await wake_ups.clear(db, WATCH)
