"""Each server's settings. One that has chosen nothing has no row."""

from typing import Any

import msgspec
from aiosqlite import Connection
from msgspec.structs import replace

from engine.model.server_settings import ServerSettings
from engine.storage.rows import fetch_one


async def load(db: Connection, guild: int) -> ServerSettings:
    row = await fetch_one(db, "SELECT document FROM server_settings WHERE guild = ?", (guild,))
    return msgspec.json.decode(row[0], type=ServerSettings) if row else ServerSettings()


async def change(db: Connection, guild: int, changes: dict[str, Any]) -> ServerSettings:
    """Only these fields, so that two managers at once do not undo each other."""
    settings = replace(await load(db, guild), **changes)
    await db.execute(
        "INSERT INTO server_settings (guild, document) VALUES (?, ?)"
        " ON CONFLICT DO UPDATE SET document = excluded.document",
        (guild, msgspec.json.encode(settings).decode()),
    )
    return settings


async def claim_role_ping(db: Connection, guild: int, now: float, interval: float) -> float | None:
    """None if the role may be pinged now, which is then noted. Otherwise, when it may be."""
    query = "SELECT role_pinged_at + ? FROM server_settings WHERE guild = ?"
    row = await fetch_one(db, query, (interval, guild))
    if row and row[0] is not None and row[0] > now:
        return float(row[0])
    await note_role_ping(db, guild, now)
    return None


async def note_role_ping(db: Connection, guild: int, now: float) -> None:
    await db.execute("UPDATE server_settings SET role_pinged_at = ? WHERE guild = ?", (now, guild))
