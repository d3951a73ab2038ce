"""A server's finished games, a page at a time. Pages start from a game, so none is slow."""

from typing import NamedTuple

import msgspec
from aiosqlite import Connection

from engine.model.match import Match
from engine.storage import documents, people
from engine.storage.rows import fetch_column, fetch_one

PAGE = 8
RECENT = 1000  # games searched for a channel's own, since no index leads to them

_FINISHED = "tables.guild = :guild AND ended_at IS NOT NULL AND edition IS NOT NULL"
# CROSS JOIN makes SQLite start from the player's own games, and not from all of the server's.
_OF_A_PLAYER = (
    "players CROSS JOIN seats ON player = players.id CROSS JOIN tables ON tables.id = table_id"
    " WHERE players.guild = :guild AND user = :user AND"
)
IN_A_SEEN_CHANNEL = """(
    tables.channel = :here
    OR tables.channel IN (SELECT value FROM json_each(:seen))
    OR tables.channel IN (
        SELECT id FROM channels WHERE guild = :guild AND (
            kind = 'public_thread' AND parent IN (SELECT value FROM json_each(:seen))
            OR kind = 'private_thread' AND parent IN (SELECT value FROM json_each(:moderated))
            OR :sees_deleted AND kind != 'unknown'
                AND coalesce(parent, id) NOT IN (SELECT value FROM json_each(:existing))
        )
    )
)"""
IS_THEIR_OWN = """EXISTS (
    SELECT 1 FROM seats AS own WHERE own.table_id = tables.id
    AND own.player = (SELECT id FROM players WHERE guild = :guild AND user = :user_asking)
)"""
_IS_VISIBLE = f"(is_public AND {IN_A_SEEN_CHANNEL} OR {IS_THEIR_OWN})"
# A lesson is cut short and has a chosen deal, so it is no game to look back at.
_IS_NO_LESSON = "private_kind IS NOT 'lesson'"


class Visibility(NamedTuple):
    """A member, and the channels whose games they may look back at besides their own games."""

    guild: int
    user_asking: int
    here: int  # the channel or thread that they ask from
    seen: tuple[int, ...]  # with their public threads
    moderated: tuple[int, ...]  # with their private threads too
    existing: tuple[int, ...]
    sees_deleted: bool  # or nobody could void a game of a deleted channel

    @classmethod
    def of_own_games(cls, guild: int, user: int) -> "Visibility":
        """For a DM, which does not say what channels they can see."""
        return cls(guild, user, 0, (), (), (), sees_deleted=False)

    def parameters(self) -> dict[str, object]:
        return {
            name: msgspec.json.encode(value).decode() if isinstance(value, tuple) else value
            for name, value in self._asdict().items()
        }


class Query(NamedTuple):
    """Which page is wanted, and of whose games. An empty field leaves nothing out."""

    game: str = ""
    user: int = 0
    beyond: str = ""  # the table next to the page; none for the newest page
    newer: bool = False  # which side of that table the page is on


class Page(NamedTuple):
    """One page of a list, and what lies beyond it."""

    games: list[Match]  # newest first, with their people but without their secrets
    has_newer: bool
    has_older: bool


async def may_open(db: Connection, visibility: Visibility, table_id: str) -> bool:
    """Whether it is a finished game of their server, from a channel that they can see."""
    return await _position(db, visibility, table_id) is not None


async def latest_game(
    db: Connection, guild: int, channel: int | None, *, ranked: bool
) -> str | None:
    """Which game was finished last in the channel, or else in the server.

    With `ranked`, only a game that counts on somebody's record will do.
    """
    row = await fetch_one(
        db,
        f"SELECT game FROM (SELECT id, game, channel, ended_at FROM tables WHERE {_FINISHED}"
        f" AND is_public ORDER BY ended_at DESC LIMIT {RECENT}) AS recent"
        " WHERE NOT :ranked OR EXISTS ("
        " SELECT 1 FROM results JOIN finishes USING (sequence)"
        " WHERE table_id = recent.id AND (place IS NOT NULL OR forfeit))"
        " ORDER BY channel = :channel DESC, ended_at DESC LIMIT 1",
        {"guild": guild, "channel": channel, "ranked": ranked},
    )
    return row[0] if row else None


async def page(db: Connection, visibility: Visibility, query: Query) -> Page:
    """A query that leads past either end gives the newest page."""
    edge = await _position(db, visibility, query.beyond)
    newer = query.newer and edge is not None
    ids = await _ids(db, visibility, query, edge, newer)
    has_more = len(ids) > PAGE
    if edge and (not ids or (newer and not has_more)):
        return await page(db, visibility, Query(query.game, query.user))
    games = [await _outline(db, table_id) for table_id in ids[:PAGE]]
    return Page(games[::-1], True, True) if newer else Page(games, edge is not None, has_more)


async def _position(
    db: Connection, visibility: Visibility, table_id: str
) -> tuple[float, int] | None:
    row: tuple[float, int] | None = await fetch_one(
        db,
        f"SELECT ended_at, rowid FROM tables WHERE id = :id AND {_FINISHED} AND {_IS_VISIBLE}",
        {"id": table_id, **visibility.parameters()},
    )
    return row


async def _ids(
    db: Connection,
    visibility: Visibility,
    query: Query,
    edge: tuple[float, int] | None,
    newer: bool,
) -> list[str]:
    conditions = [_FINISHED, _IS_VISIBLE, _IS_NO_LESSON]
    if query.game:
        conditions.append("game = :game")
    if edge:
        conditions.append(f"(ended_at, tables.rowid) {'>' if newer else '<'} (:at, :row)")
    order, (at, row) = "ASC" if newer else "DESC", edge or (0, 0)
    return await fetch_column(
        db,
        f"SELECT tables.id FROM {_OF_A_PLAYER if query.user else 'tables WHERE'}"
        f" {' AND '.join(conditions)}"
        f" ORDER BY ended_at {order}, tables.rowid {order} LIMIT {PAGE + 1}",
        {**visibility.parameters(), "user": query.user, "game": query.game, "at": at, "row": row},
    )


async def _outline(db: Connection, table_id: str) -> Match:
    (document,) = await fetch_one(db, "SELECT document FROM tables WHERE id = ?", (table_id,))
    return Match(documents.decode(document), await people.at_table(db, table_id))
