"""Among thousands of players, whose rows SQLite has moved, the erased are soon in no byte."""

import sqlite3
from contextlib import closing
from itertools import count

from engine.model.schedule import DAY, HOUR
from engine.storage import people, privacy
from engine.storage.errors import StorageError
from engine.storage.rows import fetch_one
from tests.cogs.privacy.traces import (
    CROWD,
    another_server,
    backup_reading,
    everything,
    forget,
    kick,
    on_disk,
    store_crowd,
)


async def moved_members(club):
    """Those of a crowd who are in the file more than once."""
    users = [club.env.create_user(name) for name in CROWD]
    moved = store_crowd(club.settings.database, club.guild.id, [user.id for user in users])
    return [club.guild.add_member(users[number]) for number in moved]


async def has_foreign_keys(db):
    return (await fetch_one(db, "PRAGMA foreign_keys"))[0]


def left_of(club, members):
    return on_disk(club.settings.database, *(it for m in members for it in (m.id, m.name)))


async def forget_moved_members(club):
    members = (await moved_members(club))[:3]
    for member in members:
        await forget(club, member)
    assert left_of(club, members), "the erasure alone was enough, so this shows nothing"
    return members


async def test_it_takes_under_an_hour_and_changes_no_row(club, monkeypatch):
    monkeypatch.setattr(people, "_new_id", count(1).__next__)  # so the pages are always the same
    await club.begin("quest", pace="relaxed")
    await club.get_going()
    await club.env.advance_time(HOUR)
    members = await forget_moved_members(club)
    before = everything(club)

    await club.env.advance_time(HOUR / 4)

    assert left_of(club, members) == []
    assert before["wake_ups"] and everything(club) == before | {"wake_ups": set()}
    assert club.sql("PRAGMA integrity_check") == [("ok",)]
    assert club.bot.tables.clock.is_running
    assert await club.bot.database.maintain(has_foreign_keys)
    await club.move((await club.awaited())[0])


async def test_a_restart_before_the_scrub_does_not_lose_it(club):
    members = await forget_moved_members(club)

    await club.restart()

    assert left_of(club, members) == []


async def test_nor_does_a_sweep_that_keeps_failing(club, monkeypatch):
    def fail(*_):
        raise StorageError("The database is locked.")

    members = await forget_moved_members(club)
    monkeypatch.setattr(privacy, "seatless_players", fail)
    await club.restart()

    await club.env.advance_time(HOUR)

    assert left_of(club, members) == []


async def test_it_waits_for_a_backup_and_is_then_done(club):
    member, *_ = await moved_members(club)
    with backup_reading(club.settings.database):
        await forget(club, member)
        await club.env.advance_time(HOUR / 4)
        assert left_of(club, [member])
        assert club.bot.tables.clock.is_running

    await club.env.advance_time(HOUR / 4)

    assert left_of(club, [member]) == []


async def test_a_deleted_servers_people_go_and_the_others_stay(club):
    """It is a small server, since deleting many rows would happen to rewrite most pages."""
    channel, *_ = await another_server(club)
    users = [10**18 + number for number in range(len(CROWD))]
    moved = store_crowd(club.settings.database, channel.guild.id, users)
    with closing(sqlite3.connect(club.settings.database)) as db, db:
        db.executemany("DELETE FROM seats WHERE seat = ?", zip(moved))
        ours = [(club.guild.id, users[number]) for number in moved]
        db.executemany("UPDATE players SET guild = ? WHERE user = ?", ours)
    kick(club)
    await club.env.settle()

    await club.restart(downtime=30 * DAY)

    traces = [trace for number in moved for trace in (users[number], CROWD[number])]
    assert on_disk(club.settings.database, *traces) == []
    others = "SELECT user FROM players JOIN preferences USING (user)"
    assert len(club.sql(others)) == len(CROWD) - len(moved)
