import asyncio

import pytest
from msgspec.json import encode

from engine.games.registry import GAMES
from engine.model import lobby
from engine.model.refusals import RefusalError
from engine.model.table import Visitor
from engine.storage.channels import Channel

CHANNEL = Channel(1, 2)
ANN, BEN = Visitor(11, "Ann"), Visitor(12, "Ben")
QUEST = GAMES["quest"]


def nothing(match):
    pass


@pytest.fixture
async def opened(tables):
    return await tables.open(CHANNEL, ANN, QUEST)


async def test_a_click_is_seen_at_once_and_changes_no_committed_match(tables, time, opened):
    before = encode(opened.table)
    time.advance(5)

    tables.note_click(opened, ANN.user)

    assert encode(opened.table) == before
    assert tables.view_for(opened, BEN.user).table.seats[0].seen_at == 1005


async def test_a_click_during_a_commit_is_stored_by_the_next(tables, time, opened):
    drafted = asyncio.Event()
    in_flight = asyncio.create_task(tables.act(opened.table.id, lambda match: drafted.set()))
    await drafted.wait()
    time.advance(5)

    tables.note_click(opened, ANN.user)

    await in_flight
    assert (await tables.act(opened.table.id, nothing)).table.seats[0].seen_at == 1005


async def test_a_click_outlasts_a_refusal(tables, time, opened):
    time.advance(5)
    tables.note_click(opened, ANN.user)

    with pytest.raises(RefusalError):
        await tables.act(opened.table.id, lobby.leave, BEN.user)

    assert (await tables.act(opened.table.id, nothing)).table.seats[0].seen_at == 1005
