import pytest

from tests.club import is_over, open_club, said, text_of


async def assert_on_the_leaderboard(club, game, *names):
    (result,) = club.results()
    assert [message.id for message in club.public()[1:]] == [result.id]
    assert club.boards() == []
    verdict = text_of(result).splitlines()[1]
    assert "🏆" in verdict
    ranking = said(await club.command(club.cat, "leaderboard", game=game))
    for name in names:
        record = "1 win" if f"**{name}**" in verdict else "0 wins"
        assert f"{name}**: {record} in 1 game" in ranking


@pytest.mark.parametrize(("game", "dms"), [("hobbiton", 0), ("quest", 1)])
async def test_two_people_and_an_ai_play_to_the_leaderboard(club, game, dms):
    await club.begin(game, people=2, ai=1)
    await club.play()

    await assert_on_the_leaderboard(club, game, "Ann", "Ben")
    assert len(club.dms(club.ann)) == len(club.dms(club.ben)) == dms
    assert all("Game over" in text_of(dm) for dm in club.dms(club.ann))


async def test_closed_dms_get_one_private_hint_and_the_game_goes_on_to_its_end(club):
    for member in (club.ann, club.ben):
        path = f"/channels/{member.user.dm_channel.id}/messages"
        club.env.inject_error("POST", path, status=403, code=50007, times=None)

    def hints(member):
        return sum("cannot DM you" in text_of(message) for message in club.private(member))

    await club.begin("quest")
    assert hints(club.ann) == hints(club.ben) == 1
    await club.play(by_dm=False, until=lambda match: match.table.moves > 10)
    await club.skip(is_over, short_by=10)
    await club.play(by_dm=False)

    await assert_on_the_leaderboard(club, "quest", "Ann", "Ben")
    assert hints(club.ann) == hints(club.ben) == 1
    assert club.dms(club.ann) == []


@pytest.mark.parametrize("game", ["hobbiton", "quest"])
async def test_an_ai_turn_that_is_due_at_a_restart_is_played_unprompted(club, game):
    await club.begin(game, people=1, ai=1)
    stopped_at = []

    def only_the_ai_may_move(match):
        stopped_at.append(match.table.moves)
        return match.table.waiting and not match.awaited_people

    await club.skip(only_the_ai_may_move)

    assert club.sql("SELECT maker FROM moves WHERE number = ?", stopped_at[-1] + 1) == [("ai",)]
    moves = (await club.match()).table.moves
    await club.move(club.ann)
    assert (await club.match()).table.moves > moves


@pytest.mark.parametrize("game", ["hobbiton", "quest"])
async def test_one_person_finishes_a_game_against_an_ai_in_a_worker_process(tmp_path, seeded, game):
    async with open_club(tmp_path / "hobbit.db", unhurried=True, workers=1) as club:
        await club.begin(game, people=1, ai=1)
        await club.skip(is_over, short_by=12)
        ai_moves = "SELECT count(*) FROM moves WHERE maker = 'ai'"
        before = club.sql(ai_moves)
        await club.play()

        assert club.sql(ai_moves) > before
        await assert_on_the_leaderboard(club, game, "Ann")
