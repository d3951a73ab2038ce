"""A server's finished games, a page at a time. Pages start from a game, so none is slow."""

from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from engine.storage import people
from engine.tables.match import Match
from engine.tables.model import Table

PAGE = 8
RECENT = 1000  # games searched for a channel's own, since no index leads to them

_FINISHED = "tables.guild = :guild AND ended_at IS NOT NULL AND edition IS NOT NULL"
# CROSS JOIN makes SQLite start from the player's own games, and not from all of the server's.
_OF_A_PLAYER = (
    "players CROSS JOIN seats ON player = players.id CROSS JOIN tables ON tables.id = table_id"
    " WHERE players.guild = :guild AND user = :user AND"
)


class Query(NamedTuple):
    game: str = ""
    user: int = 0
    beyond: str = ""  # the table next to the page; none for the newest page
    newer: bool = False  # which side of that table the page is on


class Page(NamedTuple):
    games: list[Match]  # newest first, with their people but without their secrets
    has_newer: bool
    has_older: bool


def is_finished(db: Connection, guild: int, table_id: str) -> bool:
    return _position(db, guild, table_id) is not None


def latest_game(db: Connection, guild: int, channel: int | None) -> str | None:
    """Which game was finished last in the channel, or else in the server."""
    row = db.execute(
        f"SELECT game FROM (SELECT game, channel, ended_at FROM tables WHERE {_FINISHED}"
        f" ORDER BY ended_at DESC LIMIT {RECENT})"
        " ORDER BY channel = :channel DESC, ended_at DESC LIMIT 1",
        {"guild": guild, "channel": channel},
    ).fetchone()
    return row[0] if row else None


def page(db: Connection, guild: int, query: Query) -> Page:
    edge = _position(db, guild, query.beyond)
    newer = query.newer and edge is not None
    ids = _ids(db, guild, query, edge, newer)
    has_more = len(ids) > PAGE
    if edge and (not ids or (newer and not has_more)):
        return page(db, guild, Query(query.game, query.user))
    games = [_outline(db, table_id) for table_id in ids[:PAGE]]
    return Page(games[::-1], True, True) if newer else Page(games, edge is not None, has_more)


def _position(db: Connection, guild: int, table_id: str) -> tuple[float, int] | None:
    row: tuple[float, int] | None = db.execute(
        f"SELECT ended_at, rowid FROM tables WHERE id = :id AND {_FINISHED}",
        {"id": table_id, "guild": guild},
    ).fetchone()
    return row


def _ids(
    db: Connection, guild: int, query: Query, edge: tuple[float, int] | None, newer: bool
) -> list[str]:
    conditions = [_FINISHED]
    if query.game:
        conditions.append("game = :game")
    if edge:
        conditions.append(f"(ended_at, tables.rowid) {'>' if newer else '<'} (:at, :row)")
    order, (at, row) = "ASC" if newer else "DESC", edge or (0, 0)
    rows = db.execute(
        f"SELECT tables.id FROM {_OF_A_PLAYER if query.user else 'tables WHERE'}"
        f" {' AND '.join(conditions)}"
        f" ORDER BY ended_at {order}, tables.rowid {order} LIMIT {PAGE + 1}",
        {"guild": guild, "user": query.user, "game": query.game, "at": at, "row": row},
    )
    return [table_id for (table_id,) in rows]


def _outline(db: Connection, table_id: str) -> Match:
    (document,) = db.execute("SELECT document FROM tables WHERE id = ?", (table_id,)).fetchone()
    return Match(msgspec.json.decode(document, type=Table), people.at_table(db, table_id))
