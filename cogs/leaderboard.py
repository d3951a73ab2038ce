"""This server's rankings."""

import asyncio

import discord
from discord import app_commands
from discord.app_commands import locale_str
from msgspec.structs import replace

from bot.client import HobbitBot
from bot.discord_api.replies import Reply
from bot.errors import TurnedDownError
from bot.screens import replies
from bot.screens.reader import Reader
from bot.screens.results.champions import hall_of_fame
from bot.screens.results.leaderboard import MONTH, leaderboard
from bot.screens.screen import Action, Screen
from cogs.base import GAME_CHOICES, Click, HobbitCog, guild_of, number, on_click, visitor
from engine.games.registry import GAMES
from engine.services.ratings import Asker
from engine.storage.rankings.standings import ALL_TIME

# Discord allows 3 seconds, and a public answer cannot be deferred.
PUBLIC_PATIENCE = 1.0

# Translators: the period of a leaderboard: all time, or this month.
_PERIODS = [
    app_commands.Choice(name=locale_str("all"), value="all"),
    app_commands.Choice(name=locale_str("month"), value="month"),
]


class Leaderboard(HobbitCog):
    """The command and buttons of the rankings."""

    @app_commands.command(description=locale_str("Show this server's ranking"))
    @app_commands.describe(
        game=locale_str("By default, the one last played here"),
        period=locale_str("All time by rating, or this month's season by points"),
    )
    @app_commands.choices(game=GAME_CHOICES, period=_PERIODS)
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        game: str | None = None,
        period: str = "all",
    ) -> None:
        reply = Reply.to(interaction)

        async def for_everyone() -> Screen:
            reader = await self.public_reader(interaction)
            return await self._page(reader, interaction, game, period, 0)

        page = asyncio.create_task(for_everyone())
        if (await asyncio.wait([page], timeout=PUBLIC_PATIENCE))[0]:
            await reply.public(replace(await page, audience=None))
        else:
            reply.acknowledge()
            await reply.private(await page)

    @on_click(Action.LEADERBOARD)
    async def turn_page(self, click: Click) -> None:
        reader, interaction = click.reply.reader, click.reply.interaction
        match click.control.argument.split(":"):
            case [_]:
                game = click.visit.match.table.game_id
                await click.reply.private(await self._page(reader, interaction, game, ALL_TIME, 0))
            case [game, period, page] if game in ("", *GAMES) and period in (ALL_TIME, MONTH):
                screen = await self._page(reader, interaction, game or None, period, number(page))
                await click.reply.in_place(screen)
            case _:
                raise TurnedDownError(replies.UNKNOWN_CONTROL)

    @on_click(Action.HALL_OF_FAME)
    async def show_hall(self, click: Click) -> None:
        reply = click.reply
        guild, page = guild_of(reply.interaction), number(click.control.argument)
        found = await self.bot.seasons.hall(guild, page)
        await reply.in_place(hall_of_fame(reply.reader, found, reply.user))

    async def _page(
        self,
        reader: Reader,
        interaction: discord.Interaction,
        game: str | None,
        period: str,
        page: int,
    ) -> Screen:
        user = interaction.user
        asker = Asker(guild_of(interaction), interaction.channel_id, user.id)
        await self.bot.names.note(asker.guild, visitor(interaction))
        ranked, stored, found = await self.bot.ratings.leaderboard(
            asker, game, period == MONTH, page
        )
        return leaderboard(reader, ranked, stored, found, user.id, user.display_name)


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Leaderboard(bot))
