"""The table stays in sight, and Hobbiton's lifted tokens do not."""

from bot.screens.hobbiton.tokens import EMOJI
from tests.club import components, text_of
from tests.cogs.time.watch import finish_turn, makers, shown


async def chat(club, messages):
    for _ in range(messages):
        await club.eve.send(club.channel, "second breakfast?")


def from_the_bot(club):
    return [m.id for m in club.public() if m.author.id != club.eve.id]


async def test_a_buried_table_moves_between_turns_and_at_most_once_a_minute(club, game):
    await club.begin(game, pace="relaxed")
    first = club.board().id
    await chat(club, 7)
    await finish_turn(club)
    await chat(club, 1)
    await club.env.advance_time(10)
    assert from_the_bot(club) == [first]

    await finish_turn(club)
    second = club.public()[-1].id
    assert from_the_bot(club) == [second] == [club.board().id] != [first]

    await chat(club, 8)
    await club.env.advance_time(50)
    await finish_turn(club)
    assert from_the_bot(club) == [second]
    await club.env.advance_time(10)
    await finish_turn(club)
    assert from_the_bot(club) == [club.public()[-1].id] != [second]


async def test_a_buried_table_stays_put_in_the_middle_of_a_bid_or_turn(club, game):
    await club.begin(game, pace="relaxed")
    board, turn = club.board().id, (await club.match()).table.turn
    await chat(club, 8)
    await club.move((await club.awaited())[0])
    assert (await club.match()).table.turn == turn
    assert club.board().id == board


async def test_a_deleted_lobby_or_table_comes_back_and_can_be_played(club, game):
    moderator = club.moderator()
    await club.open(game)
    await moderator.delete(club.board())
    await club.press(club.ann, "Start")
    old = club.board()
    await moderator.delete(old)

    assert club.board().id != old.id
    assert shown(club) == text_of(old)
    await club.move((await club.awaited())[0])
    assert makers(club) == ["person"]


def story(club):
    return [line for line in shown(club).splitlines() if line.startswith("> ")]


async def test_lifted_tokens_stay_until_the_next_persons_turn_has_ended(club):
    await club.begin("hobbiton", pace="relaxed")
    await finish_turn(club)
    (line,) = story(club)
    assert "lifts" in line
    await club.env.advance_time(600)
    assert story(club) == [line]

    await finish_turn(club)

    assert len(story(club)) == 1
    assert line not in "\n".join(map(text_of, club.public()))
    faces = [button.emoji.name for button in components(club.board()) if button.emoji]
    assert faces and not set(faces) & set(EMOJI.values())


async def test_lifted_tokens_stay_for_five_seconds_however_quick_the_next_person(club):
    await club.begin("hobbiton", pace="relaxed")
    await finish_turn(club)
    (line,), lifted_at = story(club), club.env.now()
    await finish_turn(club)
    assert line in story(club)

    await club.env.advance_time(10)

    assert line not in story(club)
    assert (club.board().edited_at - lifted_at).total_seconds() >= 5
