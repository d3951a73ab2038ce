import random
import re

from engine.model.seasons import MOST_LEAD, end_of, start_of
from engine.storage import channels, privacy, schema
from engine.storage.channels import Channel
from engine.storage.rankings import hall_of_fame, results, seasons, standings
from engine.storage.rankings.seasons import Season, Stage
from engine.storage.rows import fetch_all
from tests.engine.storage.seasons import GUILD, add_players, finish

MARCH = Season(GUILD, "2026-03")
AT, END = start_of(MARCH.month), end_of(MARCH.month)
SCORES = "SELECT player, game, period, points FROM standings WHERE period != 'all' ORDER BY 1, 2, 3"


async def titles(database):
    found = await database.read(seasons.titles, MARCH)
    return [([person.id for person in it.champions], it.points) for it in found]


async def test_the_upgrade_scores_games_as_they_were_scored_one_by_one_with_voids(database):
    async def play(db):
        chance = random.Random(1)
        await add_players(db, range(1, 6))
        for _ in range(120):
            order = chance.sample(range(1, 6), chance.randint(2, 4))
            table = await finish(
                db,
                sorted(order) if chance.random() < 0.6 else [*order, "easy"],
                at=chance.choice([AT, AT, END - 0.5, END]),
                game=chance.choice(["quest", "quest", "hobbiton"]),
                resigned=chance.sample(order, chance.choice([0, 0, 1, 2])),
                void=chance.random() < 0.15,
                casual=chance.random() < 0.1,
            )
            if chance.random() < 0.2:
                await results.strike(db, table)

    async def score_again(db):
        (file,) = (it for it in schema.MIGRATIONS if it.name.endswith("_seasons.sql"))
        await db.execute("DELETE FROM leads")
        await db.execute("UPDATE standings SET points = 0")
        for statement in re.findall(
            r"^(?:INSERT INTO leads|UPDATE standings).*?;", file.read_text(), re.M | re.S
        ):
            await db.execute(statement)

    await database.write(play)
    live = await database.read(fetch_all, SCORES)
    assert await database.read(fetch_all, f"SELECT 1 FROM leads WHERE lead > {MOST_LEAD}")

    await database.write(score_again)

    assert await database.read(fetch_all, SCORES) == live


async def test_equal_points_share_a_place_and_the_title_whatever_the_wins(database):
    await database.write(add_players, [1, 2, 3, 4])
    for order in ([1, 2], [3, 4], [3, 4], [4, 3]):
        await database.write(finish, order, AT)

    page = await database.read(standings.page, standings.Ranking(GUILD, "quest", MARCH.month), 1, 0)
    await database.write(seasons.close, MARCH, Stage.CLOSED, END)

    assert [(place, row.user) for place, row in page.rows] == [(1, 3), (1, 1), (3, 4), (3, 2)]
    assert page.own[0] == 1
    assert await titles(database) == [([1, 3], 1)]


async def test_who_can_be_champion_is_settled_at_the_close(database):
    await database.write(add_players, [1, 2, 3, 4])
    games = [await database.write(finish, it, AT) for it in ([1, 2, 3, 4], [1, 2, 3, 4], [3, 4])]
    await database.write(privacy.erase, 1, None)
    await database.write(seasons.close, MARCH, Stage.CLOSED, END)
    assert await titles(database) == [([2], 2)]
    await database.write(privacy.erase, 2, None)

    await database.write(results.strike, games[2])

    assert await titles(database) == [([2], 2)]
    for game in games[:2]:
        await database.write(results.strike, game)
    assert (await database.read(hall_of_fame.page, GUILD, 0)).rows == []


async def test_unrated_games_open_no_season(database):
    await database.write(add_players, [1, 2])
    await database.write(finish, [1, "easy"], AT)
    await database.write(lambda db: finish(db, [1, 2], AT, casual=True))
    assert await database.read(seasons.status, MARCH) is None


async def test_a_void_during_an_announcement_keeps_the_wake_up(database):
    await database.write(add_players, [1, 2])
    table = await database.write(finish, [1, 2], AT)
    await database.write(seasons.close, MARCH, Stage.CLOSED, END)
    shown = await database.read(seasons.status, MARCH)
    await database.write(results.strike, table)

    await database.write(seasons.rest, MARCH, shown.revision)

    assert await database.read(fetch_all, "SELECT job FROM wake_ups") == [("season",)]


async def test_threads_count_for_their_channel_and_come_after_every_channel(database):
    async def play(db):
        await add_players(db, [1, 2])
        await channels.save(db, *(Channel(GUILD, n, "public_thread", 10) for n in (11, 12)))
        for channel, at in ((11, AT), (11, AT), (12, AT), (20, AT), (20, AT + 1), (30, END)):
            table = await finish(db, [1, 2], at)
            await db.execute("UPDATE tables SET channel = ? WHERE id = ?", (channel, table.id))

    await database.write(play)

    assert await database.read(seasons.busiest_channels, MARCH) == [10, 20, 11, 12]
