"""What Discord reports by itself: connections, servers, chat, deletions and permissions."""

import discord
from discord.ext import commands

from bot.client import HobbitBot
from cogs.base import HobbitCog
from engine.tables import ending


class Gateway(HobbitCog):
    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def connected(self, shard: int | None = None) -> None:
        clock = self.bot.tables.clock
        was_running, outage = clock.is_running, clock.stopped_for
        self.bot.steward.start_clock("offline")
        self.bot.steward.start_clock(shard)
        if not was_running:
            await self.bot.publisher.catch_up(outage)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self.bot.steward.stop_clock(shard)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.author != self.bot.user:
            await self.bot.publisher.message_posted(message.channel.id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self.bot.publisher.messages_deleted(event.channel_id, [event.message_id])

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self.bot.publisher.messages_deleted(event.channel_id, event.message_ids)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    @commands.Cog.listener("on_thread_update")
    async def access_changed(self, before: discord.Role, after: discord.Role) -> None:
        self.bot.publisher.access_changed(after.guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close_channel(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close_channel(event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.bot.retention.removed_from(guild.id)

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def added(self, guild: discord.Guild) -> None:
        # Every server is announced at start, where the first sweep sees to them all at once.
        if self.bot.is_ready():
            await self.bot.retention.added_to(guild.id)

    @commands.Cog.listener("on_ready")
    async def servers_listed(self) -> None:
        self.bot.retention.sweep_daily()

    async def _close_channel(self, channel: int) -> None:
        if match := await self.bot.tables.in_channel(channel):
            await self.bot.tables.act(match.table.id, ending.void, "channel_gone")


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Gateway(bot))
