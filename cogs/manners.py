"""Coming and going: leaving, ending, pausing and returning."""

import discord
from discord import app_commands

from bot.client import HobbitBot
from bot.screens.screen import Action, Screen
from bot.screens.table import more
from cogs.base import UNKNOWN_CONTROL, Click, HobbitCog, Visit, on_click
from engine.tables import lobby, presence
from engine.tables.model import RefusalError


class Manners(HobbitCog):
    @app_commands.command(description="Leave this channel's game")
    async def leave(self, interaction: discord.Interaction) -> None:
        visit = await self.visit(interaction)
        if visit.match.table.status == "lobby":
            await visit.act(lobby.leave)
            await visit.reply.say("You have left the lobby.")
        else:
            await _confirm(visit, Action.RESIGN)

    @app_commands.command(description="End this channel's game")
    async def end(self, interaction: discord.Interaction) -> None:
        visit = await self.visit(interaction)
        if visit.match.table.status == "lobby":
            await visit.act(lobby.close, visit.is_moderator)
            await visit.reply.say("The lobby is closed.")
        else:
            await _confirm(visit, Action.END)

    @on_click(Action.ASK)
    async def ask(self, click: Click) -> None:
        if click.control.argument not in (Action.RESIGN, Action.END):
            raise RefusalError(UNKNOWN_CONTROL)
        await _confirm(click.visit, click.control.argument)

    @on_click(Action.RESIGN)
    async def resign(self, click: Click) -> None:
        await click.visit.act(presence.resign)
        await _done(click, "You have left the game.")

    @on_click(Action.END)
    async def call_off(self, click: Click) -> None:
        visit = click.visit
        await visit.act(presence.ask_to_end, visit.is_moderator)
        is_over = visit.match.table.status == "over"
        await _done(click, "The game is over." if is_over else "The table now asks the others.")

    @on_click(Action.PAUSE)
    async def pause(self, click: Click) -> None:
        await click.visit.act(presence.ask_to_pause)
        is_paused = click.visit.match.table.stop
        await _done(click, "The game is paused." if is_paused else "The table now asks the others.")

    @on_click(Action.RESUME)
    async def resume(self, click: Click) -> None:
        await click.visit.act(presence.resume)

    @on_click(Action.BACK)
    async def come_back(self, click: Click) -> None:
        await click.visit.act(presence.come_back)


async def _confirm(visit: Visit, action: str) -> None:
    sight = visit.sight
    presence.require_playing(sight.table)
    if action == Action.RESIGN:
        if sight.seat is None:
            raise RefusalError("You have no seat at this table.")
        await visit.reply.in_place(more.confirm_resigning(sight))
    elif sight.seat is not None or (visit.is_moderator and not visit.match.has_played(visit.user)):
        await visit.reply.in_place(more.confirm_ending(sight))
    else:
        raise RefusalError("Only the players, or a moderator who is not one, can end this game.")


async def _done(click: Click, text: str) -> None:
    """A confirmation gives way to its outcome. A click on the table needs no answer."""
    if click.reply.is_private:
        await click.reply.in_place(Screen(text, click.reply.user))


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Manners(bot))
