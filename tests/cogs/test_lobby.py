import pytest

from bot.repeats import REPEAT_WITHIN
from bot.screens.screen import Action
from engine.games.game import Setup
from engine.games.quest.game import QUEST
from engine.model.table import Options
from tests.club import controls, labels, text_of, whispered


async def seats(club):
    return (await club.match()).table.seats


async def test_people_join_and_leave_and_the_host_role_passes_on(club):
    await club.open("quest", people=3)
    await club.env.advance_time(REPEAT_WITHIN + 1)
    assert "already have a seat" in whispered(await club.press(club.ben, "Join"))
    assert "no seat" in whispered(await club.press(club.dan, "Leave"))

    await club.press(club.ann, "Leave")
    assert "left the lobby" in whispered(await club.command(club.cat, "leave"))

    lobby = text_of(club.board())
    assert "**Ben** (Bofur) · host" in lobby
    assert "Ann" not in lobby
    assert "Cat" not in lobby


async def test_a_lobby_closes_when_its_last_person_leaves(club):
    await club.open("quest", people=1, ai=1)
    await club.press(club.ann, "Leave")

    (message,) = club.public()
    assert "was closed" in text_of(message)
    assert labels(message) == []
    assert await club.match() is None


async def test_add_ai_seats_one_normal_ai_a_click(club):
    await club.open("hobbiton", people=1)
    assert "at least 2 players" in whispered(await club.press(club.ann, "Start"))

    await club.press(club.ann, "Add AI")

    assert [seat.ai for seat in await seats(club)] == [None, "normal"]
    assert "(AI)" in text_of(club.board())


async def test_only_the_host_adds_an_ai_starts_sets_options_or_closes(club):
    await club.open("quest")
    await club.press(club.ben, "Settings")
    await club.press_private(club.ben, "Options")
    before = club.stored()

    for label in ("Add AI", "Start"):
        assert "Only the host" in whispered(await club.press(club.ben, label))
    pace = f"h:{(await club.match()).table.id}:set::pace"
    assert "Only the host" in whispered(await club.forge(club.ben, club.board(), pace, ["slow"]))
    assert "Only the host" in whispered(await club.command(club.ben, "end"))
    for label in ("Add AI", "Start", "Settings"):
        assert "**Join** first" in whispered(await club.press(club.cat, label))
    assert club.stored() == before


@pytest.mark.parametrize("closer", ["host", "moderator"])
async def test_a_lobby_is_closed_by_its(club, closer):
    await club.open("quest")
    await club.command(club.ann if closer == "host" else club.moderator(), "end")

    assert await club.match() is None
    assert club.boards() == club.results() == []


@pytest.mark.parametrize(("game", "most"), [("hobbiton", 4), ("quest", 5)])
async def test_a_full_table_takes_nobody_else(club, game, most):
    await club.open(game, people=2, ai=most - 3)
    (join,) = controls(club.board(), Action.JOIN)
    await club.press(club.ann, "Add AI")

    switch = ["Switch to The Short Road"] * (game == "quest")
    assert labels(club.board()) == ["Leave", "Start", "Settings", "Invite", *switch]
    assert "full" in whispered(await club.forge(club.cat, club.board(), join.custom_id))
    assert len(await seats(club)) == most


async def test_a_figure_can_be_taken_from_an_ai_but_not_from_a_person(club):
    await club.open("quest", people=2, ai=1)
    await club.press(club.ann, "Settings")
    await club.press_private(club.ann, "My figure")
    await club.press(club.ben, "Settings")

    await club.choose(club.ben, "figure", "2")
    refusal = whispered(await club.choose(club.ann, "figure", "2"))

    assert "Someone else is playing Dori" in refusal
    assert "**Ben** (Dori)" in text_of(club.board())
    assert "**Bofur** (AI)" in text_of(club.board())


async def test_the_hosts_options_are_shown_played_and_remembered_by_the_channel(club):
    await club.open("quest", pace="slow", variants=["points", "bitter"], level="first")
    await club.press_private(club.ann, "Casual: off")
    assert "Casual: on" in labels(club.private(club.ann)[-1])
    lobby = text_of(club.board())
    for words in ("Slow", "Character Points", "The Bitter End", "First game", "it is casual"):
        assert words in lobby

    await club.press(club.ann, "Start")
    match = await club.match()
    # A Gift may come before the first bid, so the markers depend on the edition.
    dealt = QUEST.rules(match.edition, Setup(2, match.hidden.seed, levels=("first", "first")))
    assert match.state.dwarves == dealt.start().state.dwarves
    assert "already begun" in whispered(await club.press_private(club.ann, "Casual: on"))

    await club.confirm(club.ben, "leave", "Resign")
    await club.open("quest")
    assert text_of(club.board()) == lobby
    elsewhere = club.thread()
    await club.open("quest", channel=elsewhere)
    assert (await club.match(elsewhere)).table.options == Options()


async def test_variants_and_casual_can_be_turned_off_again(club):
    await club.open("hobbiton", variants=["greed"])
    await club.choose(club.ann, "variants", [])
    await club.press_private(club.ann, "Casual: off")
    await club.press_private(club.ann, "Casual: on")

    assert (await club.match()).table.options == Options()


async def test_the_host_sets_a_seats_ai_and_level_and_frees_it(club):
    await club.open("quest", people=2, ai=1)
    await club.press(club.ann, "Settings")
    await club.press_private(club.ann, "Seats")

    await club.choose_seat(club.ann, "Dori")
    await club.choose(club.ann, "ai", "hard")
    await club.choose(club.ann, "start", "challenge")
    assert "**Dori** (hard AI) · Challenge" in text_of(club.board())
    await club.choose(club.ann, "start", "table")
    assert "Challenge" not in text_of(club.board())

    await club.choose_seat(club.ann, "Ben")
    await club.press_private(club.ann, "Free the seat")
    assert "Ben" not in text_of(club.board())
    assert len(club.private(club.ann)) == 2  # the reply to the command, and one settings page


@pytest.mark.parametrize("game", ["hobbiton", "quest"])
async def test_h3_q3_the_seat_order_is_drawn_by_lot(club, game):
    hosts_seats = set()
    for _ in range(6):
        thread = club.thread()
        await club.begin(game, channel=thread)
        hosts_seats.add((await club.match(thread)).seat_of(club.ann.id))

    assert hosts_seats == {0, 1}
