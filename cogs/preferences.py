"""How someone wants to be reached."""

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.client import HobbitBot
from bot.discord_api.replies import Reply
from bot.screens import replies
from cogs.base import HobbitCog, guild_of


class Preferences(HobbitCog):
    """The command that sets someone's preferences."""

    @app_commands.command(description=locale_str("Turn DMs, pings and invitations on or off"))
    @app_commands.describe(
        dms=locale_str("Send my cards, and my slow games, by DM"),
        pings=locale_str("Ping me for my move, and when I am away, a game ends or a rematch opens"),
    )
    @app_commands.describe(invitations=locale_str("Ping me when someone invites me to a game"))
    async def preferences(
        self,
        interaction: discord.Interaction,
        dms: bool | None = None,
        pings: bool | None = None,
        invitations: bool | None = None,
    ) -> None:
        reply = Reply.to(interaction)
        await reply.claim()
        dms, pings = await self.bot.preferences.change(
            guild_of(interaction), reply.user, dms, pings
        )
        invitations = await self.bot.invites.change_preference(
            guild_of(interaction), reply.user, invitations
        )
        await reply.say(replies.preferences(dms, pings, invitations))


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Preferences(bot))
