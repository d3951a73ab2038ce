"""Finished games put straight into storage, for tests and benchmarks that need many."""

import msgspec

from engine.model.table import Options, Person, Placing, Result, Seat, Table, new_tag
from engine.storage import people
from engine.storage.rankings import cap, results

GUILD = 1


async def add_players(db, users, guild=GUILD):
    """Each one's id is their user's."""
    for user in users:
        await people.save(db, guild, Person(user, user, f"Player {user}"))


async def finish(db, order, at=0, game="quest", guild=GUILD, resigned=(), void=False, casual=False):
    """`order` is players and AI levels, the winner first."""
    seats = [
        Seat(n, ai=who) if isinstance(who, str) else Seat(n, player=who, last_move=1)
        for n, who in enumerate(order)
    ]
    placings = tuple(
        Placing(
            None if void else n + 1,
            None if void else (20 - n, 0),
            "resigned" if who in resigned else None,
            n == 0 and not void,
        )
        for n, who in enumerate(order)
    )
    table = Table(new_tag(), guild, 1, game, Options(casual=casual), seats, 0, at, "over")
    table.began_wall_time = at
    table.result = Result("expired" if void else "played", at, placings)
    await db.execute(
        "INSERT INTO tables (id, guild, channel, game, ended_at, ending, document)"
        " VALUES (?, ?, 1, ?, ?, ?, ?)",
        (table.id, guild, game, at, table.result.ending, msgspec.json.encode(table).decode()),
    )
    await cap.count(db, table)
    table.result = await results.record(db, table)
    return table
