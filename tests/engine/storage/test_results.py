import random
import sqlite3
from contextlib import asynccontextmanager, closing

import aiosqlite
import pytest

from engine.model.ratings import Tier
from engine.storage import schema
from engine.storage.rankings import rebuild, results, standings, stats
from engine.storage.rows import fetch_all
from tests.engine.storage.seasons import GUILD, add_players, finish

BOARD = standings.Ranking(GUILD, "quest")
FORGET = "UPDATE players SET user = NULL, name = NULL WHERE id = ?"


@asynccontextmanager
async def new_database():
    async with aiosqlite.connect(":memory:") as db:
        with closing(sqlite3.connect(":memory:")) as empty:
            schema.migrate(empty, 0)
            await db.executescript("\n".join(empty.iterdump()))
        await add_players(db, range(1, 31))
        yield db


@pytest.fixture
async def db():
    async with new_database() as db:
        yield db


def season(games):
    chance = random.Random(1)
    for _ in range(games):
        order = chance.sample([*range(1, 31), "easy", "hard"], chance.randint(3, 5))
        yield {
            "order": order,
            "game": chance.choice(["quest", "quest", "hobbiton"]),
            "resigned": order[-chance.randint(1, 2) :] if chance.random() < 0.3 else (),
            "void": chance.random() < 0.1,
            "casual": chance.random() < 0.1,
        }


async def test_a_rebuild_gives_the_same_ratings_though_players_were_forgotten(db):
    for number, game in enumerate(season(200)):
        await finish(db, **game)
        if number % 40 == 5:
            await db.execute(FORGET, (game["order"][0],))

    stored = await standings.ratings(db, GUILD, "quest")
    assert len(stored) == 30
    assert (await rebuild.replay(db, GUILD, "quest")).ratings == stored


async def test_a_voided_game_might_never_have_been_played_though_others_finish_meanwhile(
    db, monkeypatch
):
    monkeypatch.setattr(rebuild, "PLAYERS_A_WRITE", 4)
    voided, played, later = await finish(db, [1, 2, 3]), [*season(120)][:100], [*season(120)][100:]
    for game in played:
        await finish(db, **game)

    await results.strike(db, voided)
    work = await rebuild.replay(db, GUILD, "quest")
    while work.voided:
        played.append(later.pop())
        await finish(db, **played[-1])
        work = await rebuild.save_some(db, work)

    assert len(played) > 103
    async with new_database() as clean:
        for game in played:
            await finish(clean, **game)
        query = "SELECT * FROM standings WHERE games > 0"
        assert await fetch_all(db, query) == await fetch_all(clean, query)


async def test_a_result_cannot_be_recorded_twice(db):
    with pytest.raises(sqlite3.IntegrityError):
        await results.record(db, await finish(db, [1, 2]))


async def test_an_opponent_who_is_forgotten_and_returns_is_not_a_second_opponent(db):
    for _ in range(5):
        await finish(db, [1, 2])
    await db.execute(FORGET, (2,))

    await finish(db, [1, 3])
    assert (await standings.rating_of(db, 1, "quest")).tier is Tier.PROVISIONAL
    await finish(db, [1, 4])
    assert (await standings.rating_of(db, 1, "quest")).tier is Tier.ESTABLISHED
    assert (await rebuild.replay(db, GUILD, "quest")).unsaved == []


async def test_the_established_rank_first_then_the_provisional_then_the_unrated(db):
    for winner in (2, 2, 2, 3, 4):
        await finish(db, [winner, 1])
    for _ in range(9):
        await finish(db, [5, "easy"])
    await db.execute(FORGET, (3,))

    page = await standings.page(db, BOARD, 5, 0)

    assert [row.user for _, row in page.rows] == [1, 2, 4, 5]
    assert page.own == (4, (5, "Player 5", Tier.UNRATED, 0, 9, 9))


async def test_equals_share_a_place_across_pages_and_a_page_past_the_end_is_the_last(db):
    for winner in range(1, 13):
        await finish(db, [winner, winner + 12])

    page = await standings.page(db, BOARD, 24, 1)

    assert [place for place, _ in page.rows] == [1, 1] + [13] * 8
    assert (page.own[0], page.pages) == (13, 3)
    assert (await standings.page(db, BOARD, 24, 99)).number == 2


async def test_stats_count_levels_streaks_and_meetings(db):
    for order in ([1, 2], [1, "easy", "hard"], [1, "easy", "easy"], ["hard", 2, 1], [1, 3]):
        await finish(db, order)
    await finish(db, [1, 2], void=True)
    await finish(db, [1, 2], void=True, resigned=[2])

    (career,) = await stats.careers(db, GUILD, 1, 2)

    assert (career.wins, career.games, career.best_score) == (4, 5, 20)
    assert career.against_ai == {"easy": (2, 2), "hard": (1, 2)}
    assert (career.streak, career.longest_streak) == (1, 3)
    assert career.meetings == (2, 1, 0)
