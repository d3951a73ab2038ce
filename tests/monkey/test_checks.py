"""Each check fails on a bot that is broken in its way."""

import sqlite3
from contextlib import closing

import pytest

from bot.discord_api import payload
from bot.discord_api.replies import Reply
from bot.screens.registry import SCREENS
from bot.screens.screen import Action
from tests.monkey.finishing import finish_every_table
from tests.monkey.run import MonkeyError, not_covered, open_monkey


@pytest.fixture
def fails(tmp_path):
    """Run a script on a Quest between Ann and Ben, and expect this complaint."""

    async def fails(complaint, script):
        with pytest.raises(MonkeyError, match=complaint) as failure:
            async with open_monkey(tmp_path / "hobbit.db", seed=7) as hands:
                club = hands.club
                await hands.command(club.ann, "hobbit start", club.channel, game="quest")
                await press(hands, club.ben, Action.JOIN)
                await press(hands, club.ann, Action.START)
                await script(hands)
        return str(failure.value)

    return fails


async def press(hands, person, action):
    board = hands.board(hands.club.channel)
    await hands.click(person, board, board.offers(action)[0])


async def do_nothing(*arguments, **options):
    pass


@pytest.mark.parametrize(
    ("reader", "complaint"),
    [("channel", "a private panel is public"), ("ben", "a hand is visible to another")],
)
async def test_a_hand_sent_astray_is_caught(fails, monkeypatch, reader, complaint):
    async def script(hands):
        club = hands.club

        async def astray(reply, screen):
            place = reply.interaction.channel
            if reader == "ben":
                place = await club.bot.create_dm(club.ben)
            await place.send(**payload.arguments(screen))

        monkeypatch.setattr(Reply, "private", astray)
        await press(hands, club.ann, Action.HAND)

    await fails(complaint, script)


async def test_english_that_no_reader_wrote_is_caught(fails, monkeypatch):
    async def script(hands):
        monkeypatch.setattr(SCREENS["quest"], "help", lambda *_: "Bid a card.")
        await press(hands, hands.club.ben, Action.HELP)

    await fails("English was not translated", script)


async def test_an_unanswered_click_is_caught_with_its_seed_and_steps(fails, monkeypatch):
    async def script(hands):
        monkeypatch.setattr(hands.club.bot, "admits", do_nothing)
        await press(hands, hands.club.ben, Action.HELP)

    text = await fails("was not answered", script)
    assert text.startswith("seed 7: ")
    assert "1 Ann: /hobbit start game=quest in the channel" in text
    assert "4 Ben: [Help]" in text


async def test_a_command_left_thinking_is_caught(fails, monkeypatch):
    async def script(hands):
        monkeypatch.setattr(Reply, "private", do_nothing)
        await hands.command(hands.club.ann, "hobbit history", hands.club.channel)

    await fails("left thinking", script)


async def test_a_logged_traceback_is_caught(fails, monkeypatch):
    async def script(hands):
        monkeypatch.setattr("engine.model.play.move", lambda *arguments: 1 / 0)
        await hands.move(hands.club.ann, hands.club.channel)

    await fails("(?s)a bug was logged.*ZeroDivisionError", script)


async def test_a_second_live_board_is_caught(fails):
    async def script(hands):
        club = hands.club
        board = club.env.backend.get_message(club.channel.id, club.board().id)
        club.env.backend.create_message(
            club.channel.id, board.author_id, board.content, components=board.components
        )
        await hands.wait(1)

    await fails("2 live boards", script)


async def test_a_table_with_no_control_and_no_wake_up_is_caught(fails):
    async def script(hands):
        club = hands.club
        await hands.leave_server(club.ann)
        with closing(sqlite3.connect(club.settings.database)) as db, db:
            db.execute("UPDATE tables SET wake_at = NULL")
        await hands.wait(1)  # Ben can still bid
        await hands.leave_server(club.ben)

    text = await fails("has no way on", script)
    assert text.endswith("Ben leaves the server")


async def test_a_frozen_table_is_caught(fails, monkeypatch):
    async def script(hands):
        monkeypatch.setattr("engine.model.play.move", lambda *arguments: None)
        await finish_every_table(hands)

    await fails("is frozen", script)


async def test_a_seed_is_a_secret_even_from_a_player(fails):
    async def script(hands):
        club = hands.club
        seed = (await club.match()).hidden.seed
        club.env.backend.create_message(club.ann.user.dm_channel.id, club.bot.user.id, seed)
        await hands.wait(1)

    await fails("a seed is visible", script)


async def test_what_a_run_has_not_met_is_named(tmp_path):
    async with open_monkey(tmp_path / "hobbit.db", seed=7) as hands:
        await hands.command(hands.club.ann, "hobbit start", hands.club.channel)
        await press(hands, hands.club.ben, Action.JOIN)
        missing = set(not_covered(hands))
    assert {repr(Action.START), "'/hobbit end'", "a peek", "a whole quest"} <= missing
    assert not {repr(Action.JOIN), "'/hobbit start'"} & missing
