"""On a bot with no request to spare, a DM that nobody is waiting for is edited later."""

import pytest

from bot.discord_api.limits import Limiter
from bot.screens.screen import Action
from tests.club import controls, in_phase


@pytest.fixture(autouse=True)
def none_to_spare(monkeypatch):
    monkeypatch.setattr(Limiter, "has_spare", lambda limiter: False)


def offered(club, member):
    return [control.argument for control in controls(club.dms(member)[-1], Action.MOVE)]


async def test_a_new_bid_still_reaches_every_dm(club):
    await club.begin("quest")
    await club.restart()
    before = controls(club.dms(club.ann)[-1], Action.MOVE)
    await club.move(club.ann, by_dm=False)
    await club.move(club.ben, by_dm=False)
    after = controls(club.dms(club.ann)[-1], Action.MOVE)
    assert len(after) == 5
    assert after[0].tag != before[0].tag


async def test_a_challenge_reaches_the_dm_only_with_its_ping(club):
    await club.begin("quest")
    await club.skip(in_phase("offer"))
    (decider,) = await club.awaited()
    assert "attempt" not in offered(club, decider)
    await club.env.advance_time(21)
    assert "attempt" in offered(club, decider)


@pytest.mark.parametrize("restart", [False, True])
async def test_a_dm_that_was_put_off_catches_up_when_there_is_room(club, monkeypatch, restart):
    await club.begin("quest")
    await club.skip(in_phase("offer"))
    (decider,) = await club.awaited()
    assert "attempt" not in offered(club, decider)
    monkeypatch.undo()
    await (club.restart() if restart else club.env.advance_time(16))
    assert "attempt" in offered(club, decider)


async def test_a_dm_that_is_waited_for_and_current_does_not_keep_its_table_unpublished(club):
    await club.begin("quest", people=3)
    await club.restart()
    await club.move(club.ann)
    await club.stop_bot()
    assert club.sql("SELECT * FROM unpublished") == []


async def test_an_idle_dm_keeps_its_table_unpublished_only_until_there_is_room(club, monkeypatch):
    await club.begin("quest", people=3, pace="relaxed")
    await club.move(club.ann)
    await club.restart()
    await club.move(club.ben)
    assert club.sql("SELECT * FROM unpublished")
    monkeypatch.undo()
    await club.env.advance_time(16)
    await club.stop_bot()
    assert club.sql("SELECT * FROM unpublished") == []
