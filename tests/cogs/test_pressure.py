"""With the global limit under pressure, a DM panel with no token is edited only when needed."""

import pytest

from bot.delivery.limiter import Limiter
from bot.screens.screen import Action
from tests.club import controls, in_phase


@pytest.fixture(autouse=True)
def under_pressure(monkeypatch):
    monkeypatch.setattr(Limiter, "is_busy", True)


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

    def offered():
        return [control.argument for control in controls(club.dms(decider)[-1], Action.MOVE)]

    assert "attempt" not in offered()
    await club.env.advance_time(21)
    assert "attempt" in offered()
