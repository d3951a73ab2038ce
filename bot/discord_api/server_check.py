"""Whether what a server has chosen still works, from the gateway's cache."""

import discord

from bot.screens.setup import Faults
from engine.model.server_settings import ServerSettings

_TO_ANNOUNCE = ("view_channel", "send_messages")
_TO_PLAY = ("view_channel", "send_messages", "embed_links", "attach_files")
_TO_PLAY_IN_POSTS = ("view_channel", "send_messages_in_threads", "embed_links", "attach_files")


def faults_of(guild: discord.Guild, settings: ServerSettings) -> Faults:
    deleted = {it for it in (*settings.channels, settings.announcements) if it}
    deleted -= {channel.id for channel in guild.channels}
    places = [channel for it in settings.channels if (channel := guild.get_channel(it))]
    lacking = {
        it.id: _lacking(it, _TO_PLAY_IN_POSTS if isinstance(it, discord.ForumChannel) else _TO_PLAY)
        for it in places
    }
    announcements = guild.get_channel(settings.announcements or 0)
    role = guild.get_role(settings.role or 0)
    if settings.role and role is None:
        deleted.add(settings.role)
    allowed = [it.permissions_for(guild.me) for it in places] or [guild.me.guild_permissions]
    return Faults(
        frozenset(deleted),
        {channel: names for channel, names in lacking.items() if names},
        _lacking(announcements, _TO_ANNOUNCE) if announcements else (),
        is_role_mute=bool(role and not all(_can_mention(role, may) for may in allowed)),
    )


def role_to_ping(interaction: discord.Interaction, chosen: int | None) -> discord.Role | None:
    """The chosen role, if a mention in this channel would notify it and do nothing else."""
    guild, channel = interaction.guild, interaction.channel
    role = guild.get_role(chosen) if guild and chosen else None
    # A mention would add the role's members to a private thread.
    if role is None or (isinstance(channel, discord.Thread) and channel.is_private()):
        return None
    return role if _can_mention(role, interaction.app_permissions) else None


def _can_mention(role: discord.Role, may: discord.Permissions) -> bool:
    return not role.is_default() and (role.mentionable or may.mention_everyone)


def _lacking(channel: discord.abc.GuildChannel, needed: tuple[str, ...]) -> tuple[str, ...]:
    """A permission that hangs on another is denied with it, so only the first cause is named."""
    may = channel.permissions_for(channel.guild.me)
    missing = tuple(name for name in needed if not getattr(may, name))
    return missing[:1] if missing[:1] in (("view_channel",), ("send_messages",)) else missing
