from engine.model.table import Person
from engine.storage import privacy
from engine.storage.rankings import hall_of_fame
from engine.storage.rankings.hall_of_fame import PAGE_SIZE, Contest
from tests.engine.storage.seasons import GUILD, add_players

CUP = Contest(GUILD, "tournament", "cup", "quest", 100)


async def test_crowning_again_replaces_the_champions_and_nobody_removes_the_contest(database):
    await database.write(add_players, [1, 2, 3])
    for players in ([1], [2, 3], [2, 3], []):
        await database.write(hall_of_fame.crown, CUP, players)
        assert [it.id for it in await database.read(hall_of_fame.champions, CUP)] == players
    assert await database.read(hall_of_fame.page, GUILD, 0) == (0, 1, [])


async def test_a_forgotten_champion_keeps_the_title_without_a_name(database):
    await database.write(add_players, [1, 2])
    await database.write(hall_of_fame.crown, CUP, [1, 2])

    await database.write(privacy.erase, 1, None)

    found = await database.read(hall_of_fame.champions, CUP)
    assert found == [Person(2, 2, "Player 2"), Person(1, None, None)]
    assert await database.read(hall_of_fame.won_by, GUILD, 1) == []
    assert await database.read(hall_of_fame.won_by, GUILD, 2) == [CUP]


async def test_the_hall_has_pages_with_the_newest_first_and_one_server_only(database):
    await database.write(add_players, [1, 2])
    cups = [CUP._replace(key=str(n), ended_at=n) for n in range(PAGE_SIZE + 1)]
    for cup in cups:
        await database.write(hall_of_fame.crown, cup, [1, 2])

    first, last = [await database.read(hall_of_fame.page, GUILD, number) for number in (0, 99)]

    assert [cup for cup, _ in first.rows + last.rows] == cups[::-1]
    assert (last.number, last.pages) == (1, 2)
    assert (await database.read(hall_of_fame.page, GUILD + 1, 0)).rows == []
