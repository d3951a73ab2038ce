import asyncio
import dataclasses
from copy import deepcopy

import pytest
from msgspec.structs import replace

from engine.games.edition import Shelf, built_in
from engine.games.registry import GAMES
from engine.model import ending, lobby, play, presence
from engine.model.ratings import DAILY_CAP
from engine.model.table import Visitor
from engine.model.table_time import TableClock
from engine.services.tables import ChannelTakenError, Tables
from engine.storage import matches
from engine.storage.channels import Channel
from engine.storage.errors import ConflictError

GUILD, CHANNEL = 1, 2
ANN, BEN = Visitor(11, "Ann"), Visitor(12, "Ben'); DROP TABLE players; --")
QUEST = GAMES["quest"]


def service(database, shelf=None):
    """Each has a cache and locks of its own, as after a restart."""
    return Tables(database, TableClock(lambda: 1000.0, lambda: 0.0, None), shelf or Shelf())


async def begin(tables, game=QUEST, edition=None):
    table_id = (await tables.open(Channel(GUILD, CHANNEL), ANN, game)).table.id
    await tables.act_as(BEN, table_id, lobby.join)
    await tables.act(table_id, lobby.set_edition, ANN.user, tables.shelf, edition)
    return await tables.act(table_id, lobby.start, ANN.user, tables.shelf)


async def move(tables, match):
    table, seat = match.table, match.table.waiting[0]
    choice = match.rules.moves(match.state, seat)[0]
    return await tables.act(table.id, play.move, match.user_at(seat), table.decision_tag, choice)


def stored(match):
    return match.table, match.people, match.edition, match.hidden, match.state, match.recent


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_a_game_loads_as_it_was_saved_after_every_move(database, game):
    tables = service(database)
    match = await begin(tables, game)
    for _ in range(40):
        match = await move(tables, match)
        assert stored(await database.read(matches.load, match.table.id)) == stored(match)
        if match.table.result:
            break


async def test_a_cancelled_callers_commit_still_reaches_the_cache_and_the_listeners(
    database, monkeypatch
):
    tables, announced = service(database), []
    match = await begin(tables)
    tables.listeners.append(announced.append)
    saving, cancelled, save = asyncio.Event(), asyncio.Event(), matches.save

    async def slow_save(*arguments):
        saving.set()
        await cancelled.wait()
        return await save(*arguments)

    monkeypatch.setattr(matches, "save", slow_save)
    caller = asyncio.create_task(move(tables, match))
    await saving.wait()
    caller.cancel()
    await asyncio.wait([caller])
    cancelled.set()
    await tables.close()

    cached = await tables.get(match.table.id)
    assert caller.cancelled()
    assert (cached.table.moves, announced) == (1, [cached])
    assert stored(await database.read(matches.load, match.table.id)) == stored(cached)


async def test_saving_returns_the_cap_and_the_ratings_and_changes_nothing_that_it_is_given(
    database, monkeypatch
):
    tables, save = service(database), matches.save

    async def checked_save(db, match, before, wake_at):
        given = deepcopy([match.table, match.people, before and before.table])
        saved = await save(db, match, before, wake_at)
        assert [match.table, match.people, before and before.table] == given
        return saved

    monkeypatch.setattr(matches, "save", checked_save)
    outcomes = []
    for _ in range(DAILY_CAP + 1):
        match = await begin(tables)
        while not all(seat.has_moved for seat in match.table.seats):
            match = await move(tables, match)
        table = (await tables.act(match.table.id, presence.resign, BEN.user)).table
        outcomes.append((table.cap, all(placing.rating for placing in table.result.placings)))

    assert outcomes == [(None, True)] * DAILY_CAP + [("cap", False)]


async def test_of_two_starts_at_once_the_second_is_shown_the_first(database):
    tables = service(database)
    starts = (tables.open(Channel(GUILD, CHANNEL), host, QUEST) for host in (ANN, BEN))
    first, second = await asyncio.gather(*starts, return_exceptions=True)

    assert isinstance(second, ChannelTakenError)
    assert second.table == first.table


async def test_the_database_itself_allows_one_open_table_a_channel(database):
    tables = service(database)
    first = await tables.open(Channel(GUILD, CHANNEL), ANN, QUEST)
    second = dataclasses.replace(first, table=replace(first.table, id="second"))
    with pytest.raises(ConflictError):
        await database.write(matches.save, second, None, None)

    await tables.act(first.table.id, ending.void, "closed")
    await database.write(matches.save, second, None, None)
    assert await database.read(matches.open_in_channel, CHANNEL) == "second"


async def test_a_write_from_an_outdated_copy_overwrites_nothing(database):
    tables, other = service(database), service(database)
    match = await begin(tables)
    await other.get(match.table.id)
    newest = await move(tables, match)

    with pytest.raises(ConflictError):
        await other.act(match.table.id, ending.void, "ended")
    assert stored(await other.get(match.table.id)) == stored(newest)


async def test_an_older_state_is_upgraded_step_by_step_and_only_once(database, monkeypatch):
    match, version = await begin(service(database)), QUEST.state_version
    upgrades = {
        version: lambda state: state | {"smaug": state["smaug"] + 1},
        version + 1: lambda state: state | {"smaug": state["smaug"] * 2},
    }
    later = dataclasses.replace(QUEST, state_version=version + 2, state_upgrades=upgrades)
    monkeypatch.setitem(GAMES, "quest", later)
    expected = (match.state.smaug + 1) * 2

    assert (await move(service(database), match)).state.smaug == expected
    assert (await service(database).get(match.table.id)).state.smaug == expected


@pytest.mark.parametrize("shelf_later", [{}, {"house": built_in(QUEST)}], ids=["gone", "changed"])
async def test_a_game_keeps_the_edition_it_began_with(database, shelf_later):
    house = replace(built_in(QUEST), name="House", smaug_steps=3)
    match = await begin(service(database, Shelf({"house": house})), edition="house")

    match = await move(service(database, Shelf(shelf_later)), match)

    assert match.rules.view(match.state, None).edition == house != built_in(QUEST)
