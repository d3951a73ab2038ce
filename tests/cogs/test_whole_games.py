import pytest

from tests.club import said, text_of


@pytest.mark.parametrize("game", ["hobbiton", "quest"])
async def test_two_people_and_an_ai_play_to_the_leaderboard(club, game):
    await club.begin(game, people=2, ai=1)
    await club.play()

    (result,) = club.results()
    assert "🥇" in text_of(result)
    assert club.boards() == []
    ranking = said(await club.cat.slash(club.channel, "hobbit leaderboard", game=game))
    assert "Ann" in ranking
    assert "Ben" in ranking
