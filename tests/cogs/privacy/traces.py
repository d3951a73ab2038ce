"""Ways to ask to be forgotten, and to look for what is left."""

import random
import re
import sqlite3
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path

from simcord.backend.serializers import guild_create_payload

HERE, EVERYWHERE = "Forget me in this server", "Forget me in every server"
YES = "Yes, forget me"
CROWD = [f"Lobelia{number:04}{'x' * (number % 12)}" for number in range(4000)]


async def ask(club, member, scope=EVERYWHERE):
    await club.command(member, "privacy")
    await club.press_private(member, scope)


async def forget(club, member, scope=EVERYWHERE):
    await ask(club, member, scope)
    return await club.press_private(member, YES)


def on_disk(database, *values):
    """Those found in the file or its log, as text or as SQLite stores a Discord id."""
    files = Path(database).parent.glob(f"{Path(database).name}*")
    content = b"".join(file.read_bytes() for file in files if not file.name.endswith("-shm"))
    return [value for value in values if any(form in content for form in _forms(value))]


def _forms(value):
    if isinstance(value, str):
        return [value.encode()]
    as_rowid = bytes(0x80 | (value >> shift) & 0x7F for shift in range(57, 7, -7))
    return [str(value).encode(), value.to_bytes(8), as_rowid + bytes([value & 0xFF])]


def store_crowd(database, guild, users):
    """A past game and preferences for each of `CROWD`.

    Others come and go until SQLite, moving rows, has left copies of two names behind.
    Returns their numbers.
    """
    chance = random.Random(1)
    with closing(sqlite3.connect(database, timeout=30)) as db:
        db.execute("PRAGMA secure_delete=ON")  # as the bot does
        db.execute(
            "INSERT INTO tables (id, guild, channel, game, ended_at, ending)"
            " VALUES (:guild, :guild, 1, 'quest', 4e9, 'played')",
            {"guild": guild},
        )
        for number, (user, name) in enumerate(zip(users, CROWD, strict=True)):
            player = chance.getrandbits(62)
            row = (player, guild, user, name)
            db.execute("INSERT INTO players (id, guild, user, name) VALUES (?, ?, ?, ?)", row)
            seat = (guild, number, player)
            db.execute("INSERT INTO seats (table_id, seat, player) VALUES (?, ?, ?)", seat)
            db.execute("INSERT INTO preferences (user, dms, pings) VALUES (?, 1, 0)", (user,))
        for _ in range(100):
            visitors = [(chance.getrandbits(62), "x" * chance.randrange(32)) for _ in CROWD]
            db.executemany("INSERT INTO players (id, guild, name) VALUES (?, 0, ?)", visitors)
            db.execute("DELETE FROM players WHERE guild = 0")
            db.commit()
            copies = Counter(re.findall(rb"Lobelia\d{4}x*", db.serialize()))
            moved = [number for number, name in enumerate(CROWD) if copies[name.encode()] > 1]
            if len(moved) >= 2:
                return moved
    raise AssertionError("this SQLite leaves no copies behind")


@contextmanager
def backup_reading(database):
    """A backup is one long read, which keeps the log from being emptied."""
    with closing(sqlite3.connect(f"file:{database}?mode=ro", uri=True)) as db:
        db.execute("BEGIN")
        db.execute("SELECT count(*) FROM players").fetchall()
        yield


def everything(club):
    """Every row of every table in the schema, but for the bot's own notes."""
    names = club.sql(
        "SELECT name FROM sqlite_master WHERE type = 'table'"
        " AND name NOT IN ('meta', 'lineage', 'sqlite_sequence')"
    )
    return {name: set(club.sql(f"SELECT * FROM {name}")) for (name,) in names}


async def another_server(club):
    """Returns its channel, and Ann and Ben as its members."""
    guild = club.env.create_guild("Bree")
    members = [guild.add_member(member.user) for member in club.members[:2]]
    channel = guild.create_text_channel("pony")
    await club.env.settle()
    return channel, *members


def kick(club):
    """Returns a function that invites the bot again. SimCord would drop the channels for good."""
    backend = club.env.backend
    guild = backend.guilds[club.guild.id]
    channels = {key: backend.channels[key] for key in guild.channel_ids}
    messages = {key: backend.messages[key] for key in guild.channel_ids}
    backend.remove_guild(guild.id)

    def invite():
        backend.guilds[guild.id] = guild
        backend.channels.update(channels)
        backend.messages.update(messages)
        backend.emit("GUILD_CREATE", guild_create_payload(backend, guild))

    return invite


async def begin_in(club, channel, host, guest):
    await host.slash(channel, "hobbit start")
    await club.press(guest, "Join", channel)
    await club.press(host, "Start", channel)
