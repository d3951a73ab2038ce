import pytest

from tests.club import is_over, labels, said, text_of, whispered


def result_text(club):
    (result,) = club.results()
    assert club.boards() == []
    return text_of(result)


async def ranking(club, game="quest"):
    return said(await club.command(club.eve, "leaderboard", game=game))


@pytest.mark.parametrize(
    ("game", "words"), [("hobbiton", "on Dwarves, so most tokens"), ("quest", "on jewels, so most")]
)
async def test_the_result_gives_the_standings_and_the_tie_break(club, game, words):
    def won_on_the_tie_break(match):
        if not is_over(match):
            return False
        one, other = (placing.score for placing in match.table.result.placings)
        return one[0] == other[0] and one[1] != other[1]

    await club.begin(game)
    ((user, move),) = await club.skip(won_on_the_tie_break, short_by=1)
    (member,), match = await club.awaited(), await club.match()
    assert member.id == user
    custom_id = f"h:{match.table.id}:m:{match.table.decision_tag}:{move}"
    await club.forge(member, club.board(), custom_id)

    over = await club.bot.tables.get(match.table.id)
    standings = sorted(
        (placing.score, over.people[seat.player].name)
        for placing, seat in zip(over.table.result.placings, over.table.seats, strict=True)
    )
    lines = result_text(club).splitlines()
    for medal, ((score, tie_break), name) in zip("🥈🥇", standings, strict=True):
        (line,) = (line for line in lines if line.startswith(medal))
        assert f"**{name}**" in line
        assert f": {score} " in line
        assert f", {tie_break} " in line
    assert words in result_text(club).split("\n\n")[1].splitlines()[-1]


async def test_when_one_of_two_people_leaves_the_other_wins_in_this_server_only(club):
    await club.begin("quest", people=2, ai=1)
    before = club.stored()
    assert "you rank last" in whispered(await club.command(club.ann, "leave"))
    assert club.stored() == before

    await club.press_private(club.ann, "Resign")

    assert "**Ben** wins" in result_text(club)
    assert club.placings() == {"Ann": (3, "resigned", 0), "Ben": (1, None, 1)}
    assert "1. Ben**: 1 win in 1 game" in await ranking(club)
    assert "Ann**: 0 wins" in whispered(await club.cat.click(*club.results(), label="Leaderboard"))
    assert "Ben" not in await ranking(club, "hobbiton")
    bree = club.env.create_guild("Bree")
    inn, ben = bree.create_text_channel("inn"), bree.add_member(club.ben.user)
    assert "Ben" not in said(await club.command(ben, "leaderboard", inn))


async def test_the_ai_plays_a_leavers_seat_while_two_people_remain_and_they_rank_last(club):
    await club.begin("quest", people=3)
    await club.confirm(club.ann, "end", "Resign")

    assert "**Ann** has bid" in text_of(club.board())
    assert "no seat" in whispered(await club.press(club.ann, "My hand"))
    assert labels(club.dms(club.ann)[0]) == ["Go to the table"]

    def ann_scores_most(match):
        if not is_over(match):
            return False
        best = max(match.table.result.placings, key=lambda placing: placing.score)
        return best.forfeit == "resigned"

    await club.skip(ann_scores_most)
    assert club.placings()["Ann"] == (3, "resigned", 0)
    assert "resigned" in result_text(club)


async def test_a_game_is_void_once_every_person_agrees_to_end_it(club):
    await club.begin("quest", people=2, ai=1)
    await club.confirm(club.ann, "end", "Ask to call it off")
    assert "already agreed" in whispered(await club.command(club.ann, "end"))
    assert "So far: **Ann**" in text_of(club.board())

    await club.press(club.ben, "Agree to end")
    await club.press_private(club.ben, "Agree to call it off")

    assert "agreed to call it off. The game is void." in result_text(club)
    assert "Ann" not in await ranking(club)


@pytest.mark.parametrize("command", ["leave", "end"])
async def test_a_game_is_void_when_its_only_person_says(club, command):
    await club.begin("quest", people=1, ai=1)
    await club.confirm(club.ann, command, "End the game")

    assert "The game is void." in result_text(club)
    assert "Ann" not in await ranking(club)


async def test_a_moderator_who_is_not_playing_voids_a_game_and_a_bystander_cannot(club):
    await club.begin("quest")
    assert "Only the players" in whispered(await club.command(club.cat, "end"))
    assert "no seat" in whispered(await club.command(club.cat, "leave"))

    await club.confirm(club.moderator(), "end", "End the game")

    assert "A moderator ended it. The game is void." in result_text(club)


async def test_a_moderator_who_plays_or_has_resigned_cannot_void_the_game(club):
    moderator = club.moderator()
    await club.open("quest")
    await club.press(moderator, "Join")
    await club.press(club.ann, "Start")

    await club.confirm(moderator, "end", "Ask to call it off")
    await club.confirm(moderator, "leave", "Resign")

    assert "Only the players" in whispered(await club.command(moderator, "end"))
    assert not is_over(await club.match())


@pytest.mark.parametrize("deleted", ["channel", "thread", "thread's parent"])
async def test_a_game_is_void_but_a_resignation_stands_after_deleting_its(club, deleted):
    parent = club.guild.create_text_channel("doomed")
    place = parent if deleted == "channel" else club.thread(parent)
    await club.begin("quest", people=3, channel=place)
    await club.command(club.cat, "leave", place)
    await club.press_private(club.cat, "Resign", place)

    club.env.backend.delete_channel(place.id if deleted == "thread" else parent.id)
    await club.env.settle()

    assert club.sql("SELECT ending FROM tables") == [("channel_gone",)]
    standings = await ranking(club)
    assert "Cat**: 0 wins in 1 game" in standings
    assert "Ann" not in standings
    assert "Game over" in text_of(club.dms(club.ann)[0])
