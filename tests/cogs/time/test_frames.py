"""The outcome of a person's move stays on show while the AI plays on."""

import pytest

from bot.screens.controls import custom_id
from bot.screens.screen import Action
from engine.games.quest.events import BidsShown
from tests.club import HELD_FOR, controls, in_phase, is_over, text_of
from tests.cogs.time.watch import LIMITS, notices, pinged, seconds_left, shown

MOMENT = 0.1


@pytest.fixture
def club(club):
    with club.holding_frames():
        yield club


def offers(message):
    return controls(message, Action.MOVE, Action.PICK, Action.ANSWER, Action.HINT)


def drawn(club):
    """What the table's messages are drawn from."""
    (messages,) = club.bot.publisher._cache.values()
    return messages.source


async def play_to_a_frame(club):
    """Returns the table as it is behind the frame."""
    for _ in range(100):
        await club.move((await club.awaited())[0])
        if drawn(club).is_held:
            return (await club.match()).table
    raise AssertionError("no frame was held")


async def test_a_move_stays_on_show_for_two_seconds_though_the_ai_has_played_on(club, game):
    await club.begin(game, people=1, ai=3)
    await club.env.advance_time(1)
    table = await play_to_a_frame(club)

    own = table.seats[table.people[0]].last_move
    assert drawn(club).table.moves == own < table.moves
    assert await club.awaited() == [club.ann]
    frame = [text_of(m) for m in (club.board(), *club.dms(club.ann))]
    assert not any(offers(m) for m in (club.board(), *club.dms(club.ann)))
    await club.env.advance_time(HELD_FOR - MOMENT)
    assert [text_of(m) for m in (club.board(), *club.dms(club.ann))] == frame

    await club.env.advance_time(2 * MOMENT)
    messages = (club.board(), *club.dms(club.ann))
    assert all(text_of(m) != text for m, text in zip(messages, frame, strict=True))
    assert not (await club.move(club.ann)).followups


async def test_a_reveal_is_held_only_if_the_ai_is_next_to_act_alone(club):
    await club.begin("quest", people=1, ai=4)
    await club.move(club.ann)
    assert in_phase("bid")(await club.match()) and offers(club.dms(club.ann)[-1])

    def ai_leads_after_a_persons_bid(match):
        last = match.recent[-1]
        is_reveal = any(isinstance(event, BidsShown) for event in last.events)
        is_new = last.number == match.table.moves
        return is_reveal and is_new and last.maker == "person" and not match.awaited_people

    ((_, move),) = await club.skip(ai_leads_after_a_persons_bid, short_by=1)
    before, panel = (await club.match()).table, club.dms(club.ann)[-1]
    await club.ann.user.click(panel, custom_id=club.custom_id(panel, move))

    assert drawn(club).table.moves == before.moves + 1 < (await club.match()).table.moves
    assert not offers(club.board())


async def test_the_outcome_of_an_answer_in_advance_is_held_too(club):
    def two_people_are_ahead_of_the_ai(match):
        makers = [match.maker_for(seat) for seat in match.state.queue]
        all_can_try = all(dwarf.provisions > 1 for dwarf in match.state.dwarves)
        return in_phase("offer")(match) and makers == ["person", "person", "ai"] and all_can_try

    await club.begin("quest", people=2, ai=1)
    await club.skip(two_people_are_ahead_of_the_ai)
    (first,), before = await club.awaited(), (await club.match()).table.moves
    second = club.ben if first is club.ann else club.ann
    for member in (second, first):
        panel = club.dms(member)[-1]
        await member.user.click(panel, custom_id=club.custom_id(panel, "pass"))

    for made, maker in enumerate(("person", "advance"), 1):
        frame = drawn(club).match
        assert frame.recent[-1].maker == maker
        assert frame.table.moves == before + made < (await club.match()).table.moves
        assert not offers(club.board())
        await club.env.advance_time(HELD_FOR)
    assert drawn(club).match is await club.match()


async def test_a_table_with_no_ai_is_never_behind(club, game):
    await club.begin(game, people=3)
    for _ in range(30):
        await club.move((await club.awaited())[0])
        assert drawn(club).match is await club.match()


@pytest.mark.parametrize("pace", LIMITS)
async def test_the_next_person_has_their_whole_time_and_no_ping_before_the_table(club, pace):
    await club.begin("hobbiton", people=2, ai=1, pace=pace)
    await club.env.advance_time(1)
    await play_to_a_frame(club)
    before = pinged(club)
    assert notices(club) == []

    await club.env.advance_time(HELD_FOR)

    assert offers(club.board())
    assert seconds_left(club) == LIMITS[pace]
    assert len(pinged(club)) == len(before)


async def test_a_restart_during_a_frame_shows_the_newest_and_costs_no_time(club):
    await club.begin("hobbiton", people=2, ai=1)
    await club.env.advance_time(1)
    table = await play_to_a_frame(club)
    await club.env.advance_time(HELD_FOR - MOMENT)

    await club.restart()

    assert {it.tag for it in controls(club.board(), Action.MOVE)} == {table.decision_tag}
    assert seconds_left(club) >= LIMITS["live"]


async def test_a_hand_that_is_opened_during_a_frame_shows_it_and_then_catches_up(club):
    await club.begin("quest", people=1, ai=3)
    await play_to_a_frame(club)
    frame = shown(club)

    await club.command(club.ann, "hand")
    assert shown(club) == frame and not offers(club.private(club.ann)[-1])

    await club.env.advance_time(HELD_FOR)
    assert controls(club.private(club.ann)[-1], Action.MOVE)


async def test_the_ais_tokens_get_their_five_seconds_after_the_frame(club):
    await club.begin("hobbiton", people=1, ai=3)
    await club.env.advance_time(10)
    await play_to_a_frame(club)
    await club.env.advance_time(HELD_FOR)

    await play_to_a_frame(club)  # as fast as can be, which would take them off the table
    await club.env.advance_time(HELD_FOR)
    with_them = shown(club)
    await club.env.advance_time(5 - HELD_FOR)
    assert shown(club) == with_them
    await club.env.advance_time(2)
    assert shown(club) != with_them


async def test_the_result_waits_for_the_frame_of_a_persons_last_move(club):
    await club.begin("hobbiton", people=1, ai=3)
    await club.skip(
        lambda match: match.awaited_people and match.rules.view(match.state, None).missing == 1
    )
    for _ in range(100):
        await club.move(club.ann)
        if await club.match() is None:
            break
        await club.env.advance_time(HELD_FOR)

    assert is_over(drawn(club).newest) and club.boards() and not club.results()
    await club.env.advance_time(HELD_FOR)
    assert club.results() and not club.boards()


async def test_a_hand_still_tells_of_the_move_that_ended_the_game(club):
    await club.begin("quest")
    ((user, move),) = await club.skip(is_over, short_by=1)
    (mover,) = (member for member in club.members if member.id == user)

    await club.forge(mover.user, club.dms(mover)[-1], await move_id(club, move))

    told = [line for line in text_of(club.dms(mover)[-1]).splitlines() if line.startswith("> ")]
    assert club.results() and told


async def move_id(club, move):
    table = (await club.match()).table
    return custom_id(table.id, Action.MOVE, table.decision_tag, move)
