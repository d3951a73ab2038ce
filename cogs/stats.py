"""A player's record in this server."""

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.client import HobbitBot
from bot.discord_api.replies import Reply
from bot.screens.daily.result import streak_parts
from bot.screens.private.practice import record_parts
from bot.screens.results.champions import title_parts
from bot.screens.results.stats import stats
from cogs.base import HobbitCog, guild_of
from engine.model.table import Visitor


class Stats(HobbitCog):
    """The command that shows a player's record."""

    @app_commands.command(description=locale_str("Show a player's record in this server"))
    @app_commands.describe(player=locale_str("Whose record; your own by default"))
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        reply, who = Reply.to(interaction), player or interaction.user
        reply.acknowledge()
        if isinstance(who, discord.Member):
            await self.bot.names.note(who.guild.id, Visitor(who.id, who.display_name))
        found = await self.bot.ratings.careers(guild_of(interaction), who.id, reply.user)
        streak = await self.bot.streaks.of(guild_of(interaction), who.id)
        won = await self.bot.seasons.won_by(guild_of(interaction), who.id)
        more = title_parts(reply.reader, won) + streak_parts(reply.reader, streak)
        if who.id == reply.user:
            record = await self.bot.practice.record(guild_of(interaction), who.id)
            more += record_parts(reply.reader, record)
        await reply.private(stats(reply.reader, who.display_name, found, reply.user, more))


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Stats(bot))
