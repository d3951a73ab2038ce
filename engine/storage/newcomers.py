"""Whether a user has heard of the lessons, in any server."""

from aiosqlite import Connection

from engine.storage.rows import fetch_one


async def is_new(db: Connection, user: int) -> bool:
    """They have neither been told of a lesson, nor begun one."""
    query = (
        "SELECT 1 FROM players WHERE user = ? AND (told_of_lessons OR EXISTS"
        " (SELECT 1 FROM tables WHERE private_to = players.id AND private_kind = 'lesson'))"
    )
    return await fetch_one(db, query, (user,)) is None


async def note_told(db: Connection, user: int) -> bool:
    """False if they had been told already, or are not stored."""
    query = "UPDATE players SET told_of_lessons = 1 WHERE user = ? AND NOT told_of_lessons"
    return (await db.execute(query, (user,))).rowcount > 0
