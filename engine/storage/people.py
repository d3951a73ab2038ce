"""Players and their preferences."""

import secrets

from aiosqlite import Connection

from engine.model.table import Person, Visitor
from engine.storage.rows import fetch_all, fetch_column, fetch_one

_WISHES = "coalesce(dms, 1), coalesce(pings, 1), discord_language, language"


async def find(db: Connection, guild: int, visitor: Visitor) -> Person:
    """The visitor as a player in this server. A newcomer is stored only when they sit down."""
    player, dms, pings, in_discord, chosen = await fetch_one(
        db,
        f"SELECT id, {_WISHES} FROM (SELECT :user AS user)"
        " LEFT JOIN (SELECT * FROM players WHERE guild = :guild AND user = :user) USING (user)"
        " LEFT JOIN preferences USING (user)",
        {"guild": guild, "user": visitor.user},
    )
    in_discord = visitor.discord_language or in_discord
    return _person(player or _new_id(), visitor.user, visitor.name, dms, pings, in_discord, chosen)


async def save(db: Connection, guild: int, person: Person) -> None:
    """Add the player, or bring their name and language up to date. The forgotten stay forgotten."""
    await db.execute(
        "INSERT INTO players (id, guild, user, name, discord_language) VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT (id) DO UPDATE SET name = excluded.name,"
        " discord_language = coalesce(excluded.discord_language, discord_language)"
        " WHERE user IS NOT NULL",
        (person.id, guild, person.user, person.name, person.name and person.discord_language),
    )


async def has_another_name(db: Connection, guild: int, visitor: Visitor) -> bool:
    query = "SELECT 1 FROM players WHERE guild = ? AND user = ? AND name != ?"
    return bool(await fetch_one(db, query, (guild, visitor.user, visitor.name)))


async def rename(db: Connection, guild: int, visitor: Visitor) -> None:
    """It stores nothing for someone whose name is not stored."""
    query = "UPDATE players SET name = ? WHERE guild = ? AND user = ? AND name IS NOT NULL"
    await db.execute(query, (visitor.name, guild, visitor.user))


async def at_table(db: Connection, table_id: str) -> dict[int, Person]:
    """Those who have or had a seat, by player."""
    rows = await fetch_all(
        db,
        f"SELECT id, user, name, {_WISHES}"
        " FROM seats JOIN players ON id = player LEFT JOIN preferences USING (user)"
        " WHERE table_id = ?",
        (table_id,),
    )
    return {row[0]: _person(*row) for row in rows}


async def name_of(db: Connection, player: int | None) -> str | None:
    row = await fetch_one(db, "SELECT name FROM players WHERE id = ?", (player,))
    return row[0] if row else None


async def departed(db: Connection) -> set[tuple[int, int]]:
    """The server and the user, for everyone who was seen to have left and has not been back."""
    return set(
        await fetch_all(db, "SELECT guild, user FROM players WHERE has_left AND user IS NOT NULL")
    )


async def set_departed(db: Connection, guild: int, user: int, has_left: bool) -> None:
    query = "UPDATE players SET has_left = ? WHERE guild = ? AND user = ?"
    await db.execute(query, (has_left, guild, user))


async def preferences(db: Connection, user: int) -> tuple[bool, bool]:
    """Whether the user wants DMs, and pings."""
    row = await fetch_one(db, "SELECT dms, pings FROM preferences WHERE user = ?", (user,))
    return (bool(row[0]), bool(row[1])) if row else (True, True)


async def set_preferences(
    db: Connection, user: int, dms: bool | None, pings: bool | None
) -> tuple[bool, bool]:
    """None leaves one as it is. Returns both."""
    await db.execute(
        "INSERT INTO preferences (user, dms, pings)"
        " VALUES (:user, coalesce(:dms, 1), coalesce(:pings, 1))"
        " ON CONFLICT DO UPDATE SET dms = coalesce(:dms, dms), pings = coalesce(:pings, pings)",
        {"user": user, "dms": dms, "pings": pings},
    )
    return await preferences(db, user)


async def set_preferences_from(
    db: Connection, guild: int, user: int, dms: bool | None, pings: bool | None
) -> tuple[bool, bool]:
    """The server gets to know the user's id, so that the preferences go when it does."""
    await add_unnamed(db, guild, user)
    return await set_preferences(db, user, dms, pings)


async def add_unnamed(db: Connection, guild: int, user: int) -> None:
    """Unless the server knows them already."""
    await db.execute(
        "INSERT OR IGNORE INTO players (id, guild, user) VALUES (?, ?, ?)", (_new_id(), guild, user)
    )


async def open_tables(db: Connection, user: int, guild: int | None = None) -> list[str]:
    """In one server, or in all."""
    return await fetch_column(
        db,
        "SELECT table_id FROM players JOIN seats ON player = players.id"
        " JOIN tables ON tables.id = table_id WHERE user = ? AND ending IS NULL"
        " AND players.guild = coalesce(?, players.guild)",
        (user, guild),
    )


async def open_lobbies(db: Connection, guild: int, user: int) -> int:
    """How many of the server's lobbies the user hosts."""
    (count,) = await fetch_one(
        db,
        "SELECT count(*) FROM tables WHERE guild = :guild AND ended_at IS NULL AND edition IS NULL"
        " AND json_extract(document, '$.host')"
        " = (SELECT id FROM players WHERE guild = :guild AND user = :user)",
        {"guild": guild, "user": user},
    )
    return int(count)


def _person(
    player: int, user: int | None, name: str | None, dms: int, pings: int, *languages: str | None
) -> Person:
    return Person(player, user, name, bool(dms), bool(pings), *languages)


def _new_id() -> int:
    return secrets.randbits(62) + 1
