import asyncio

import pytest

from engine.model.schedule import DAY, HOUR
from engine.services import retention
from engine.storage import privacy
from engine.storage.errors import StorageError
from tests.cogs.privacy.traces import another_server, begin_in, everything, kick, on_disk
from tests.tournament import Cup


async def resign(club, member, channel):
    await club.command(member, "leave", channel)
    await club.press_private(member, "Resign", channel)


async def remove_bot(club):
    invite = kick(club)
    await club.env.settle()
    return invite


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
    await club.command(club.ann, "daily")
    await Cup(club).begin()
    await club.command(club.ann, "start", thread := club.thread())
    await club.invite(club.ann, club.cat, channel=thread)
    await club.cat.click(club.invitations(thread)[0], label="Decline")
    await club.set_up(announcements=club.channel.id)
    await remove_bot(club)
    assert set(endings(club)) == {None, "last_person", "moderator"}
    await club.restart(downtime=30 * DAY - HOUR)
    with club.env.time_context():
        await club.bot.database.write(
            lambda db: db.execute("REPLACE INTO unpublished SELECT id, 999 FROM tables")
        )
        # A day's deal and its hashes go when it closes, unless that fails again and again.
        for row in ("daily_deals VALUES (?, 1, '', '', 1, '')", "daily_spent VALUES (?, 1, '')"):
            await club.bot.database.write(
                lambda db, row=row: db.execute(f"INSERT INTO {row}", (club.guild.id,))
            )
        title = "INSERT INTO titles SELECT guild, 'tournament', '', 'quest', id, 1 FROM players"
        await club.bot.database.write(lambda db: db.execute(title))
    empty = [name for name, rows in everything(club).items() if not rows]
    assert empty == [], "the set-up above must put a row in every SQL table"

    await club.env.advance_time(DAY)

    left = [name for name, rows in everything(club).items() if rows]
    assert left == [], "engine/storage/privacy.py must purge every SQL table"
    assert on_disk(club.settings.database, club.guild.id, club.channel.id, club.ann.id) == []
    assert not club.bot.tables._cache and not club.bot.publisher._cache
    assert not club.bot.tournament_publisher._cache


async def test_a_server_is_deleted_on_the_hour_however_long_the_bot_was_down(club):
    await club.begin("quest", pace="relaxed")
    await remove_bot(club)
    await club.restart(downtime=30 * DAY - 2 * HOUR)

    await club.env.advance_time(2 * HOUR - 60)
    assert endings(club) == [None]
    await club.env.advance_time(120)

    assert (endings(club), club.sql("SELECT * FROM wake_ups")) == ([], [])


async def test_a_purge_is_done_in_small_steps_survives_a_failure_and_spares_other_servers(
    club, monkeypatch
):
    channel, ann, ben = await another_server(club)
    await club.command(ann, "preferences", channel, pings=False)
    await begin_in(club, channel, ann, ben)
    await resign(club, ben, channel)
    await club.restart()
    theirs = everything(club)
    for member in (club.ann, club.cat):  # Cat never sits down, here or there
        await club.command(member, "preferences", pings=False)
    for game in ("quest", "hobbiton", "quest"):
        await club.begin(game)
        await resign(club, club.ben, club.channel)
    await remove_bot(club)
    steps, purge_tables = [], privacy.purge_tables

    async def fail_once(db, *arguments):
        steps.append(await purge_tables(db, *arguments))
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


@pytest.mark.parametrize("is_the_only_server", [False, True])
async def test_a_removal_while_the_bot_was_down_is_found_at_the_start(club, is_the_only_server):
    if not is_the_only_server:
        await another_server(club)
    await club.begin("quest", pace="relaxed")
    await club.stop_bot()
    club.env.backend.remove_guild(club.guild.id)

    await club.restart(downtime=40 * DAY)

    await club.env.advance_time(29 * DAY)
    until_then = endings(club)
    await club.env.advance_time(2 * DAY)
    assert endings(club) == []
    assert until_then == [None]
    assert on_disk(club.settings.database, club.ann.id, club.ben.id) == []


@pytest.mark.parametrize("while_down", [False, True])
async def test_a_server_that_adds_the_bot_again_in_time_keeps_its_data(club, while_down):
    await club.begin("quest", pace="relaxed")
    invite = await remove_bot(club)
    await club.env.advance_time(29 * DAY)
    if while_down:
        await club.stop_bot()
    invite()
    await (club.restart(downtime=5 * DAY) if while_down else club.env.settle())

    assert club.sql("SELECT * FROM departures") == []
    await club.env.advance_time(3 * DAY)
    await club.get_going()
    assert endings(club) == [None]


@pytest.mark.parametrize("fault", ["unavailable", "partial list", "no list", "no answer"])
async def test_a_doubtful_absence_closes_and_deletes_nothing(club, fault):
    async def list_nothing():
        return []

    await club.begin("quest", pace="relaxed")
    if fault == "unavailable":
        club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    elif fault == "no list":
        club.env.inject_error("GET", "/users/@me/guilds", status=403, code=0, times=None)
    else:
        club.bot.retention._listed = list_nothing
    if fault != "partial list":
        status, code = (403, 0) if fault == "no answer" else (404, 10004)
        route = f"/guilds/{club.guild.id}"
        club.env.inject_error("GET", route, status=status, code=code, times=None)

    await club.env.advance_time(2 * DAY)

    assert (endings(club), club.sql("SELECT * FROM departures")) == ([None], [])
    assert (await club.match()).table.bot_removed_at is None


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
    monkeypatch.setattr(
        privacy, "unused_editions", lambda db: sweeps.append(db) or asyncio.sleep(0, [])
    )
    monkeypatch.setattr(club.bot.database, "maintain", None)
    monkeypatch.setattr(club.bot.database, "write", None)
    await club.env.advance_time(5 * DAY + HOUR)
    monkeypatch.undo()
    assert len(sweeps) == 5
