"""The real process starting on a large database, and scrubbing it: python -m benchmarks.upkeep"""

import asyncio
import json
import os
import random
import sys
import time
from itertools import cycle

import aiosqlite

from benchmarks.load.runs import READY_SECONDS, world
from engine.model import play
from engine.storage import matches, scrubbing
from engine.storage.rows import fetch_all, fetch_one
from tests.cogs.privacy.traces import on_disk
from tests.loopback import Person
from tests.wire.test_erasure import forget

FINISHED, PLAYERS, LIVE, GIGABYTE = 100_000, 50_000, 100, 10**9
SCRUB_DELAY = 2  # seconds, in place of ten minutes
ASK_EVERY = 0.05
ACKNOWLEDGED_SECONDS = 1.5  # half of what Discord allows
# The scrub is timed from outside, so its length includes a commit and a look at the database.
CLOCK_SLACK = 0.5
PATIENCE = 600

chance = random.Random(1)


async def finish(db, party):
    """Play a seeded table to its end, as the pattern for all the others."""
    before = await matches.load(db, await matches.open_in_channel(db, party.channel.id))
    match = before.draft(*await matches.stamped_clock(db))
    while match.table.status != "over":
        seat = match.table.waiting[0]
        move = chance.choice(match.rules.moves(match.state, seat))
        play.move(match, match.user_at(seat), match.table.decision_tag, move)
    match.table.revision += 1
    return await matches.save(db, match, before, None)


async def copy(db, name, pattern, some="1", **changed):
    """The pattern's rows in one table, once for each game, with some columns changed."""
    key = {"tables": "id", "messages": "owner"}.get(name, "table_id")
    columns = [row[1] for row in await fetch_all(db, f"PRAGMA table_info({name})")]
    values = ", ".join(({key: "tag"} | changed).get(column, column) for column in columns)
    await db.execute(
        f"INSERT INTO {name} SELECT {values} FROM games"
        f" CROSS JOIN (SELECT * FROM {name} WHERE {key} = ?) WHERE {some}",
        (pattern.id,),
    )


async def fill(database, party, leaver):
    """Four people a game, each with a DM. Only as many games keep their moves as make 1 GB."""
    async with aiosqlite.connect(database) as db:
        for pragma in ("journal_mode=OFF", "synchronous=OFF", "cache_size=-300000"):
            await fetch_all(db, f"PRAGMA {pragma}")
        pattern = await finish(db, party)
        users = [leaver.id, *(chance.randrange(10**17, 10**18) for _ in range(PLAYERS - 1))]
        await db.executemany(
            "INSERT INTO players (id, guild, user, name) VALUES (?, ?, ?, ?)",
            [
                (2**61 + n, pattern.guild, user, f"Hobbit {n}" if n else leaver.name)
                for n, user in enumerate(users)
            ],
        )
        await db.executemany(
            "INSERT INTO preferences (user, dms, pings) VALUES (?, 1, 0)", zip(users[::5])
        )
        await db.execute("CREATE TEMP TABLE games (n INTEGER PRIMARY KEY, tag TEXT)")
        tags = {chance.randbytes(6).hex() for _ in range(FINISHED)}
        await db.executemany("INSERT INTO games VALUES (?, ?)", enumerate(tags))
        player = f"({2**61} + (4 * n + {{}}) % {PLAYERS})".format
        ours = f"table_id = '{pattern.id}'"
        seat = f"(SELECT seat FROM seats WHERE {ours} AND slot = 'dm:' || player)"
        await copy(db, "tables", pattern, document="replace(document, id, tag)")
        await copy(db, "seats", pattern, player=player("seat"))
        await copy(db, "results", pattern, sequence="NULL")
        await copy(db, "messages", pattern, slot=f"coalesce('dm:' || {player(seat)}, slot)")
        await db.execute(
            "INSERT INTO messages (owner, slot, channel, message)"
            f" SELECT tag, 'result', {pattern.channel}, n FROM games"
        )
        size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        for first in range(0, FINISHED, 500):
            if (await fetch_one(db, size))[0] < GIGABYTE:
                await copy(db, "moves", pattern, f"n BETWEEN {first} AND {first + 499}")
        await db.execute("DELETE FROM unpublished")
        await matches.stamp_clock(db, (await matches.stamped_clock(db))[0], 0)
        await db.commit()
        await fetch_all(db, "PRAGMA journal_mode=WAL")  # or it would be taken for a backup


