"""What players meet after a backup has been put back."""

import shutil

import pytest

from engine.storage import backup, restore
from tests.club import text_of
from tests.cogs.privacy.traces import forget, kick
from tests.cogs.time.watch import DAY, HOUR, MINUTE, pinged
from tests.tournament import Cup

pytestmark = pytest.mark.unhurried


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.db"


async def put_back(club, file, by_hand=False):
    await club.stop_bot()
    if by_hand:
        shutil.copyfile(file, club.settings.database)
    else:
        restore.restore(club.settings.database, file)
    await club.restart()


async def test_nobody_is_timed_out_before_they_have_seen_it_and_nobody_is_rated(club, file):
    await club.begin("quest")
    await club.get_going()
    backup.back_up(club.settings.database, file)
    await club.move((await club.awaited())[0])
    await put_back(club, file)
    moves = (await club.match()).table.moves

    await club.env.advance_time(3 * DAY)

    assert (await club.match()).table.moves == moves
    assert "so it is unrated" in text_of(club.board())
    await club.press(club.ann, "My hand")
    await club.press(club.ben, "My hand")
    await club.env.advance_time(121)
    assert (await club.match()).table.moves > moves
    await club.confirm(club.ben, "leave", "Resign")
    assert (club.placings()["Ann"][0], club.points()) == (1, {})


async def test_whoever_was_forgotten_since_the_backup_stays_forgotten(club, file):
    await club.begin("quest", people=3)
    await club.command(club.cat, "preferences", dms=False)
    backup.back_up(club.settings.database, file)
    await forget(club, club.cat)

    await put_back(club, file)

    assert club.sql("SELECT * FROM players WHERE user = ? OR name = 'Cat'", club.cat.id) == []
    assert club.sql("SELECT * FROM preferences") == []
    assert club.sql("SELECT discord_language FROM players WHERE user IS NULL") == [(None,)]
    assert len((await club.match()).table.people) == 2
    assert "Cat" not in text_of(club.board())


async def test_the_private_games_of_the_forgotten_do_not_come_back(club, file):
    await club.command(club.ann, "practice")
    for command in ("practice", "learn", "daily"):
        await club.command(club.cat, command)
    backup.back_up(club.settings.database, file)
    await forget(club, club.cat)

    await put_back(club, file)

    owners = "SELECT user FROM tables LEFT JOIN players ON players.id = private_to"
    assert club.sql(owners) == [(club.ann.id,)]


async def test_after_a_copy_by_hand_nobody_is_pinged_who_may_have_been_forgotten(club, file):
    await club.begin("quest", people=3, pace="slow")
    backup.back_up(club.settings.database, file)
    await forget(club, club.cat)
    await club.stop_bot()
    seen = {message.id for message in club.public()}

    await put_back(club, file, by_hand=True)
    for _ in range(13):
        await club.env.advance_time(DAY / 2)

    news = [message for message in club.public() if message.id not in seen]
    assert not [message for message in news if f"<@{club.cat.id}>" in message.content]
    assert "so it is unrated" in text_of(club.board())


async def test_nor_does_a_tournament_notify_them_though_it_does_whoever_has_clicked(club, file):
    cup = Cup(club)
    await cup.open("quest")
    backup.back_up(club.settings.database, file)
    await forget(club, club.cat)
    await put_back(club, file, by_hand=True)

    await cup.press(club.ann, "Join")
    await cup.press(cup.organiser, "Start")
    assert pinged(club) == [club.ann.id] and club.dms(club.ann) and not club.dms(club.ben)
    await club.env.advance_time(MINUTE)
    for member in (club.ann, club.ben):
        await club.move(member, cup.threads[0], by_dm=False)
    await club.env.advance_time(HOUR / 3)

    assert set(pinged(club)) == {club.ann.id, club.ben.id} and not club.dms(club.cat)
    assert len(cup.stored.rounds) > 1 and len(cup.stored.in_doubt) == 2


async def test_a_tournaments_message_goes_back_too_without_whoever_was_forgotten(club, file):
    cup = Cup(club, people=3)
    await cup.open()
    backup.back_up(club.settings.database, file)
    await forget(club, club.cat)
    await cup.press(club.ben, "Leave")

    await put_back(club, file)

    assert "Ann, Ben" in cup.shown and "2 of 32" in cup.shown and not cup.stored.in_doubt


async def test_a_deleted_server_that_had_only_settings_is_deleted_again(club, file):
    await club.set_up(game="hobbiton")
    backup.back_up(club.settings.database, file)
    kick(club)
    await club.env.settle()
    await club.restart(downtime=31 * DAY)
    assert club.sql("SELECT * FROM server_settings") == []

    await put_back(club, file)

    assert club.sql("SELECT * FROM server_settings") == []
