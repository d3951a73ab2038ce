"""Ways to ask to be forgotten, and to look for what is left."""

from pathlib import Path

HERE, EVERYWHERE = "Forget me in this server", "Forget me in every server"
YES = "Yes, forget me"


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


def everything(club):
    """Every row of every table in the schema, but for the bot's own notes."""
    names = club.sql(
        "SELECT name FROM sqlite_master WHERE type = 'table'"
        " AND name NOT IN ('meta', 'sqlite_sequence')"
    )
    return {name: set(club.sql(f"SELECT * FROM {name}")) for (name,) in names}


async def another_server(club):
    """Returns its channel, and Ann and Ben as its members."""
    guild = club.env.create_guild("Bree")
    members = [guild.add_member(member.user) for member in club.members[:2]]
    channel = guild.create_text_channel("pony")
    await club.env.settle()
    return channel, *members


async def begin_in(club, channel, host, guest):
    await host.slash(channel, "hobbit start")
    await club.press(guest, "Join", channel)
    await club.press(host, "Start", channel)
