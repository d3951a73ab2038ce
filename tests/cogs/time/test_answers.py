"""Answering an Adventure card in advance."""

from statistics import mean

import pytest

from bot.screens.screen import Action
from engine.games.chance import derive_seed
from engine.games.edition import Shelf
from engine.games.quest.attempts import challenge_of
from engine.model import lobby, play, schedule
from engine.services.thinking import question_for, think
from tests.club import controls, labels, text_of, whispered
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


def intention(match, seat):
    view = match.rules.view(match.state, seat)
    return "attempt" if challenge_of(view, seat).odds().chance >= 0.5 else "pass"


def count_waits(match, answer_early):
    """Turns at which the table stands still for a person. A whole bid is one."""
    table, waits = match.table, set()
    while table.status == "playing":
        for seat in match.state.queue[1:] if answer_early else ():
            if table.game.advance.offered(match.rules.view(match.state, seat)):
                choice = intention(match, seat)
                play.answer_in_advance(match, match.user_at(seat), table.round_tag, choice)
        seat, maker = schedule.automatic_move(match, match.now) or (table.waiting[0], "person")
        choice = None if match.state.phase == "bid" else intention(match, seat)
        move = think(question_for(match, seat, "normal", [], choice)).move
        if maker == "person":
            waits.add(table.turn)
            play.move(match, match.user_at(seat), table.decision_tag, move)
        else:
            play.move_automatically(match, table.decision_tag, seat, maker, move)
    return len(waits)


async def test_answers_cut_the_waits_of_a_slow_four_person_quest(club, monkeypatch):
    await club.open("quest", people=4, pace="slow")
    opened, waits = await club.match(), {False: [], True: []}
    for number in range(10):
        monkeypatch.setattr(lobby, "new_seed", lambda n=number: derive_seed(str(n)))
        states = []
        for answer_early, counts in waits.items():
            match = opened.draft(opened.now, 0)
            lobby.start(match, club.ann.id, Shelf())
            counts.append(count_waits(match, answer_early))
            states.append(match.state)
        assert states[0] == states[1]

    print(f"waits without answers: {mean(waits[False])}, with: {mean(waits[True])}")
    assert all(early < late for early, late in zip(waits[True], waits[False], strict=True))
