"""Tables that begin with no lobby, and what a policy of their own does for them."""

import asyncio

import pytest
from msgspec.structs import replace

from engine.games.chance import derive_seed
from engine.games.edition import Shelf
from engine.games.registry import GAMES
from engine.model import ending, play
from engine.model.beginning import Plan
from engine.model.policy import POLICIES
from engine.model.ratings import DAILY_CAP
from engine.model.table import Options, Visitor
from engine.records import record
from engine.services.history import History
from engine.services.tables import ChannelTakenError, Tables
from engine.storage.channels import Channel
from engine.storage.history import Query, Visibility
from engine.storage.rows import fetch_all

CHANNEL = Channel(1, 2)
ANN, BEN = Visitor(11, "Ann"), Visitor(12, "Ben")
PLAN = Plan("round 1", GAMES["quest"], derive_seed("a deal"), Options("slow"))


async def commits(database):
    ((count,),) = await database.read(fetch_all, "SELECT commits FROM lineage")
    return count


def in_the_channel(visitor):
    return Visibility(CHANNEL.guild, visitor.user, CHANNEL.id, (CHANNEL.id,), (), (), False)


async def move(tables, match):
    table, seat = match.table, match.awaited_people[0]
    choice = match.rules.moves(match.state, seat)[0]
    return await tables.act(table.id, play.move, match.user_at(seat), table.decision_tag, choice)


async def test_one_commit_makes_a_game_that_can_be_played_after_a_restart(database, tables):
    before, heard = await commits(database), []
    tables.listeners.append(heard.append)

    match = await tables.begin(PLAN, CHANNEL, [ANN, BEN, "hard"])

    assert (await commits(database), heard) == (before + 1, [match])
    restarted = Tables(database, tables.clock, Shelf())
    stored = await restarted.in_channel(CHANNEL.id)
    assert (stored.table, stored.state, stored.people) == (match.table, match.state, match.people)
    assert (await move(restarted, stored)).table.moves == 1


async def test_a_repeat_changes_nothing_at_any_time(database, tables):
    before = await commits(database)

    first, second = await asyncio.gather(*(tables.begin(PLAN, CHANNEL, [ANN, BEN]) for _ in "ab"))
    over = await tables.act(first.table.id, ending.void, "agreed")
    late = await tables.begin(PLAN, Channel(1, 3), [BEN, "easy"])

    assert first is second and late.table == over.table
    assert await commits(database) == before + 2


async def test_one_seed_gives_one_deal(tables):
    def begin(number, seed):
        plan = replace(PLAN, key=str(number), seed=seed)
        return tables.begin(plan, Channel(1, number), [ANN, "normal"])

    first, same = await begin(1, PLAN.seed), await begin(2, PLAN.seed)
    other = await begin(3, derive_seed("another"))

    assert (first.state, first.hidden) == (same.state, same.hidden)
    assert first.state != other.state


async def test_it_counts_towards_the_daily_cap_and_leaves_the_channels_options_alone(tables):
    caps = []
    for number in range(DAILY_CAP + 1):
        match = await tables.begin(replace(PLAN, key=str(number)), Channel(1, number), [ANN, BEN])
        caps.append(match.table.unrated)
    await tables.act(match.table.id, ending.void, "agreed")

    assert caps == [None] * DAILY_CAP + ["cap"]
    assert (await tables.open(Channel(1, number), ANN, PLAN.game)).table.options == Options()


@pytest.mark.parametrize(
    "players", [[ANN], ["easy", "hard"], [ANN, ANN], [ANN, "wizard"], [ANN, *["easy"] * 9]]
)
async def test_impossible_seats_store_nothing(database, tables, players):
    before = await commits(database)
    with pytest.raises(ValueError):
        await tables.begin(PLAN, CHANNEL, players)
    assert await commits(database) == before


async def test_a_public_table_needs_a_free_channel(tables):
    await tables.open(CHANNEL, BEN, PLAN.game)
    with pytest.raises(ChannelTakenError):
        await tables.begin(PLAN, CHANNEL, [ANN, "easy"])


@pytest.fixture
def private(monkeypatch):
    policy = replace(POLICIES["daily"], secrets_open_at=lambda began: began + 60)
    monkeypatch.setitem(POLICIES, "daily", policy)
    return replace(PLAN, kind="daily")


async def test_a_private_table_takes_no_channels_place(tables, private):
    await tables.begin(private, CHANNEL, [ANN, "easy"])
    assert await tables.in_channel(CHANNEL.id) is None

    public = await tables.begin(replace(PLAN, key="public"), CHANNEL, [ANN, BEN])
    await tables.begin(replace(private, key="another"), CHANNEL, [BEN, "easy"])

    assert await tables.in_channel(CHANNEL.id) is public


async def test_a_private_table_opens_only_to_its_player_and_when_its_policy_says(
    database, tables, time, private
):
    history, table_id = History(database, tables), private.table_id
    await tables.begin(private, CHANNEL, [ANN, "easy"])
    await tables.act(table_id, ending.void, "ended")
    assert await history.summary(in_the_channel(ANN), table_id)
    assert await history.story(in_the_channel(ANN), table_id) is None

    time.advance(60)

    story = await history.story(in_the_channel(ANN), table_id)
    assert record.record_of(story.match, story.entries).seed == PLAN.seed
    assert await history.story(in_the_channel(BEN), table_id) is None
    assert (await history.page(in_the_channel(BEN), Query())).games == []
