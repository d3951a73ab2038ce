"""The daily game: its command, and the buttons of its result."""

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.client import HobbitBot
from bot.discord_api.members import channel_of
from bot.discord_api.replies import Reply
from bot.errors import TurnedDownError
from bot.screens import replies
from bot.screens.daily import result, share
from bot.screens.screen import Action
from cogs.base import Click, HobbitCog, about_to_sit, guild_of, number, on_click


class Daily(HobbitCog):
    """Opens today's game, and posts a result when its player asks."""

    @app_commands.command(
        description=locale_str("Play today's solo memory game, the same for everyone here")
    )
    async def daily(self, interaction: discord.Interaction) -> None:
        await self._enter(Reply.to(interaction))

    @on_click(Action.DAILY)
    async def play_today(self, click: Click) -> None:
        await self._enter(click.reply, gives_up=number(click.control.argument) or None)

    @on_click(Action.SHARE)
    async def share(self, click: Click) -> None:
        reply, daily = click.reply, self.bot.daily
        which = guild_of(reply.interaction), reply.user, number(click.control.argument)
        day_result = await daily.day_result(*which)
        if day_result is None or day_result.own.turns is None:
            raise TurnedDownError(replies.NOTHING_TO_SHARE)
        reader = await self.public_reader(reply.interaction)
        if not await daily.set_shared(*which, True):
            raise TurnedDownError(replies.ALREADY_SHARED)
        name = reply.interaction.user.display_name
        if not await reply.announce(share.shared(reader, day_result, name)):
            await daily.set_shared(*which, False)
            raise TurnedDownError(replies.NOT_SHARED)
        day_result = day_result._replace(own=day_result.own._replace(is_shared=True))
        await reply.in_place(result.result(reply.reader, day_result, reply.user))

    async def _enter(self, reply: Reply, gives_up: int | None = None) -> None:
        interaction, daily = reply.interaction, self.bot.daily
        place = interaction.channel or discord.Object(interaction.channel_id or 0)
        channel = channel_of(guild_of(interaction), place)
        await reply.claim()
        match = await daily.enter(channel, await about_to_sit(self.bot, interaction), gives_up)
        if match is None:
            await reply.private(result.spent(reply.reader, daily.today, reply.user))
            return
        visit = await self.arrive(reply, match)
        await self.bot.publisher.show_private(visit.table_id, reply)


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Daily(bot))
