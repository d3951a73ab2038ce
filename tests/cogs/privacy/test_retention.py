import pytest
from simcord.backend.serializers import guild_create_payload

from engine.storage import privacy
from engine.storage.errors import StorageError
from engine.tables import retention
from engine.tables.schedule import DAY, HOUR
from tests.cogs.privacy.traces import another_server, begin_in, everything, on_disk


async def resign(club, member, channel):
    await club.command(member, "leave", channel)
    await club.press_private(member, "Resign", channel)


async def remove_bot(club):
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()


def endings(club):
    return [ending for (ending,) in club.sql("SELECT ending FROM tables")]


async def test_every_table_in_the_schema_is_emptied_30_days_after_a_removal(club):
    await club.command(club.ann, "preferences", pings=False)
    await club.begin("quest")
    await club.get_going()
    await resign(club, club.ben, club.channel)
    await club.begin("quest")
    await club.confirm(club.moderator(), "end", "End the game")
    await club.begin("hobbiton")
    await remove_bot(club)
    assert sorted(endings(club)) == ["channel_gone", "last_person", "moderator"]
    await club.restart(downtime=30 * DAY - HOUR)
    with club.env.time_context():
        await club.bot.database.write(
            lambda db: db.execute("REPLACE INTO unpublished SELECT id, 999 FROM tables").rowcount
        )
    # A new table fails here until the set-up above fills it, and below until the purge covers it.
    assert [name for name, rows in everything(club).items() if not rows] == []

    await club.env.advance_time(DAY)

    assert [name for name, rows in everything(club).items() if rows] == []
    assert on_disk(club.settings.database, club.guild.id, club.channel.id, club.ann.id) == []
    assert not club.bot.tables._cache and not club.bot.publisher._displays


async def test_a_purge_is_done_in_small_steps_survives_a_failure_and_spares_other_servers(
    club, monkeypatch
):
    channel, ann, ben = await another_server(club)
    await club.command(club.ann, "preferences", pings=False)
    await begin_in(club, channel, ann, ben)
    await resign(club, ben, channel)
    await club.restart()
    theirs = everything(club)
    for game in ("quest", "hobbiton", "quest"):
        await club.begin(game)
        await resign(club, club.ben, club.channel)
    await remove_bot(club)
    steps, purge_tables = [], privacy.purge_tables

    def fail_once(db, *arguments):
        steps.append(purge_tables(db, *arguments))
        if len(steps) == 2:
            raise StorageError("The disk is full.")
        return steps[-1]

    monkeypatch.setattr(retention, "TABLES_AT_ONCE", 1)
    monkeypatch.setattr(retention, "ROWS_AT_ONCE", 1)
    monkeypatch.setattr(privacy, "purge_tables", fail_once)
    await club.restart(downtime=30 * DAY)
    assert len(endings(club)) == 3
    await club.env.advance_time(DAY)

    assert [len(step) for step in steps] == [1, 1, 1, 1, 0]
    assert everything(club) == theirs


async def test_a_removal_while_the_bot_was_down_is_found_at_the_start(club):
    await another_server(club)
    await club.begin("quest", pace="relaxed")
    await club.stop_bot()
    club.env.backend.remove_guild(club.guild.id)

    await club.restart(downtime=40 * DAY)

    assert endings(club) == ["channel_gone"]
    await club.env.advance_time(29 * DAY)
    assert endings(club) == ["channel_gone"]
    await club.env.advance_time(2 * DAY)
    assert endings(club) == []


@pytest.mark.parametrize("while_down", [False, True])
async def test_a_server_that_adds_the_bot_again_in_time_keeps_its_data(club, while_down):
    await club.begin("quest")
    guild = club.env.backend.guilds[club.guild.id]
    await remove_bot(club)
    await club.env.advance_time(29 * DAY)
    if while_down:
        await club.stop_bot()
    guild.channel_ids.clear()
    club.env.backend.guilds[guild.id] = guild
    if while_down:
        await club.restart(downtime=5 * DAY)
    else:
        club.env.backend.emit("GUILD_CREATE", guild_create_payload(club.env.backend, guild))
        await club.env.settle()

    assert club.sql("SELECT * FROM departures") == []
    await club.env.advance_time(3 * DAY)
    assert endings(club) == ["channel_gone"]


@pytest.mark.parametrize("fault", ["unavailable", "partial list", "no answer", "empty list"])
async def test_a_doubtful_absence_closes_and_deletes_nothing(club, fault):
    if fault != "empty list":
        await another_server(club)
    await club.begin("quest", pace="relaxed")
    backend = club.env.backend
    if fault == "unavailable":
        backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    else:
        club.bot._connection._remove_guild(club.bot.get_guild(club.guild.id))
    if fault != "partial list":
        status, code = (403, 0) if fault == "no answer" else (404, 10004)
        route = f"/guilds/*/members/{club.bot.user.id}"
        club.env.inject_error("GET", route, status=status, code=code, times=None)

    await club.env.advance_time(2 * DAY)

    assert (endings(club), club.sql("SELECT * FROM departures")) == ([None], [])


async def test_a_lobby_that_never_began_goes_with_those_who_only_sat_in_it(club):
    await club.begin("hobbiton")
    await resign(club, club.ben, club.channel)
    await club.open("quest", people=3)
    await club.env.advance_time(DAY)
    assert sorted(endings(club)) == ["expired", "last_person"]

    await club.env.advance_time(DAY)

    assert endings(club) == ["last_person"]
    assert sorted(club.sql("SELECT name FROM players")) == [("Ann",), ("Ben",)]


async def test_an_idle_bot_sweeps_once_a_day_and_writes_nothing(club, monkeypatch):
    sweeps = []
    monkeypatch.setattr(privacy, "empty_the_log", sweeps.append)
    monkeypatch.setattr(club.bot.database, "write", None)
    await club.env.advance_time(5 * DAY + HOUR)
    monkeypatch.undo()
    assert len(sweeps) == 5
