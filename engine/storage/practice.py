"""A person's practice games, which are all that is stored of their choices and their record."""

from aiosqlite import Connection

from engine.model.practice import PracticeChoice
from engine.storage import documents
from engine.storage.rows import fetch_all, fetch_column

Record = dict[str, dict[str, tuple[int, int]]]  # wins and games, by game and then by AI level

_OWN = (
    "private_to = (SELECT id FROM players WHERE guild = ? AND user = ?)"
    " AND private_kind = 'practice'"
)


async def last_choices(db: Connection, guild: int, user: int) -> list[PracticeChoice]:
    """The last for each game, the newest first."""
    found = await fetch_column(
        db,
        "SELECT document FROM tables WHERE rowid IN"
        f" (SELECT max(rowid) FROM tables WHERE {_OWN} GROUP BY game) ORDER BY rowid DESC",
        (guild, user),
    )
    return [PracticeChoice.of(documents.decode(document)) for document in found]


async def record(db: Connection, guild: int, user: int) -> Record:
    """Of the games that were played out."""
    rows = await fetch_all(
        db,
        "SELECT game, (SELECT max(ai) FROM seats WHERE table_id = tables.id), sum(won), count(*)"
        " FROM tables CROSS JOIN seats ON table_id = tables.id AND player = private_to"
        f" WHERE {_OWN} AND ending = 'played' GROUP BY 1, 2",
        (guild, user),
    )
    found: Record = {}
    for game_id, level, wins, games in rows:
        found.setdefault(game_id, {})[level] = wins, games
    return found
