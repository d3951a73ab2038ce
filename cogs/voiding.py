"""Voiding a finished game, and working the ratings out again without it."""

import asyncio

from bot.client import HobbitBot
from bot.screens.leaderboard import CONFIRMED, confirm_voiding
from bot.screens.screen import Action, Screen
from bot.workers import Workers
from cogs.base import UNKNOWN_CONTROL, Click, HobbitCog, on_click
from engine.storage import rebuild, results
from engine.tables import ending
from engine.tables.model import RefusalError


class Voiding(HobbitCog):
    def __init__(self, bot: HobbitBot) -> None:
        super().__init__(bot)
        self._rebuilding = asyncio.Lock()
        bot.startup_work.append(self._catch_up)

    async def _catch_up(self) -> None:
        """Finish what a migration, or a stop in the middle of a void, left undone."""
        await self.bot.database.write(results.record_backlog)
        await self._rebuild()

    @on_click(Action.VOID)
    async def void(self, click: Click) -> None:
        visit, reply = click.visit, click.reply
        if click.control.argument not in ("", CONFIRMED):
            raise RefusalError(UNKNOWN_CONTROL)
        if not (reply.interaction.guild_id and reply.interaction.permissions.manage_guild):
            raise RefusalError("Only someone with Manage Server can void a finished game.")
        if not click.control.argument:
            ending.require_voidable(visit.match, visit.user)
            await reply.private(confirm_voiding(visit.match.table, visit.user))
            return
        await visit.act(ending.void_afterwards)
        text = "The game is void. Ratings follow within a few seconds."
        await asyncio.gather(reply.in_place(Screen(text, visit.user)), self._rebuild())

    async def _rebuild(self) -> None:
        settings = self.bot.settings
        async with self._rebuilding:
            # A process of its own, so that no picture or AI move queues behind it.
            worker = Workers(min(settings.workers, 1))
            try:
                await rebuild.settle(self.bot.database, settings.database, worker.run)
            finally:
                await worker.close()


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Voiding(bot))
