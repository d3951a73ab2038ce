"""`/hobbit privacy`: what is stored, and forgetting the caller."""

import logging

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.client import HobbitBot
from bot.discord_api.replies import Reply
from bot.errors import TurnedDownError
from bot.screens import privacy as pages
from bot.screens import replies
from bot.screens.screen import Action
from cogs.base import Click, HobbitCog, guild_of, on_click
from engine.storage.errors import StorageError

log = logging.getLogger(__name__)


class Privacy(HobbitCog):
    """The privacy page and its buttons."""

    @app_commands.command(
        description=locale_str("See what this bot stores about you, or be forgotten")
    )
    async def privacy(self, interaction: discord.Interaction) -> None:
        reply = Reply.to(interaction)
        await reply.private(pages.stored(reply.reader, reply.user, self.bot.settings.privacy_url))

    @on_click(Action.PRIVACY)
    async def ask(self, click: Click) -> None:
        await click.reply.in_place(
            pages.confirm_forgetting(click.reply.reader, click.reply.user, _scope(click))
        )

    @on_click(Action.FORGET)
    async def forget(self, click: Click) -> None:
        reply, scope = click.reply, _scope(click)
        guild = guild_of(reply.interaction) if scope == pages.HERE else None
        try:
            await self.bot.privacy.forget(reply.user, guild)
        except StorageError as error:
            # The usual apology says that nothing happened, which may be untrue here.
            log.error("someone could not be forgotten: %s", error)
            raise TurnedDownError(replies.NOT_FORGOTTEN) from None
        await reply.in_place(pages.forgotten(reply.reader, reply.user, scope))


def _scope(click: Click) -> str:
    if click.control.argument not in pages.SCOPES:
        raise TurnedDownError(replies.UNKNOWN_CONTROL)
    return click.control.argument


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Privacy(bot))
