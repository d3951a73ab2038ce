from unittest.mock import AsyncMock

import pytest

from tests.club import in_phase, labels, links, text_of, whispered
from tests.cogs.time.watch import (
    EARLY,
    HOUR,
    STILL_LOOKING,
    finish_turn,
    ids,
    notices,
    pinged,
    seconds_left,
    wait_only_for,
)


async def test_live_pings_once_after_20_seconds_only_who_must_act_and_then_tidies_up(club, game):
    await club.begin(game, people=3)
    await wait_only_for(club, club.ben)
    await club.env.advance_time(20 - EARLY)
    assert pinged(club) == []

    await club.env.advance_time(EARLY)
    (ping,) = notices(club)
    assert text_of(ping).startswith(f"<@{club.ben.id}>, it is your move")
    assert links(ping) == [club.board().jump_url]
    await club.env.advance_time(90)
    assert pinged(club) == [club.ben.id]

    await finish_turn(club)
    assert notices(club) == []


async def test_live_pings_at_once_someone_who_has_not_clicked_for_3_minutes(club, game):
    await club.open(game)
    await club.env.advance_time(180)
    await club.press(club.ann, "Start")
    await wait_only_for(club, club.ben)
    assert pinged(club) == [club.ben.id]


async def test_slow_pings_for_the_turn_as_the_reserve_begins_and_3_hours_before_its_end(club, game):
    await club.begin(game, people=3, pace="slow")
    await club.env.advance_time(STILL_LOOKING)
    first = await club.awaited()
    assert pinged(club) == ids(first)
    await wait_only_for(club, first[0])

    for times, wait in enumerate((24 * HOUR - STILL_LOOKING, 69 * HOUR)):
        await club.env.advance_time(wait - EARLY)
        assert pinged(club) == ids([*first, *[first[0]] * times])
        assert "Last call" not in text_of(notices(club)[0])
        await club.env.advance_time(EARLY)

    assert pinged(club) == ids([*first, first[0], first[0]])
    (last_call,) = notices(club)
    assert "Last call" in text_of(last_call)
    assert seconds_left(club, last_call) == 3 * HOUR
    await finish_turn(club)
    await club.env.advance_time(STILL_LOOKING)
    (ping,) = notices(club)
    assert "Last call" not in text_of(ping)


async def test_a_pings_link_follows_the_table_when_it_moves(club):
    await club.begin("hobbiton", pace="slow")
    await club.env.advance_time(STILL_LOOKING)
    before = pinged(club)
    await club.command(club.dan, "table")
    assert links(notices(club)[0]) == [club.board().jump_url]
    assert pinged(club) == before


async def test_a_bids_ping_opens_the_hand(club):
    await club.begin("quest", pace="slow")
    await club.env.advance_time(STILL_LOOKING)
    assert "Press a card" in whispered(await club.ben.click(notices(club)[0], label="My hand"))


async def test_pings_can_be_turned_off_before_a_game_and_on_and_off_within_it(club, game):
    answer = await club.command(club.ben, "preferences", pings=False)
    assert "DMs are **on** and pings are **off**" in whispered(answer)
    await club.begin(game, pace="slow")
    await wait_only_for(club, club.ben)
    assert club.ben.id not in pinged(club)

    await club.command(club.ben, "preferences", pings=True)
    await club.env.advance_time(93 * HOUR)
    assert "Last call" in text_of(notices(club)[0])
    times = pinged(club).count(club.ben.id)
    assert times

    await club.command(club.ben, "preferences", pings=False)
    await finish_turn(club)
    await wait_only_for(club, club.ben)
    assert pinged(club).count(club.ben.id) == times


async def test_dms_can_be_turned_off_before_a_game_and_on_and_off_within_it(club):
    await club.command(club.ben, "preferences", dms=False)
    await club.begin("quest")
    assert club.dms(club.ann) and not club.dms(club.ben)

    await club.command(club.ben, "preferences", dms=True)
    (dm,) = club.dms(club.ben)
    await club.command(club.ben, "preferences", dms=False)
    await club.move(club.ann)
    await club.move(club.ben, by_dm=False)

    assert (await club.match()).table.moves == 2
    assert [(text_of(m), labels(m)) for m in club.dms(club.ben)] == [(text_of(dm), labels(dm))]


async def test_a_ping_stops_naming_whoever_has_moved_and_notifies_nobody_again(club):
    await club.command(club.cat, "preferences", pings=False)
    await club.begin("quest", people=3, pace="slow")
    await club.env.advance_time(STILL_LOOKING)
    before = pinged(club)

    await club.move(club.ann)
    (ping,) = notices(club)
    assert str(club.ben.id) in text_of(ping) and str(club.ann.id) not in text_of(ping)

    await club.move(club.ben)
    assert notices(club) == [] and pinged(club) == before


@pytest.mark.parametrize("is_heard", [True, False])
async def test_a_deleted_ping_is_not_asked_for_again(club, monkeypatch, is_heard):
    await club.begin("quest", people=4, pace="slow")
    await club.env.advance_time(STILL_LOOKING)
    (ping,) = notices(club)
    if not is_heard:
        monkeypatch.setattr(club.bot.publisher, "messages_deleted", AsyncMock())
    await club.moderator().delete(ping)
    start = len(club.env.http_requests)

    for member in club.members[:3]:
        await club.move(member)

    asked = [it for it in club.env.http_requests[start:] if str(ping.id) in it.path]
    assert len(asked) == (0 if is_heard else 1)
    assert notices(club) == []
    await club.move(club.dan)
    await club.env.advance_time(STILL_LOOKING)
    assert len(notices(club)) == 1


async def test_slow_pings_at_once_only_those_who_have_not_just_clicked(club):
    await club.begin("quest", pace="slow")
    await club.move(club.ann)
    await club.env.advance_time(HOUR)
    assert pinged(club) == [club.ben.id]

    await club.move(club.ben)
    assert pinged(club) == ids([club.ben, club.ann])
    await club.env.advance_time(STILL_LOOKING - EARLY)
    await club.move(club.ben)
    await club.env.advance_time(HOUR)
    assert pinged(club) == ids([club.ben, club.ann])


async def test_a_ping_says_what_is_to_be_decided_and_by_when(club):
    await club.begin("quest", pace="slow")
    await club.env.advance_time(STILL_LOOKING)
    (ping,) = notices(club)
    assert "Bid a card for" in text_of(ping)
    assert seconds_left(club, ping) == seconds_left(club) == 24 * HOUR - STILL_LOOKING

    await club.env.advance_time(24 * HOUR)
    (ping,) = notices(club)
    assert "Reserve time runs out" in text_of(ping)
    assert seconds_left(club, ping) == 72 * HOUR - STILL_LOOKING


async def test_a_live_ping_costs_no_request_as_its_turn_goes_on(club):
    await club.begin("quest")
    await club.skip(in_phase("reroll"), short_by=1)
    await club.env.advance_time(21)
    (ping,), (member,), match = notices(club), await club.awaited(), await club.match()
    assert f"Attempt **{match.rules.view(match.state, None).adventure_card.name}**" in text_of(ping)
    start = len(club.env.http_requests)
    await member.click(club.board(), custom_id=club.custom_id(club.board(), "attempt"))
    asked = [it.method for it in club.env.http_requests[start:] if str(ping.id) in it.path]
    assert (await club.match()).table.turn == match.table.turn and asked == []