def drop_from_cache(database):
    """As after a reboot."""
    with database.open("rb") as file:
        os.fsync(file.fileno())
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


async def wait_for(bot, query, every=0.02):
    """When it was first true of the database."""
    async with asyncio.timeout(PATIENCE), aiosqlite.connect(bot.database) as db:
        while True:
            await asyncio.sleep(every)
            if await query(db):
                return time.monotonic()


async def is_scrubbed(db):
    return not await scrubbing.erasures(db)


def downtime(bot):
    return json.loads(bot.sql("SELECT value FROM meta WHERE key = 'clock'")[0][0])[1]


async def keep_asking(parties):
    """Besides the moves: a click that reads, a command that reports, and one that writes."""
    asks = cycle(
        [
            lambda person, channel: channel.board and person.click(channel.board, "Help"),
            lambda person, channel: person.command(channel, "leaderboard"),
            lambda person, channel: person.command(channel, "preferences", dms=True),
        ]
    )
    for party, person in cycle((one, person) for one in parties for person in one.people):
        next(asks)(person, party.channel)
        await asyncio.sleep(ASK_EVERY)


async def start(bot, party):
    drop_from_cache(bot.database)
    size, began = bot.database.stat().st_size, time.monotonic()
    await bot.start()
    await party.people[0].click(party.channel.board, "Help").answered()
    ready = time.monotonic() - began
    line = f"{size / GIGABYTE:.2f} GB, not cached: first click answered {ready:.1f} s after launch"
    yield line, size >= GIGABYTE and ready <= READY_SECONDS


async def scrub(bot, crowd, leaver):
    began, discord = time.monotonic(), bot.discord
    crowd.play_at_leisure()
    await asyncio.sleep(2)
    # The check of the file goes on after the start, and a scrub waits for it as for a backup.
    await wait_for(bot, scrubbing.empty_the_log, every=1)
    yield f"the check of the file went on for {time.monotonic() - began:.0f} s more", None

    asking = asyncio.create_task(keep_asking(crowd.parties))
    before = downtime(bot)
    await forget(leaver, crowd.parties[0].channel)
    began = time.monotonic() + SCRUB_DELAY
    watching = asyncio.create_task(crowd.watch(SCRUB_DELAY + 15))
    ended = await wait_for(bot, is_scrubbed)
    sample = await watching
    asking.cancel()

    ((games, rows),) = bot.sql("SELECT count(*), (SELECT count(*) FROM messages) FROM results")
    length = ended - began
    yield f"{games} finished games, {rows} messages: the scrub took {length:.1f} s", None
    clicks = [it for it in discord.interactions.values() if began <= it.created_at <= ended]
    slowest = max((it.acknowledged_at or time.monotonic()) - it.created_at for it in clicks)
    line = f"slowest acknowledgement of {len(clicks)} made meanwhile: {slowest:.2f} s"
    yield line, slowest <= ACKNOWLEDGED_SECONDS
    yield f"the slowest move was shown after {max(sample.updated):.1f} s", None
    given = downtime(bot) - before
    yield f"every deadline was put back by {given:.1f} s", given >= length - CLOCK_SLACK
    left = on_disk(bot.database, leaver.id, leaver.name)
    yield f"{len(left)} of their id and name left in the files", not left


async def main():
    missed = False
    async with world(LIVE + 1) as (discord, bot, crowd):
        # The games take turns, and the pattern must be one with hands, and so with DMs.
        pattern = next(party for party in crowd.parties if party.game == "quest")
        crowd.parties.remove(pattern)
        leaver = Person(discord, "Lobelia", pattern.channel.guild)
        await fill(bot.database, pattern, leaver)
        constants = json.dumps({"engine.services.scrubber.DELAY": SCRUB_DELAY})
        bot.arguments = ["-m", "tests.wire.hurried", constants, "run"]
        for run in (start(bot, crowd.parties[0]), scrub(bot, crowd, leaver)):
            async for line, is_met in run:
                missed |= is_met is False
                print({True: "ok  ", False: "MISS", None: "    "}[is_met], line, flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
