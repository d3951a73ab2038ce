"""Finding one's way to a table: `/hobbit games`."""

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.client import HobbitBot
from bot.discord_api.replies import Reply
from bot.screens.open_games import PRIVATE_GAMES, games_page
from bot.screens.screen import Action, Screen
from cogs.base import Click, HobbitCog, guild_of, number, on_click


class Games(HobbitCog):
    """The command that lists someone's games, and its buttons."""

    @app_commands.command(
        description=locale_str("List your games in this server, and the lobbies that you can join")
    )
    async def games(self, interaction: discord.Interaction) -> None:
        reply = Reply.to(interaction)
        reply.acknowledge()
        await reply.private(await self._page(reply, 0))

    @on_click(Action.GAMES)
    async def turn_page(self, click: Click) -> None:
        await click.reply.in_place(await self._page(click.reply, number(click.control.argument)))

    async def _page(self, reply: Reply, page: int) -> Screen:
        guild, find = guild_of(reply.interaction), self.bot.private_tables.find
        tables = await self.bot.open_games.listed(await self.visibility(reply.interaction))
        private = [kind for kind in PRIVATE_GAMES if await find(guild, reply.user, kind)]
        return games_page(reply.reader, tables, private, reply.user, page)


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Games(bot))
