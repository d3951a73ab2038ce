"""With the global limit under pressure, or the bot behind, what can wait or go round does."""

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


async def test_a_ping_goes_by_the_boards_token_and_is_removed_by_it(club):
    await club.begin("hobbiton")
    (decider,) = await club.awaited()
    before = len(club.env.http_requests)
    await club.env.advance_time(21)
    assert club.public()[-1].content.startswith(decider.mention)
    await club.play(until=lambda match: match.table.notice is None)
    assert club.public() == [club.board()]
    assert not [r for r in club.env.http_requests[before:] if r.path.startswith("/channels")]


async def test_while_the_bot_is_behind_an_onlookers_panel_waits_but_a_bidders_does_not(
    club, monkeypatch
):
    await club.begin("quest", people=3)
    monkeypatch.setattr("bot.delivery.panels.BEHIND", 0)
    await club.move(club.ann)
    await club.move(club.ben)
    assert "You bid" in club.dms(club.ben)[-1].content
    assert "have bid" not in club.dms(club.ann)[-1].content
    await club.env.advance_time(16)
    assert "have bid" in club.dms(club.ann)[-1].content


@pytest.mark.parametrize("restart", [False, True])
async def test_a_dm_that_was_put_off_catches_up_when_the_pressure_ends(club, monkeypatch, restart):
    await club.begin("quest")
    await club.skip(in_phase("offer"))
    (decider,) = await club.awaited()
    assert "attempt" not in [c.argument for c in controls(club.dms(decider)[-1], Action.MOVE)]
    monkeypatch.setattr(Limiter, "is_busy", False)
    await (club.restart() if restart else club.env.advance_time(16))
    assert "attempt" in [c.argument for c in controls(club.dms(decider)[-1], Action.MOVE)]


async def test_a_dm_with_nothing_new_to_press_does_not_keep_its_table_unpublished(club):
    await club.begin("quest", people=3)
    await club.restart()
    await club.move(club.ann)
    await club.stop_bot()
    assert club.sql("SELECT * FROM unpublished") == []
