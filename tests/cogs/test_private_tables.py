"""A private table of any kind, opened by a command that only this file has."""

import discord
import pytest
from discord import app_commands

from bot.discord_api.limits import Limiter
from bot.discord_api.replies import Reply
from bot.screens.screen import Action
from cogs.base import HobbitCog
from engine.games.chance import derive_seed
from engine.games.registry import GAMES
from engine.model.beginning import Plan
from engine.model.schedule import DAY
from engine.model.table import Options, new_tag
from tests import private
from tests.club import HELD_FOR, controls, labels, text_of, whispered


async def open_one(club, game="quest"):
    @app_commands.command(description="A private table")
    async def sit(interaction: discord.Interaction) -> None:
        options = Options(variants=("short",) * (game == "quest"))
        plan = Plan(new_tag(), GAMES[game], derive_seed("a deal"), options, "practice")
        await HobbitCog(club.bot).open_private(Reply.to(interaction), plan, ["easy"])

    club.bot.tree.add_command(sit, override=True)
    with club.env._bot_scope():
        await club.bot.tree.sync()
    await club.ann.slash(club.channel, "sit")


@pytest.mark.parametrize("game", GAMES)
async def test_it_is_played_to_the_end_in_one_message_by_tokens(club, monkeypatch, game):
    monkeypatch.delattr(Limiter, "turn")  # which every globally limited request waits for
    await open_one(club, game)
    await private.play(club, club.ann, "practice")

    (message,) = club.private(club.ann)
    assert "the result" in text_of(message) and "Story" in labels(message)
    assert club.public() == club.dms(club.ann) == club.sql("SELECT * FROM standings") == []


async def test_it_comes_back_after_a_restart_and_an_older_copy_cannot_move_twice(club):
    await open_one(club)
    await club.restart()
    await open_one(club)
    old, _ = private.copies(club, club.ann)
    await private.move(club, club.ann)
    moves = club.sql("SELECT count(*) FROM moves")

    late = await club.ann.click(old, custom_id=controls(old, Action.MOVE)[0].custom_id)

    assert "moved on" in whispered(late) and club.sql("SELECT count(*) FROM moves") == moves
    assert [it.id for it in private.copies(club, club.ann)] == [old.id]
    assert club.sql("SELECT count(*) FROM tables") == [(1,)]


async def test_the_outcome_of_a_move_is_held_before_the_ai_plays_on(club):
    await open_one(club, "hobbiton")
    with club.holding_frames():
        while controls(private.table_of(club, club.ann), Action.MOVE):
            await private.move(club, club.ann)
        held = text_of(private.table_of(club, club.ann))
        assert held.endswith("is deciding.") and "Press" not in held
        await club.env.advance_time(HELD_FOR - 0.5)
        assert text_of(private.table_of(club, club.ann)) == held
        await club.env.advance_time(1)
        assert controls(private.table_of(club, club.ann), Action.MOVE)


async def test_an_idle_one_is_deleted_after_a_week(club):
    await open_one(club)
    await club.env.advance_time(7 * DAY - 60)
    assert await private.match_of(club, club.ann, "practice")
    await club.env.advance_time(120)
    assert club.sql("SELECT id FROM tables") == club.public() == []
