"""Voiding a finished game."""

from bot.client import HobbitBot
from bot.errors import TurnedDownError
from bot.screens.screen import CONFIRMED, Action, Screen
from bot.screens.voiding import confirm_voiding
from cogs.base import UNKNOWN_CONTROL, Click, HobbitCog, on_click
from engine.model import ending


class Voiding(HobbitCog):
    @on_click(Action.VOID)
    async def void(self, click: Click) -> None:
        visit, reply = click.visit, click.reply
        if click.control.argument not in ("", CONFIRMED):
            raise TurnedDownError(UNKNOWN_CONTROL)
        if not (reply.interaction.guild_id and reply.interaction.permissions.manage_guild):
            raise TurnedDownError("Only someone with Manage Server can void a finished game.")
        if not click.control.argument:
            ending.require_voidable(visit.match, visit.user)
            await reply.private(confirm_voiding(visit.seen))
            return
        await visit.act_by_name(ending.void_afterwards)
        self.bot.rebuilds.start()
        await reply.in_place(Screen("The game is void. Ratings follow shortly.", visit.user))


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Voiding(bot))
