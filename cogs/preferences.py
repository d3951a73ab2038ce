"""How someone wants to be reached."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.client import HobbitBot
from bot.delivery.reply import Reply
from bot.screens import replies
from cogs.base import HobbitCog, guild_of
from engine.storage import people
from engine.storage.errors import StorageError


class Preferences(HobbitCog):
    @app_commands.command(description=locale_str("Turn this bot's DMs and pings on or off"))
    @app_commands.describe(
        dms=locale_str("Send my cards by DM"), pings=locale_str("Ping me when it is my move")
    )
    async def preferences(
        self, interaction: discord.Interaction, dms: bool | None = None, pings: bool | None = None
    ) -> None:
        reply, database = Reply.to(interaction), self.bot.database
        await reply.claim()
        if dms is None and pings is None:
            dms, pings = await database.read(people.preferences, reply.user)
        else:
            dms, pings = await database.write(
                people.set_preferences_from, guild_of(interaction), reply.user, dms, pings
            )
            # They are saved now, whatever else fails.
            with suppress(StorageError):
                for table_id in await database.read(people.open_tables, reply.user):
                    await self.bot.tables.reload(table_id)
        await reply.say(replies.preferences(dms, pings))


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Preferences(bot))
