"""Editions by their hash, so that a game keeps the one it began with."""

from functools import lru_cache
from hashlib import sha256

import msgspec
from aiosqlite import Connection

from engine.games.edition import BaseEdition
from engine.games.game import Game


async def save(db: Connection, edition: BaseEdition) -> str:
    """Returns its hash."""
    body = msgspec.json.encode(edition)
    key = sha256(body).hexdigest()
    await db.execute("INSERT OR IGNORE INTO editions VALUES (?, ?)", (key, body.decode()))
    return key


@lru_cache(maxsize=64)
def decode(game: Game, body: str) -> BaseEdition:
    """Tables share one copy."""
    edition: BaseEdition = msgspec.json.decode(body, type=game.edition_type)
    return edition
