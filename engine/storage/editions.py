"""Editions by their hash, so that a game keeps the one it began with."""

from functools import lru_cache
from hashlib import sha256
from sqlite3 import Connection

import msgspec

from engine.games.edition import BaseEdition
from engine.games.game import Game


def save(db: Connection, edition: BaseEdition) -> str:
    body = msgspec.json.encode(edition)
    key = sha256(body).hexdigest()
    db.execute("INSERT OR IGNORE INTO editions VALUES (?, ?)", (key, body.decode()))
    return key


def load(db: Connection, game: Game, key: str) -> BaseEdition:
    (body,) = db.execute("SELECT body FROM editions WHERE hash = ?", (key,)).fetchone()
    return _decoded(game, body)


@lru_cache(maxsize=64)
def _decoded(game: Game, body: str) -> BaseEdition:
    """Tables share one copy."""
    edition: BaseEdition = msgspec.json.decode(body, type=game.edition_type)
    return edition
