"""This server's rankings."""

import discord
from discord import app_commands

from bot.client import HobbitBot
from bot.delivery.reply import Reply
from bot.screens.leaderboard import leaderboard
from bot.screens.screen import Action, Screen
from cogs.base import GAME_CHOICES, Click, HobbitCog, guild_of, on_click
from engine.game import Game
from engine.registry import DEFAULT_GAME, GAMES
from engine.storage import standings

PAGE = 10


class Leaderboard(HobbitCog):
    @app_commands.command(description="Show this server's ranking")
    @app_commands.choices(game=GAME_CHOICES)
    async def leaderboard(self, interaction: discord.Interaction, game: str = DEFAULT_GAME) -> None:
        await Reply.to(interaction).public(await self._page(interaction, GAMES[game]))

    @on_click(Action.LEADERBOARD)
    async def open_leaderboard(self, click: Click) -> None:
        game = click.visit.match.table.game
        await click.reply.private(await self._page(click.reply.interaction, game))

    async def _page(self, interaction: discord.Interaction, game: Game) -> Screen:
        rows = await self.bot.database.report(
            standings.by_wins, guild_of(interaction), game.id, PAGE
        )
        return leaderboard(game, rows)


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Leaderboard(bot))
