"""Which messages each owner has, and which owners they do not yet show as they are.

An owner is whatever the messages are about, such as a table.
"""

from enum import StrEnum
from typing import NamedTuple

from aiosqlite import Connection

from engine.storage.rows import fetch_all, fetch_column

UNKNOWN = -1  # as a message's buttons


class Life(StrEnum):
    """Where a stored message stands."""

    LIVE = "live"
    MOVING = "moving"  # a new one is to take its place, and may be posted already
    OLD = "old"  # to be deleted
    REFUSED = "refused"  # Discord will not have it, so it is not tried again
    EXPLAINED = "explained"  # refused, and its reader has been told where to look instead


class Posted(NamedTuple):
    """A message on Discord. Its ids are 0 if it was refused before it had any."""

    channel: int
    message: int
    life: Life = Life.LIVE
    buttons: int = UNKNOWN  # a checksum, kept for DMs


async def of_owner(db: Connection, owner: str) -> dict[str, Posted]:
    """By slot."""
    query = "SELECT slot, channel, message, life, buttons FROM messages WHERE owner = ?"
    return {
        slot: Posted(channel, message, Life(life), buttons)
        for slot, channel, message, life, buttons in await fetch_all(db, query, (owner,))
    }


async def change(db: Connection, owner: str, slots: dict[str, Posted | None]) -> None:
    """A board half moved, or a message left to delete, is unpublished work with no revision."""
    await db.execute("INSERT OR IGNORE INTO unpublished VALUES (?, 0)", (owner,))
    for slot, posted in slots.items():
        if posted is None:
            await db.execute("DELETE FROM messages WHERE owner = ? AND slot = ?", (owner, slot))
        else:
            row = (owner, slot, *posted)
            await db.execute("REPLACE INTO messages VALUES (?, ?, ?, ?, ?, ?)", row)


async def note_buttons(db: Connection, owner: str, slot: str, posted: Posted) -> None:
    """Unless another message has taken the slot."""
    await db.execute(
        "UPDATE messages SET buttons = ? WHERE owner = ? AND slot = ? AND message = ?",
        (posted.buttons, owner, slot, posted.message),
    )


async def forget_what_dms_show(db: Connection) -> None:
    """After a restore, when any of them may be ahead of its record."""
    await db.execute("UPDATE messages SET buttons = ? WHERE slot GLOB 'dm:*'", (UNKNOWN,))


async def unpublished(db: Connection) -> list[str]:
    """The owners whose messages may be out of date."""
    return await fetch_column(db, "SELECT owner FROM unpublished")


async def unpublished_in(db: Connection, guild: int) -> list[str]:
    query = "SELECT owner FROM unpublished CROSS JOIN owners ON id = owner WHERE guild = ?"
    return await fetch_column(db, query, (guild,))


async def mark_published(db: Connection, owner: str, revision: int) -> None:
    """Unless a later revision has been committed."""
    await db.execute("DELETE FROM unpublished WHERE owner = ? AND revision <= ?", (owner, revision))


async def open_tables(db: Connection) -> dict[int, str]:
    """By channel."""
    return dict(
        await fetch_all(db, "SELECT channel, id FROM tables WHERE ending IS NULL AND is_public")
    )


async def timed_tables(db: Connection) -> list[str]:
    """Open tables, the most urgent first."""
    query = "SELECT id FROM tables WHERE wake_at IS NOT NULL ORDER BY wake_at"
    return await fetch_column(db, query)
