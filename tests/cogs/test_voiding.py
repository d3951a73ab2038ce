"""A finished game that a moderator takes out of the rankings."""

from engine.services import ratings
from engine.storage.errors import StorageError
from tests.club import labels, text_of, whispered
from tests.cogs.privacy.traces import forget, on_disk
from tests.cogs.test_history import open_newest
from tests.cogs.test_ratings import ann_beats_ben
from tests.cogs.time.watch import MINUTE


async def void_newest(club, boss):
    await boss.click(await open_newest(club, boss), label="Void")
    await club.press_private(boss, "Void the game")
    return text_of(club.private(boss)[-1])


async def test_the_posted_result_no_longer_says_who_won(club):
    assert "wins!" in await ann_beats_ben(club)
    await club.restart(downtime=20 * MINUTE)

    await void_newest(club, club.manager())

    (result,) = map(text_of, club.results())
    assert "has since voided" in result
    assert not [sign for sign in ("🏆", "🥇", "1st", "rating", "Most pairs") if sign in result]


async def test_a_voided_game_gives_back_its_turn_of_the_daily_cap(club):
    for _ in range(3):
        await ann_beats_ben(club)
    await void_newest(club, club.manager())

    assert "rating" in await ann_beats_ben(club)


async def test_history_names_the_moderator_until_they_are_forgotten(club):
    await ann_beats_ben(club)
    await void_newest(club, boss := club.manager())
    await club.restart()  # whose sweep deletes players who have no seat
    assert "Voided by **Boss**" in text_of(await open_newest(club, club.cat))

    await forget(club, boss)

    assert "Boss" not in text_of(await open_newest(club, club.cat))
    assert on_disk(club.settings.database, boss.id, "Boss") == []


async def test_history_names_the_moderator_who_ended_a_game(club):
    await club.begin("quest")
    await club.confirm(club.moderator(), "end", "End the game")
    assert "Ended by **Mod**" in text_of(await open_newest(club, club.cat))


async def test_the_confirmation_names_the_game(club):
    await ann_beats_ben(club)
    boss = club.manager()

    question = whispered(await boss.click(await open_newest(club, boss), label="Void"))

    assert all(fact in question for fact in ("Hobbiton", "**Ann**", "**Ben**", "<t:"))
    assert labels(club.private(boss)[-1]) == ["Void the game", "Cancel"]


async def test_an_old_table_that_was_deleted_stays_deleted(club):
    await ann_beats_ben(club)
    for message in club.public():
        await club.moderator().delete(message)
    await club.begin("quest")

    await void_newest(club, club.manager())

    assert [message.id for message in club.public()] == [club.board().id]


async def test_a_rebuild_that_fails_leaves_the_void_standing_and_is_tried_again(club, monkeypatch):
    async def fail(*_):
        raise StorageError("The database refused a write.")

    await ann_beats_ben(club)
    with monkeypatch.context() as patch:
        patch.setattr(ratings, "settle", fail)
        assert "The game is void" in await void_newest(club, club.manager())
    assert club.points()

    await club.env.advance_time(MINUTE)

    assert club.points() == {}
