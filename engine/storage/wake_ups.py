"""What is due, and when. A table's own wake-up is a column of its row, saved with it."""

from math import inf

from aiosqlite import Connection

from engine.model.wake_up import TABLE, Job, Time, WakeUp
from engine.storage.rows import fetch_all, fetch_column, fetch_one


async def put(db: Connection, wake_up: WakeUp) -> None:
    """It replaces the job's earlier one."""
    await db.execute("REPLACE INTO wake_ups VALUES (?, ?, ?, ?)", _row(wake_up))


async def add(db: Connection, wake_up: WakeUp) -> bool:
    """Unless the job has one already. Says whether it was added."""
    added = await db.execute("INSERT OR IGNORE INTO wake_ups VALUES (?, ?, ?, ?)", _row(wake_up))
    return bool(added.rowcount)


async def clear(db: Connection, job: Job) -> None:
    await db.execute("DELETE FROM wake_ups WHERE job = ? AND owner = ?", job)


async def due(db: Connection, now: dict[Time, float]) -> tuple[list[Job], dict[Time, float]]:
    """The jobs that are due, and when the next is due in each time, which may be infinity."""
    query = "SELECT id FROM tables WHERE wake_at <= :table ORDER BY wake_at"
    jobs = [Job(TABLE, table_id) for table_id in await fetch_column(db, query, now)]
    query = (
        "SELECT job, owner FROM wake_ups"
        " WHERE time = 'table' AND due <= :table OR time = 'wall' AND due <= :wall ORDER BY due"
    )
    jobs += map(Job._make, await fetch_all(db, query, now))
    query = (
        "SELECT (SELECT min(wake_at) FROM tables WHERE wake_at > :table),"
        " (SELECT min(due) FROM wake_ups WHERE time = 'table' AND due > :table),"
        " (SELECT min(due) FROM wake_ups WHERE time = 'wall' AND due > :wall)"
    )
    tables, others, wall = (inf if it is None else it for it in await fetch_one(db, query, now))
    return jobs, {"table": min(tables, others), "wall": wall}


async def any_in_table_time(db: Connection) -> bool:
    query = (
        "SELECT 1 FROM tables WHERE wake_at IS NOT NULL"
        " UNION ALL SELECT 1 FROM wake_ups WHERE time = 'table' LIMIT 1"
    )
    return await fetch_one(db, query) is not None


def _row(wake_up: WakeUp) -> tuple[str, str, float, Time]:
    return (*wake_up.job, wake_up.due, wake_up.time)
