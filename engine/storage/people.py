"""Players and their preferences."""

import secrets
from sqlite3 import Connection

from engine.model.table import Person, Visitor


def find(db: Connection, guild: int, visitor: Visitor) -> Person:
    """The visitor as a player in this server. A newcomer is stored only when they sit down."""
    row = db.execute(
        "SELECT id FROM players WHERE guild = ? AND user = ?", (guild, visitor.user)
    ).fetchone()
    return Person(row[0] if row else _new_id(), *visitor, *preferences(db, visitor.user))


def save(db: Connection, guild: int, person: Person) -> None:
    db.execute(
        "INSERT INTO players (id, guild, user, name) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (id) DO UPDATE SET name = excluded.name WHERE user IS NOT NULL",
        (person.id, guild, person.user, person.name),
    )


def at_table(db: Connection, table_id: str) -> dict[int, Person]:
    rows = db.execute(
        "SELECT id, user, name, coalesce(dms, 1), coalesce(pings, 1)"
        " FROM seats JOIN players ON id = player LEFT JOIN preferences USING (user)"
        " WHERE table_id = ?",
        (table_id,),
    )
    return {row[0]: Person(row[0], row[1], row[2], bool(row[3]), bool(row[4])) for row in rows}


def name_of(db: Connection, player: int | None) -> str | None:
    row = db.execute("SELECT name FROM players WHERE id = ?", (player,)).fetchone()
    return row[0] if row else None


def departed(db: Connection) -> set[tuple[int, int]]:
    """The server and the user, for everyone who was seen to have left and has not been back."""
    return set(db.execute("SELECT guild, user FROM players WHERE has_left AND user IS NOT NULL"))


def set_departed(db: Connection, guild: int, user: int, has_left: bool) -> None:
    query = "UPDATE players SET has_left = ? WHERE guild = ? AND user = ?"
    db.execute(query, (has_left, guild, user))


def preferences(db: Connection, user: int) -> tuple[bool, bool]:
    """Whether the user wants DMs, and pings."""
    row = db.execute("SELECT dms, pings FROM preferences WHERE user = ?", (user,)).fetchone()
    return (bool(row[0]), bool(row[1])) if row else (True, True)


def set_preferences(
    db: Connection, user: int, dms: bool | None, pings: bool | None
) -> tuple[bool, bool]:
    """None leaves one as it is. Returns both."""
    db.execute(
        "INSERT INTO preferences VALUES (:user, coalesce(:dms, 1), coalesce(:pings, 1))"
        " ON CONFLICT DO UPDATE SET dms = coalesce(:dms, dms), pings = coalesce(:pings, pings)",
        {"user": user, "dms": dms, "pings": pings},
    )
    return preferences(db, user)


def set_preferences_from(
    db: Connection, guild: int, user: int, dms: bool | None, pings: bool | None
) -> tuple[bool, bool]:
    """The server gets to know the user's id, so that the preferences go when it does."""
    db.execute(
        "INSERT OR IGNORE INTO players (id, guild, user) VALUES (?, ?, ?)", (_new_id(), guild, user)
    )
    return set_preferences(db, user, dms, pings)


def open_tables(db: Connection, user: int, guild: int | None = None) -> list[str]:
    """In one server, or in all."""
    rows = db.execute(
        "SELECT table_id FROM players JOIN seats ON player = players.id"
        " JOIN tables ON tables.id = table_id WHERE user = ? AND ending IS NULL"
        " AND players.guild = coalesce(?, players.guild)",
        (user, guild),
    )
    return [table_id for (table_id,) in rows]


def open_lobbies(db: Connection, guild: int, user: int) -> int:
    """How many of the server's lobbies the user hosts."""
    (count,) = db.execute(
        "SELECT count(*) FROM tables WHERE guild = :guild AND ended_at IS NULL AND edition IS NULL"
        " AND json_extract(document, '$.host')"
        " = (SELECT id FROM players WHERE guild = :guild AND user = :user)",
        {"guild": guild, "user": user},
    ).fetchone()
    return int(count)


def _new_id() -> int:
    return secrets.randbits(62) + 1
