"""Each server's deal of the day, and the hashes that keep the forgotten from a second try."""

import msgspec
from aiosqlite import Connection

from engine.games.chance import new_seed
from engine.games.par import Deal
from engine.games.registry import DAILY_GAME
from engine.model.daily import keyed_hash
from engine.storage import editions, meta, scrubbing
from engine.storage.rows import fetch_all, fetch_one

_SECRET = "daily_secret"


async def secret(db: Connection) -> str:
    """What every deal comes from. The first call makes it, so this is a write."""
    await db.execute("INSERT OR IGNORE INTO meta VALUES (?, ?)", (_SECRET, new_seed()))
    return str(await meta.get(db, _SECRET))


async def find(db: Connection, guild: int, day: int) -> Deal | None:
    query = "SELECT edition, seed FROM daily_deals WHERE guild = ? AND day = ?"
    row = await fetch_one(db, query, (guild, day))
    return Deal(editions.decode(DAILY_GAME, row[0]), row[1]) if row else None


async def add(db: Connection, guild: int, day: int, deal: Deal, par: int) -> None:
    edition = msgspec.json.encode(deal.edition).decode()
    await db.execute(
        "INSERT INTO daily_deals VALUES (?, ?, ?, ?, ?, ?)",
        (guild, day, deal.seed, edition, par, new_seed()),
    )


async def delete(db: Connection, guild: int, day: int) -> bool:
    """Says whether any hashes went with it, which are then owed a scrub."""
    where = "WHERE guild = ? AND day = ?"
    hashes = await db.execute(f"DELETE FROM daily_spent {where}", (guild, day))
    await db.execute(f"DELETE FROM daily_deals {where}", (guild, day))
    if hashes.rowcount:
        await scrubbing.note_erasure(db)
    return bool(hashes.rowcount)


async def keep_tries_spent(db: Connection, user: int, guild: int | None) -> None:
    """Just before the user is erased, in one server or with None in all."""
    tried = await fetch_all(
        db,
        "SELECT players.guild, daily_deals.day, hash_key FROM players"
        " CROSS JOIN daily_deals ON daily_deals.guild = players.guild"
        " CROSS JOIN daily_tries ON player = players.id AND daily_tries.day = daily_deals.day"
        " WHERE user = ? AND players.guild = coalesce(?, players.guild)",
        (user, guild),
    )
    await db.executemany(
        "INSERT OR IGNORE INTO daily_spent VALUES (?, ?, ?)",
        [(server, day, keyed_hash(key, str(user))) for server, day, key in tried],
    )


async def is_spent(db: Connection, guild: int, day: int, user: int) -> bool:
    """Whether the user had that day's try before they were forgotten."""
    where = "WHERE guild = ? AND day = ?"
    row = await fetch_one(db, f"SELECT hash_key FROM daily_deals {where}", (guild, day))
    if row is None:
        return False
    query = f"SELECT 1 FROM daily_spent {where} AND hash = ?"
    return bool(await fetch_one(db, query, (guild, day, keyed_hash(row[0], str(user)))))
