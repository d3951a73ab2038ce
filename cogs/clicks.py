"""Every click comes through here, on its way to the cog that handles its action."""

import asyncio
from collections.abc import Mapping
from itertools import takewhile
from typing import Any

import discord
from discord.ext import commands

from bot.client import HobbitBot
from bot.discord_api.replies import Reply
from bot.errors import TurnedDownError, explain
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
}
_MOVES = {Action.MOVE, Action.PICK, Action.ANSWER}


# Discord shows no sign that a click has been taken, so people tap again while the edit travels.
REPEAT_WITHIN = 5


class Clicks(HobbitCog):
    """Checks each click, finds its table, and answers whatever its handler refuses."""

    def __init__(self, bot: HobbitBot) -> None:
        super().__init__(bot)
        self._recent: dict[int, float] = {}  # when each tap was made, the oldest first

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is not discord.InteractionType.component:
            return
        reply = Reply(interaction)
        if not await self.bot.admits(reply):
            return
        data: Mapping[str, Any] = interaction.data or {}
        control = Control.parse(data["custom_id"])
        tap = hash((reply.user, reply.clicked, data["custom_id"], *data.get("values", [])))
        is_repeat, visit = self._note(tap), None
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
                self._recent.pop(tap, None)
                await explain(reply, error, control.table if control else "")
        await reply.finish()

    def _note(self, tap: int) -> bool:
        """Whether the same tap was made a moment ago, and not refused."""
        now = asyncio.get_running_loop().time()
        for old, _ in list(takewhile(lambda it: now - it[1] > REPEAT_WITHIN, self._recent.items())):
            del self._recent[old]
        is_repeat = tap in self._recent
        self._recent.setdefault(tap, now)
        return is_repeat

    async def _visit(self, reply: Reply, control: Control) -> Visit:
        match = await self.bot.tables.get(control.table)
        table, interaction = match.table, reply.interaction
        if interaction.guild_id is None:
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
