"""Which messages show each table, and which tables they do not yet show as they are."""

from typing import NamedTuple

from aiosqlite import Connection

from engine.storage.rows import fetch_all, fetch_column


class Posted(NamedTuple):
    channel: int
    message: int
    serial: int = 0


async def of_table(db: Connection, table_id: str) -> dict[str, Posted]:
    rows = await fetch_all(
        db, "SELECT slot, channel, message, serial FROM messages WHERE table_id = ?", (table_id,)
    )
    return {slot: Posted(*posted) for slot, *posted in rows}


async def change(db: Connection, table_id: str, slots: dict[str, Posted | None]) -> None:
    """A board half moved, or a message left to delete, is unpublished work with no revision."""
    await db.execute(
        "REPLACE INTO unpublished SELECT id, revision FROM tables WHERE id = ?", (table_id,)
    )
    for slot, posted in slots.items():
        if posted is None:
            await db.execute(
                "DELETE FROM messages WHERE table_id = ? AND slot = ?", (table_id, slot)
            )
        else:
            await db.execute(
                "REPLACE INTO messages VALUES (?, ?, ?, ?, ?)", (table_id, slot, *posted)
            )


async def unpublished(db: Connection) -> list[str]:
    return await fetch_column(db, "SELECT table_id FROM unpublished")


async def mark_published(db: Connection, table_id: str, revision: int) -> None:
    await db.execute(
        "DELETE FROM unpublished WHERE table_id = ? AND revision <= ?", (table_id, revision)
    )


async def open_tables(db: Connection) -> dict[int, str]:
    """By channel."""
    return dict(
        await fetch_all(db, "SELECT channel, id FROM tables WHERE ending IS NULL AND is_public")
    )


async def timed_tables(db: Connection) -> list[str]:
    """Open tables, the most urgent first."""
    return await fetch_column(
        db, "SELECT id FROM tables WHERE wake_at IS NOT NULL ORDER BY wake_at"
    )


async def amend(db: Connection, table_id: str, slot: str, posted: Posted) -> None:
    """Change a message's serial, unless another message has taken its slot."""
    await db.execute(
        "UPDATE messages SET serial = ? WHERE table_id = ? AND slot = ? AND message = ?",
        (posted.serial, table_id, slot, posted.message),
    )


async def forget_what_dms_show(db: Connection) -> None:
    """After a restore, when any of them may be ahead of its record."""
    await db.execute("UPDATE messages SET serial = -1 WHERE slot LIKE 'dm:%' AND message")
