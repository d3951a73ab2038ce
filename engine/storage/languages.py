"""Which language each user reads: the one that they chose, and the one of their Discord."""

from aiosqlite import Connection

from engine.model.table import DEFAULT_LANGUAGE
from engine.storage import people
from engine.storage.rows import fetch_all, fetch_one


async def all_chosen(db: Connection) -> dict[int, str]:
    """By user."""
    query = "SELECT user, language FROM preferences WHERE language IS NOT NULL"
    return dict(await fetch_all(db, query))


async def chosen_by(db: Connection, user: int) -> str | None:
    row = await fetch_one(db, "SELECT language FROM preferences WHERE user = ?", (user,))
    return row[0] if row else None


async def choose(db: Connection, guild: int, user: int, language: str | None) -> None:
    """None goes back to Discord's, and stores nothing new."""
    if language:
        await people.set_preferences_from(db, guild, user, None, None)
    await db.execute("UPDATE preferences SET language = ? WHERE user = ?", (language, user))


async def has_another(db: Connection, user: int, language: str) -> bool:
    """Whether some server has stored a different Discord language for the user."""
    query = (
        "SELECT 1 FROM players WHERE user = ? AND name IS NOT NULL"
        " AND coalesce(discord_language, ?) != ?"
    )
    return bool(await fetch_one(db, query, (user, DEFAULT_LANGUAGE, language)))


async def note_discords(db: Connection, user: int, language: str) -> None:
    """It is kept only beside a name."""
    query = "UPDATE players SET discord_language = ? WHERE user = ? AND name IS NOT NULL"
    await db.execute(query, (language, user))
