"""Voiding a finished game."""

from bot.client import HobbitBot
from bot.errors import TurnedDownError
from bot.screens import replies
from bot.screens.results.voiding import confirm_voiding
from bot.screens.screen import CONFIRMED, Action
from cogs.base import Click, HobbitCog, on_click, visitor
from engine.model import ending


class Voiding(HobbitCog):
    """The buttons with which a moderator voids a game."""

    @on_click(Action.VOID)
    async def void(self, click: Click) -> None:
        visit, reply = click.visit, click.reply
        if click.control.argument not in ("", CONFIRMED):
            raise TurnedDownError(replies.UNKNOWN_CONTROL)
        if not (reply.interaction.guild_id and reply.interaction.permissions.manage_guild):
            raise TurnedDownError(replies.MAY_NOT_VOID)
        if not click.control.argument:
            ending.require_voidable(visit.match, visit.user)
            await reply.private(confirm_voiding(reply.reader, visit.seen))
            return
        await self.bot.ratings.void(visitor(reply.interaction), click.control.table)
        await reply.in_place(replies.plain(reply.reader, replies.VOIDED, visit.user))


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Voiding(bot))
