"""Answering an Adventure card in advance."""

import pytest

from bot.screens.screen import Action
from engine.games.quest.attempts import challenge_of
from tests.club import components, controls, labels, text_of, whispered
from tests.cogs.time.watch import makers, pinged, shown


async def at_a_card(club):
    """The members, in the order that the card comes to them."""
    await club.begin("quest", people=3, pace="slow")
    await club.skip(lambda match: len(match.state.queue) == 3)
    match = await club.match()
    by_id = {member.id: member for member in club.members}
    return [by_id[match.user_at(seat)] for seat in match.state.queue]


async def answer(club, member, choice):
    panel = club.dms(member)[-1]
    await member.user.click(panel, custom_id=club.custom_id(panel, choice))


async def decline(club, member):
    await member.click(club.board(), custom_id=club.custom_id(club.board(), "pass"))


@pytest.mark.parametrize("choice", ["pass", "attempt"])
async def test_an_answer_is_private_and_is_played_with_no_wait_and_no_ping(club, choice):
    first, second, _ = await at_a_card(club)
    board, pings, moves = shown(club), pinged(club).count(second.id), len(makers(club))
    await answer(club, second, choice)
    assert f"You will **{choice}**" in text_of(club.dms(second)[-1])
    assert shown(club) == board

    card = (await club.match()).table.round_tag
    await decline(club, first)

    made = club.sql("SELECT move FROM moves WHERE maker = 'advance' ORDER BY number")
    assert made[0] == (choice,)
    assert makers(club)[moves:] == ["person", *["advance"] * len(made)]
    match = await club.match()
    has_won = choice == "attempt" and match.table.round_tag != card  # so a new card goes round
    assert has_won or match.seat_of(second.id) not in match.state.queue
    assert pinged(club).count(second.id) == pings + (second in await club.awaited())


async def test_an_answer_can_be_changed_and_taken_back(club):
    first, second, _ = await at_a_card(club)
    await answer(club, second, "attempt")
    await answer(club, second, "pass")
    assert "You will **pass**" in text_of(club.dms(second)[-1])
    await second.user.click(club.dms(second)[-1], label="Take it back")
    assert "Take it back" not in labels(club.dms(second)[-1])

    await decline(club, first)

    assert await club.awaited() == [second]
    assert "advance" not in makers(club)


async def test_an_answer_lasts_for_one_card(club):
    first, second, third = await at_a_card(club)
    panel = club.dms(second)[-1]
    old_button = controls(panel, Action.ANSWER)[0].custom_id
    await answer(club, second, "pass")
    await answer(club, third, "pass")
    await decline(club, first)
    assert makers(club)[-3:] == ["person", "advance", "advance"]

    assert "moved on" in whispered(await club.forge(second.user, panel, old_button))
    await club.play(until=lambda match: match.state.queue[:1] == (match.seat_of(second.id),))
    assert makers(club).count("advance") == 2


async def give_order(club, member, order):
    panel = club.dms(member)[-1]
    (menu,) = controls(panel, Action.ORDER)
    return await member.user.select(panel, [order], custom_id=menu.custom_id)


def order_shown(club, member):
    (menu,) = (it for it in components(club.dms(member)[-1]) if hasattr(it, "options"))
    return [option.label for option in menu.options if option.default]


async def test_a_standing_order_outlasts_the_card_and_a_restart_until_it_is_taken_back(club):
    _, second, _ = await at_a_card(club)
    await give_order(club, second, "odds:50")
    assert "Your standing order will" in text_of(club.dms(second)[-1])
    await club.restart()
    assert order_shown(club, second) == ["Attempt at 50%+, else pass"]
    seat = (await club.match()).seat_of(second.id)

    def has_played_on(match):
        assert match.state.phase == "bid" or seat not in match.table.waiting
        return len({it.number for it in match.recent if it.maker == "advance"}) > 3

    await club.play(until=has_played_on)
    assert not (await club.match()).table.seats[seat].attendance.missed
    await give_order(club, second, "none")
    assert order_shown(club, second) == []
    assert (await club.match()).hidden.orders == {}


async def test_a_standing_order_asks_before_a_pass_that_ends_the_game(club):
    await club.begin("quest", pace="slow", variants=["short"])

    def is_a_poor_last_chance(match):
        view = match.rules.view(match.state, None)
        is_last = view.phase == "offer" and view.pass_ends_game
        return is_last and challenge_of(view, view.queue[0]).odds().chance < 0.8

    await club.skip(is_a_poor_last_chance)
    (last,) = await club.awaited()
    await give_order(club, last, "odds:90")
    assert await club.awaited() == [last]
    assert "Passing ends the game, so your standing order" in text_of(club.dms(last)[-1])
    await answer(club, last, "pass")
    assert club.results()
