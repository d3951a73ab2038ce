import asyncio

import pytest

from tests.club import in_phase, whispered
from tests.cogs.time.watch import (
    DAY,
    EARLY,
    LIMITS,
    RESERVE,
    finish_turn,
    makers,
    move_on_offer,
    notices,
    seat_of,
    seconds_left,
    shown,
    wait_only_for,
)


@pytest.mark.parametrize(
    ("game", "live", "slow"),
    [
        ("hobbiton", "about 15 minutes", "7 to 10 days"),
        ("quest", "about 30 minutes", "6 to 19 days"),
    ],
)
async def test_the_lobby_is_live_at_first_and_says_how_long_each_pace_takes(club, game, live, slow):
    await club.open(game)
    assert f"**Live**, 2 minutes a turn: {live}" in shown(club)
    await club.press(club.ann, "Settings")
    await club.choose(club.ann, "pace", "slow")
    assert f"**Slow**, 24 hours a turn: {slow}" in shown(club)
    await club.choose(club.ann, "pace", "relaxed")
    assert f"**Relaxed**, no clock: {live}" in shown(club)


@pytest.mark.parametrize("pace", LIMITS)
async def test_the_ai_decides_at_the_timestamp_and_the_table_says_so(club, game, pace):
    await club.begin(game, pace=pace)
    late = await club.awaited()
    assert seconds_left(club) == LIMITS[pace]

    if pace != "live":
        await club.env.advance_time(LIMITS[pace])
        assert "is using their reserve" in shown(club)
        assert seconds_left(club) == RESERVE
    await club.env.advance_time(seconds_left(club) - EARLY)
    assert makers(club) == []
    await club.env.advance_time(EARLY)

    assert set(makers(club)) == {"timeout"}
    (line,) = (line for line in shown(club).splitlines() if "Time ran out" in line)
    assert [m for m in club.members if m.user.name in line] == late
    assert seconds_left(club) == LIMITS[pace]


@pytest.mark.parametrize("table", [{"pace": "relaxed"}, {"people": 1, "ai": 1}], ids=str)
async def test_a_relaxed_table_and_one_with_one_person_have_no_clock(club, game, table):
    await club.begin(game, **table)
    before = makers(club)
    await club.env.advance_time(DAY + 60)
    assert seconds_left(club) is None
    assert makers(club) == before


@pytest.mark.parametrize(("game", "phase"), [("hobbiton", "match"), ("quest", "reroll")])
async def test_one_deadline_covers_a_whole_turn_or_attempt(club, game, phase):
    await club.begin(game)
    ((_, move),) = await club.skip(in_phase(phase), short_by=1)
    (member,), turn = await club.awaited(), (await club.match()).table.turn
    await club.env.advance_time(50)
    board = club.board()
    await member.click(board, custom_id=club.custom_id(board, move))
    assert (await club.match()).state.phase == phase
    assert seconds_left(club) == 70

    await club.env.advance_time(70)

    assert (await club.match()).table.turn > turn
    assert (await seat_of(club, member)).misses == 1


async def test_a_deadline_during_a_bid_keeps_the_bids_that_are_in(club):
    await club.begin("quest", people=3)
    for _ in range(2):
        await club.env.advance_time(40)
        await club.move(club.ann)
    assert seconds_left(club) == 40
    match = await club.match()
    seat = match.seat_of(club.ann.id)
    view = match.rules.view(match.state, seat)

    await club.env.advance_time(40)

    assert makers(club) == ["person", "person", "timeout", "timeout"]
    assert set(view.hand) - set((await club.match()).state.hands[seat]) == {view.hand[view.bid]}
    assert [(await seat_of(club, m)).misses for m in club.members[:3]] == [0, 1, 1]


async def test_the_food_victim_has_a_deadline_of_their_own_and_the_miss_is_theirs(club):
    await club.begin("hobbiton")
    ((_, move),) = await club.skip(in_phase("hide"), short_by=1)
    (finder,) = await club.awaited()
    await club.env.advance_time(100)
    await finder.click(club.board(), custom_id=club.custom_id(club.board(), move))
    (victim,) = await club.awaited()
    assert victim is not finder
    assert seconds_left(club) == 120

    await club.env.advance_time(120)

    assert f"**{victim.user.name}** hides the Dwarf at" in shown(club)
    assert f"Time ran out for **{victim.user.name}**," in shown(club)
    assert [(await seat_of(club, m)).misses for m in (finder, victim)] == [0, 1]


async def test_a_click_just_after_the_deadlines_move_is_refused(club, game):
    await club.begin(game)
    await wait_only_for(club, club.ann)
    click = await move_on_offer(club, club.ann)
    await club.env.advance_time(120)
    before = club.stored()
    assert makers(club)[-1] == "timeout"

    answer = await club.forge(*click)

    assert "moved on" in whispered(answer)
    assert club.stored() == before


async def test_a_click_that_lands_while_the_deadlines_ai_thinks_is_the_only_move(club, game):
    await club.begin(game)
    await wait_only_for(club, club.ann)
    think, thoughts, before = club.bot.ai_turns._think, [], makers(club)

    async def think_slowly(question):
        thoughts.append(question)
        await asyncio.sleep(10)
        return await think(question)

    club.bot.ai_turns._think = think_slowly
    await club.env.advance_time(120)
    assert len(thoughts) == 1
    await finish_turn(club)
    clicked = makers(club)
    await club.env.advance_time(10)

    assert makers(club) == clicked != before
    assert "timeout" not in clicked
    assert (await seat_of(club, club.ann)).misses == 0


async def test_pressing_help_puts_off_the_ping_and_the_clock_runs_on(club, game):
    await club.begin(game)
    await wait_only_for(club, club.ann)
    await club.env.advance_time(10)
    await club.press(club.ann, "Help")

    await club.env.advance_time(20 - EARLY)
    assert not notices(club)
    await club.env.advance_time(EARLY)
    assert notices(club)
    await club.env.advance_time(90)
    assert makers(club)[-1] == "timeout"


async def test_one_person_is_told_in_one_statement_when_the_pace_applies(club):
    await club.open("quest", people=1)
    assert "No clock while you are alone; with others, **Live**, 2 minutes a turn: a" in shown(club)
    assert shown(club).lower().count("no clock") == 1
    await club.press(club.ben, "Join")
    assert "no clock" not in shown(club).lower()
