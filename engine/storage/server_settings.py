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
