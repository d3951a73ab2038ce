import pytest

from tests.cogs.time.watch import miss, shown


@pytest.mark.parametrize("votes_before_leaving", [0, 1])
async def test_someone_who_left_the_server_while_away_does_not_block_a_vote_to_end(
    club, votes_before_leaving
):
    await club.begin("quest", people=3)
    await miss(club, club.cat)
    await miss(club, club.cat)
    votes = [(club.ann, "Ask to call it off"), (club.ben, "Agree to call it off")]

    for number, (member, label) in enumerate(votes):
        if number == votes_before_leaving:
            assert "The AI plays for **Cat**" in shown(club)
            club.guild.remove_member(club.cat)
        await club.confirm(member, "end", label)

    assert club.sql("SELECT ending FROM tables") == [("agreed",)]
    losers = "SELECT name FROM seats JOIN players ON id = player WHERE forfeit = 'resigned'"
    assert club.sql(losers) == [("Cat",)]
