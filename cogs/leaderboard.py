"""This server's rankings, and voiding a game that should not be in them."""

import asyncio
from typing import Literal

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.client import HobbitBot
from bot.delivery.reply import Reply
from bot.screens.leaderboard import CONFIRMED, MONTH, confirm_voiding, leaderboard
from bot.screens.screen import Action, Screen
from bot.workers import Workers
from cogs.base import GAME_CHOICES, UNKNOWN_CONTROL, Click, HobbitCog, guild_of, number, on_click
from engine.registry import DEFAULT_GAME, GAMES
from engine.storage import history, rebuild, results, standings
from engine.storage.standings import ALL_TIME, Board
from engine.tables import ending
from engine.tables.model import RefusalError

# Discord allows 3 seconds, and a public answer cannot be deferred.
PUBLIC_PATIENCE = 1.0


class Leaderboard(HobbitCog):
    def __init__(self, bot: HobbitBot) -> None:
        super().__init__(bot)
        self._rebuilding = asyncio.Lock()
        bot.startup_work.append(self._catch_up)

    async def _catch_up(self) -> None:
        """Finish what a migration, or a stop in the middle of a void, left undone."""
        await self.bot.database.write(results.record_backlog)
        await self._rebuild()

    @app_commands.command(description="Show this server's ranking")
    @app_commands.describe(
        game="By default, the one last played here",
        period="All time by rating, or this month by wins",
    )
    @app_commands.choices(game=GAME_CHOICES)
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        game: str | None = None,
        period: Literal["all", "month"] = "all",
    ) -> None:
        reply = Reply.to(interaction)
        page = asyncio.create_task(self._page(interaction, game, period, 0))
        if (await asyncio.wait([page], timeout=PUBLIC_PATIENCE))[0]:
            await reply.public(replace(await page, audience=None))
        else:
            reply.acknowledge()
            await reply.private(await page)

    @on_click(Action.LEADERBOARD)
    async def turn_page(self, click: Click) -> None:
        interaction = click.reply.interaction
        match click.control.argument.split(":"):
            case [_]:
                game = click.visit.match.table.game_id
                await click.reply.private(await self._page(interaction, game, ALL_TIME, 0))
            case [game, period, page] if game in GAMES and period in (ALL_TIME, MONTH):
                screen = await self._page(interaction, game, period, number(page))
                await click.reply.in_place(screen)
            case _:
                raise RefusalError(UNKNOWN_CONTROL)

    @on_click(Action.VOID)
    async def void(self, click: Click) -> None:
        visit, reply = click.visit, click.reply
        if click.control.argument not in ("", CONFIRMED):
            raise RefusalError(UNKNOWN_CONTROL)
        if not (reply.interaction.guild_id and reply.interaction.permissions.manage_guild):
            raise RefusalError("Only someone with Manage Server can void a finished game.")
        if not click.control.argument:
            ending.require_voidable(visit.match, visit.user)
            await reply.private(confirm_voiding(visit.match.table, visit.user))
            return
        await visit.act(ending.void_afterwards)
        text = "The game is void. Ratings follow within a few seconds."
        await asyncio.gather(reply.in_place(Screen(text, visit.user)), self._rebuild())

    async def _page(
        self, interaction: discord.Interaction, game: str | None, period: str, page: int
    ) -> Screen:
        user, month = interaction.user, standings.month_of(discord.utils.utcnow().timestamp())
        guild = guild_of(interaction)
        if game is None:
            latest = self.bot.database.report(history.latest_game, guild, interaction.channel_id)
            game = await latest or DEFAULT_GAME
        board = Board(guild, game, month if period == MONTH else ALL_TIME)
        found = await self.bot.database.report(standings.page, board, user.id, page)
        return leaderboard(GAMES[game], period, found, user.display_name, user.id)

    async def _rebuild(self) -> None:
        settings = self.bot.settings
        async with self._rebuilding:
            # A process of its own, so that no picture or AI move queues behind it.
            worker = Workers(min(settings.workers, 1))
            try:
                await rebuild.settle(self.bot.database, settings.database, worker.run)
            finally:
                await worker.close()


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Leaderboard(bot))
