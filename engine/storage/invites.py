"""Who has invited whom, and who has declined."""

from collections.abc import Iterable

import msgspec
from aiosqlite import Connection

from engine.model.invites import PINGS_AN_HOUR, Guest
from engine.model.table import Table
from engine.storage import people
from engine.storage.rows import fetch_all, fetch_one

_IS_OPEN = "EXISTS (SELECT 1 FROM tables WHERE id = table_id AND edition IS NULL AND ending ISNULL)"
_IS_SPENT = f"sent_at <= ? AND NOT {_IS_OPEN}"


async def save(db: Connection, table: Table, before: Table, now: float) -> None:
    """In the table's own commit. `now` is wall time."""
    for invite in set(table.invites).difference(before.invites):
        if before.invite_of(invite.guest) is None:
            row = (table.id, invite.guest, invite.sender, now, invite.state == "asked")
            await db.execute("REPLACE INTO invites VALUES (?, ?, ?, ?, ?)", row)
        elif invite.state == "declined":
            await db.execute(
                "INSERT OR IGNORE INTO declines SELECT ?, id FROM players"
                " WHERE id = ? AND user IS NOT NULL",
                (invite.guest, invite.sender),
            )


async def guests(
    db: Connection, guild: int, sender: int, users: Iterable[int], since: float
) -> dict[int, Guest]:
    """By user. It stores the id of one who is new to the server, and never a name."""
    found = {}
    for user in users:
        await people.add_unnamed(db, guild, user)
        player, may_be_pinged = await fetch_one(
            db,
            "SELECT id, coalesce(pings AND invitations, 1)"
            " AND NOT EXISTS (SELECT 1 FROM declines WHERE guest = players.id AND sender ="
            "  (SELECT id FROM players WHERE guild = :guild AND user = :sender))"
            " AND :most > (SELECT count(*) FROM invites"
            "  WHERE guest = players.id AND is_ping AND sent_at > :since)"
            " FROM players LEFT JOIN preferences USING (user)"
            " WHERE guild = :guild AND user = :user",
            {"guild": guild, "user": user, "sender": sender, "since": since, "most": PINGS_AN_HOUR},
        )
        found[user] = Guest(player, bool(may_be_pinged))
    return found


async def sent_by(db: Connection, guild: int, user: int, since: float) -> int:
    (count,) = await fetch_one(
        db,
        "SELECT count(*) FROM players JOIN invites ON sender = id"
        " WHERE guild = ? AND user = ? AND sent_at > ?",
        (guild, user, since),
    )
    return int(count)


async def users_of(db: Connection, players: Iterable[int]) -> dict[int, int]:
    """By player, without those who are forgotten."""
    query = (
        "SELECT id, user FROM players"
        " WHERE id IN (SELECT value FROM json_each(?)) AND user IS NOT NULL"
    )
    return dict(await fetch_all(db, query, (msgspec.json.encode([*players]).decode(),)))


async def lobbies_of(db: Connection, user: int, guild: int | None) -> list[tuple[str, int]]:
    """The open lobbies that have invited the user, each with the player that they are there."""
    return await fetch_all(
        db,
        "SELECT table_id, guest FROM players JOIN invites ON guest = players.id"
        f" WHERE user = ? AND guild = coalesce(?, guild) AND {_IS_OPEN}",
        (user, guild),
    )


async def lift_decline(db: Connection, user: int, sender: int) -> None:
    """`sender` is a player."""
    await db.execute(
        "DELETE FROM declines WHERE guest IN (SELECT id FROM players WHERE user = ?)"
        " AND sender = ?",
        (user, sender),
    )


async def are_wanted(db: Connection, user: int) -> bool:
    row = await fetch_one(db, "SELECT invitations FROM preferences WHERE user = ?", (user,))
    return row is None or bool(row[0])


async def set_wanted(db: Connection, guild: int, user: int, are_wanted: bool) -> None:
    """Turning them on also lifts all of the user's declines."""
    await people.set_preferences_from(db, guild, user, None, None)
    await db.execute("UPDATE preferences SET invitations = ? WHERE user = ?", (are_wanted, user))
    if are_wanted:
        query = "DELETE FROM declines WHERE guest IN (SELECT id FROM players WHERE user = ?)"
        await db.execute(query, (user,))


async def has_spent(db: Connection, sent_by: float) -> bool:
    return bool(await fetch_one(db, f"SELECT 1 FROM invites WHERE {_IS_SPENT}", (sent_by,)))


async def delete_spent(db: Connection, sent_by: float, limit: int) -> None:
    """Those sent by then, whose lobby has started or closed."""
    some = f"SELECT table_id, guest FROM invites WHERE {_IS_SPENT} LIMIT ?"
    await db.execute(f"DELETE FROM invites WHERE (table_id, guest) IN ({some})", (sent_by, limit))
