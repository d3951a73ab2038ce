"""A panel that the bot stops following does not go on showing a secret that has changed."""

from bot.screens.screen import Action
from tests.club import controls, text_of
from tests.cogs.time.watch import MINUTE


def is_closed(panel):
    return controls(panel, Action.HAND) and not controls(panel, Action.MOVE, Action.HELP)


async def test_opening_a_panel_closes_the_last_one_which_leads_to_a_new_one(club, game):
    await club.begin(game)
    start = len(club.private(club.ben))
    await club.command(club.ben, "hand")
    await club.command(club.ben, "hand")
    older, newer = club.private(club.ben)[start:]
    assert is_closed(older) and not is_closed(newer)

    await club.ben.click(older, custom_id=controls(older, Action.HAND)[0].custom_id)
    assert [bool(is_closed(it)) for it in club.private(club.ben)[start:]] == [True, True, False]


async def test_only_a_panel_that_shows_a_bid_is_closed_before_it_goes_out_of_reach(club):
    await club.begin("quest", pace="slow")
    await club.move(club.ann, by_dm=False)
    await club.command(club.ben, "hand")
    await club.env.advance_time(13 * MINUTE)
    assert not is_closed(club.private(club.ann)[-1])

    await club.env.advance_time(2 * MINUTE)

    assert is_closed(club.private(club.ann)[-1])
    assert controls(club.private(club.ben)[-1], Action.MOVE)


async def test_a_dm_with_no_token_follows_a_bid_that_is_changed_elsewhere(club):
    await club.begin("quest", pace="slow")
    await club.move(club.ann)
    await club.env.advance_time(20 * MINUTE)
    before = text_of(club.dms(club.ann)[-1])

    await club.move(club.ann, by_dm=False)

    assert before != text_of(club.dms(club.ann)[-1]) == text_of(club.private(club.ann)[-1])
