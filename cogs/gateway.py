"""What Discord reports by itself: connections, servers, chat, deletions and permissions."""

from collections.abc import Collection

import discord
from discord.ext import commands

from bot.client import HobbitBot
from cogs.base import HobbitCog
from engine.model import ending


class Gateway(HobbitCog):
    """Passes on to the services what Discord reports."""

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def connected(self, shard: int | None = None) -> None:
        await self.bot.outages.connected(shard)
        await self.bot.tournament_publisher.catch_up()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self.bot.outages.disconnected(shard)

    @commands.Cog.listener()
    async def on_socket_raw_receive(self, frame: str) -> None:
        self.bot.outages.frame_arrived()

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.author != self.bot.user:
            self.bot.roll_call.seen_in(message.guild.id if message.guild else 0, message.author.id)
            await self.bot.publisher.message_posted(message.channel.id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._deleted(event.channel_id, [event.message_id])

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._deleted(event.channel_id, event.message_ids)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    async def access_changed(self, before: discord.Role, after: discord.Role) -> None:
        await self._access_changed(after.guild.id, after.id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        # The plain event is not sent for a thread that was archived, and so is not cached.
        await self._access_changed(event.guild_id, event.thread_id)

    @commands.Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        await self.bot.roll_call.access_changed(guild.id, everywhere=True)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close_channel(channel.id)
        if tournament := self.bot.tournament_publisher.open_in(channel.id):
            await self.bot.tournaments.channel_gone(tournament)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close_channel(event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.bot.tournament_publisher.removed_from(guild.id)
        await self.bot.retention.removed_from(guild.id)

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def added(self, guild: discord.Guild) -> None:
        # Every server is announced at start, where the first sweep sees to them all at once.
        if self.bot.is_ready():
            await self.bot.retention.added_to(guild.id)
            await self._access_changed(guild.id)

    @commands.Cog.listener("on_ready")
    async def servers_listed(self) -> None:
        self.bot.retention.sweep_daily()

    async def _deleted(self, channel: int, messages: Collection[int]) -> None:
        await self.bot.publisher.messages_deleted(channel, messages)
        await self.bot.tournament_publisher.messages_deleted(channel, messages)

    async def _access_changed(self, guild: int, channel: int = 0) -> None:
        await self.bot.publisher.access_changed(guild)
        await self.bot.tournament_publisher.catch_up(guild)
        await self.bot.roll_call.access_changed(guild, everywhere=False, channel=channel)

    async def _close_channel(self, channel: int) -> None:
        if match := await self.bot.tables.in_channel(channel):
            await self.bot.tables.act(match.table.id, ending.void, "channel_gone")


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Gateway(bot))
