"""Players and their preferences."""

from sqlite3 import Connection

from engine.tables.model import Person, Visitor


def find(db: Connection, guild: int, visitor: Visitor, new_id: int) -> Person:
    """The visitor as a player in this server. A newcomer is stored only when they sit down."""
    row = db.execute(
        "SELECT id FROM players WHERE guild = ? AND user = ?", (guild, visitor.user)
    ).fetchone()
    return Person(row[0] if row else new_id, *visitor, *preferences(db, visitor.user))


def save(db: Connection, guild: int, person: Person) -> None:
    db.execute(
        "INSERT INTO players VALUES (?, ?, ?, ?)"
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


def preferences(db: Connection, user: int) -> tuple[bool, bool]:
    """Whether the user wants DMs, and pings."""
    row = db.execute("SELECT dms, pings FROM preferences WHERE user = ?", (user,)).fetchone()
    return (bool(row[0]), bool(row[1])) if row else (True, True)


def set_preferences(db: Connection, user: int, dms: bool | None, pings: bool | None) -> None:
    db.execute(
        "INSERT INTO preferences VALUES (:user, coalesce(:dms, 1), coalesce(:pings, 1))"
        " ON CONFLICT DO UPDATE SET dms = coalesce(:dms, dms), pings = coalesce(:pings, pings)",
        {"user": user, "dms": dms, "pings": pings},
    )


def open_tables(db: Connection, user: int, guild: int | None = None) -> list[str]:
    """In one server, or in all."""
    rows = db.execute(
        "SELECT table_id FROM players JOIN seats ON player = players.id"
        " JOIN tables ON tables.id = table_id WHERE user = ? AND ending IS NULL"
        " AND players.guild = coalesce(?, players.guild)",
        (user, guild),
    )
    return [table_id for (table_id,) in rows]
