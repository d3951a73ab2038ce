"""The games that a rematch follows."""

from aiosqlite import Connection

from engine.model.table import Table
from engine.storage import documents
from engine.storage.rows import fetch_column

LONGEST = 500  # games; a longer series is scored by its latest


async def up_to(db: Connection, table_id: str) -> list[Table]:
    """This table, the one of which it was a rematch, and so on."""
    rows = await fetch_column(
        db,
        "WITH RECURSIVE series (document) AS (SELECT document FROM tables WHERE id = ?"
        " UNION ALL SELECT tables.document FROM series"
        " JOIN tables ON id = json_extract(series.document, '$.rematch_of') LIMIT ?)"
        " SELECT document FROM series",
        (table_id, LONGEST),
    )
    return [documents.decode(document) for document in rows]


async def open_rematches(db: Connection, guild: int) -> list[str]:
    """A server's lobbies and running games that follow another game."""
    return await fetch_column(
        db,
        "SELECT id FROM tables WHERE guild = ? AND ended_at IS NULL"
        " AND json_extract(document, '$.rematch_of') IS NOT NULL",
        (guild,),
    )
