"""Every click comes through here, on its way to the cog that handles its action."""

from collections.abc import Mapping
from typing import Any

import discord
from discord.ext import commands

from bot.client import HobbitBot
from bot.discord_api.replies import Reply
from bot.errors import TurnedDownError, explain
from bot.repeats import Repeats
from bot.screens import replies
from bot.screens.controls import Control
from bot.screens.screen import Action
from cogs.base import Click, HobbitCog, Visit
from engine.model.refusals import RefusalError, StaleError

# These change a table without reading a tag or an argument, so a control with either is not ours.
_PLAIN = {
    Action.CANCEL,
    Action.LEAVE,
    Action.START,
    Action.PAUSE,
    Action.RESUME,
    Action.BACK,
    Action.RESIGN,
    Action.REMATCH,
    Action.APPEAL,
    Action.DECLINE,
}
_MOVES = {Action.MOVE, Action.PICK, Action.ANSWER}


class Clicks(HobbitCog):
    """Checks each click, finds its table, and answers whatever its handler refuses."""

    def __init__(self, bot: HobbitBot) -> None:
        super().__init__(bot)
        self._repeats = Repeats()

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is not discord.InteractionType.component:
            return
        reply = Reply(interaction)
        if not await self.bot.admits(reply):
            return
        data: Mapping[str, Any] = interaction.data or {}
        control = Control.parse(data["custom_id"])
        tap = (reply.clicked, data["custom_id"], *data.get("values", []))
        is_repeat, visit = self._repeats.note(reply.user, tap), None
        try:
            await reply.claim(is_urgent=bool(control and control.action in _MOVES))
            if control is None or (control.action in _PLAIN and (control.tag or control.argument)):
                raise TurnedDownError(replies.UNKNOWN_CONTROL)
            visit = await self._visit(reply, control) if control.table else None
            await self._handle(Click(reply, control, data.get("values", []), visit))
        except Exception as error:
            if visit and isinstance(error, StaleError):
                await self.bot.publisher.mend(visit.table_id, reply)
            if not (is_repeat and isinstance(error, RefusalError)):
                self._repeats.forget(reply.user)
                await explain(reply, error, control.table if control else "")
        await reply.finish()

    async def _visit(self, reply: Reply, control: Control) -> Visit:
        match = await self.bot.tables.get(control.table)
        table, interaction = match.table, reply.interaction
        if not table.policy.is_public:
            belongs = interaction.guild_id == table.guild and match.has_played(reply.user)
        elif interaction.guild_id is None:
            belongs = match.has_played(reply.user)
        elif interaction.channel_id == table.channel:
            belongs = True
        else:
            visibility = await self.visibility(interaction)
            belongs = await self.bot.history.may_open(visibility, table.id)
        if not belongs:
            raise TurnedDownError(replies.OTHER_TABLES_CONTROL)
        return await self.arrive(reply, match)

    async def _handle(self, click: Click) -> None:
        for cog in self.bot.cogs.values():
            handlers = getattr(cog, "click_handlers", {})
            if handler := handlers.get(click.control.action):
                await handler(click)
                return
        raise TurnedDownError(replies.UNKNOWN_CONTROL)


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Clicks(bot))
