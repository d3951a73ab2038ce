"""`/hobbit learn`, and the buttons that lead to a lesson."""

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.client import HobbitBot
from bot.discord_api.replies import Reply
from bot.errors import TurnedDownError
from bot.readers import command_text
from bot.screens import replies
from bot.screens.screen import Action
from cogs.base import GAME_CHOICES, Click, HobbitCog, on_click
from engine.games.lesson import lesson_of
from engine.games.registry import DEFAULT_GAME, GAMES
from engine.model.lessons import plan_for


class Lessons(HobbitCog):
    """Begins a lesson, or brings back the one that is under way."""

    @app_commands.command(description=locale_str("Learn a game in three minutes, in private"))
    @app_commands.describe(game=command_text(replies.genres))
    @app_commands.choices(game=GAME_CHOICES)
    async def learn(self, interaction: discord.Interaction, game: str | None = None) -> None:
        await self._open(Reply.to(interaction), game)

    @on_click(Action.LEARN)
    async def learn_by_click(self, click: Click) -> None:
        if click.control.argument not in GAMES:
            raise TurnedDownError(replies.UNKNOWN_CONTROL)
        await self._open(click.reply, click.control.argument)

    async def _open(self, reply: Reply, asked_for: str | None) -> None:
        game = GAMES[asked_for or DEFAULT_GAME]
        await self.open_private(
            reply,
            plan_for(game),
            lesson_of(game).rivals,
            keeps=lambda table: asked_for in (None, table.game_id),
        )


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Lessons(bot))
