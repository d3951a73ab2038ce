"""What a member may see and do in a server, from the gateway's cache or by asking Discord."""

from typing import Literal

import discord

from bot.discord_api.errors import Fault, RequestError, request
from bot.discord_api.limits import Limiter, Priority
from engine.model.table import Access
from engine.storage.channels import Channel
from engine.storage.history import Visibility

_NOT_IN_THE_SERVER = (10004, 50001)  # unknown guild, missing access


class Members:
    """Asks Discord about one member, or one channel, within the global limit."""

    def __init__(self, client: discord.Client, limiter: Limiter) -> None:
        self._client = client
        self._limiter = limiter

    async def access_of(self, guild_id: int, channel_id: int, user: int) -> Access:
        """When Discord cannot say, it is unlikely to be taking their clicks either."""
        await self._client.wait_until_ready()
        guild = self._client.get_guild(guild_id)
        if guild is None or guild.unavailable:
            return "shut_out"
        try:
            await self._limiter.turn(Priority.PING)
            member = await request(guild.fetch_member(user))
            channel = await self._channel(guild, channel_id)
        except RequestError as error:
            return "gone" if error.fault is Fault.MEMBER_GONE else "shut_out"
        return "open" if _can_play(member, channel) else "shut_out"

    async def as_guest(
        self, guild_id: int, channel_id: int, user: int
    ) -> Literal["open", "shut_out", "bot", "unknown"]:
        """Whether an invitation in the channel would reach someone who could take it up."""
        guild = self._client.get_guild(guild_id)
        if guild is None or guild.unavailable:
            return "unknown"
        try:
            await self._limiter.turn(Priority.PING)
            member = await request(guild.fetch_member(user))
            channel = await self._channel(guild, channel_id)
            if member.bot:
                return "bot"
            if not _can_play(member, channel):
                return "shut_out"
            # A mention would add an outsider to a private thread.
            if isinstance(channel, discord.Thread) and channel.is_private():
                await self._limiter.turn(Priority.PING)
                await request(channel.fetch_member(user))
        except RequestError as error:
            return "unknown" if error.fault.is_passing else "shut_out"
        return "open"

    async def is_bot_removed_from(self, guild: int) -> bool:
        """True only when Discord says so."""
        await self._limiter.turn(Priority.PING)
        try:
            await request(self._client.fetch_guild(guild, with_counts=False))
        except RequestError as error:
            return error.code in _NOT_IN_THE_SERVER
        return False

    async def servers(self) -> list[int] | None:
        """Not from the gateway's cache, which keeps a server that was left between two sessions."""

        async def fetch() -> list[int]:
            return [
                guild.id async for guild in self._client.fetch_guilds(limit=None, with_counts=False)
            ]

        await self._limiter.turn(Priority.PING)
        try:
            return await request(fetch())
        except RequestError:
            return None

    async def describe(self, guild: discord.Guild, channel_id: int) -> Channel | None:
        """None if Discord cannot say just now. One that is gone is a channel that nobody sees."""
        try:
            return channel_of(guild.id, await self._channel(guild, channel_id))
        except RequestError as error:
            return None if error.fault.is_passing else Channel(guild.id, channel_id)

    async def _channel(
        self, guild: discord.Guild, channel_id: int
    ) -> discord.abc.GuildChannel | discord.Thread:
        if cached := guild.get_channel_or_thread(channel_id):
            return cached
        await self._limiter.turn(Priority.PING)
        return await request(guild.fetch_channel(channel_id))  # an archived thread


def channel_of(guild: int, channel: discord.abc.Snowflake) -> Channel:
    """A channel or thread, as it is stored."""
    if not isinstance(channel, discord.Thread):
        return Channel(guild, channel.id)
    if channel.is_private():
        return Channel(guild, channel.id, "private_thread", channel.parent_id)
    return Channel(guild, channel.id, "public_thread", channel.parent_id)


def visibility_of(member: discord.Member, here: int) -> Visibility:
    """Which of a server's channels a member can see and moderate."""
    guild = member.guild
    allowed = {channel.id: channel.permissions_for(member) for channel in guild.channels}
    seen = tuple(channel for channel, may in allowed.items() if may.view_channel)
    return Visibility(
        guild.id,
        member.id,
        here,
        seen,
        moderated=tuple(channel for channel in seen if allowed[channel].manage_threads),
        existing=tuple(allowed),
        sees_deleted=bool(allowed) and member.guild_permissions.manage_guild,
    )


def _can_play(member: discord.Member, channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    if isinstance(channel, discord.Thread) and (channel.locked or channel.parent is None):
        return False
    return channel.permissions_for(member).view_channel and not member.is_timed_out()
