"""Coming and going: leaving, ending, pausing and returning."""

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.client import HobbitBot
from bot.errors import TurnedDownError
from bot.screens import replies
from bot.screens.screen import CONFIRMED, Action, Screen
from bot.screens.table import votes as pages
from bot.screens.table.absence import own_misses
from cogs.base import Click, HobbitCog, Visit, on_click
from engine.model import lobby, presence, votes
from engine.model.refusals import Reason, RefusalError


class Presence(HobbitCog):
    """Handles resignations, votes and returns."""

    @app_commands.command(description=locale_str("Leave this channel's game"))
    async def leave(self, interaction: discord.Interaction) -> None:
        visit = await self.visit(interaction)
        if visit.match.table.status == "lobby":
            await visit.act(lobby.leave)
            await visit.reply.say(replies.LEFT_LOBBY)
        else:
            await _confirm(visit, Action.RESIGN)

    @app_commands.command(description=locale_str("End this channel's game"))
    async def end(self, interaction: discord.Interaction) -> None:
        visit = await self.visit(interaction)
        if visit.match.table.status != "lobby":
            await _confirm(visit, Action.END)
        elif visit.seen.seat is None and not visit.is_moderator:
            raise TurnedDownError(replies.MAY_NOT_CLOSE)
        else:
            await visit.act(lobby.close, visit.is_moderator)
            await visit.reply.say(replies.LOBBY_CLOSED)

    @on_click(Action.ASK)
    async def ask(self, click: Click) -> None:
        if click.control.argument not in (Action.RESIGN, Action.END):
            raise TurnedDownError(replies.UNKNOWN_CONTROL)
        await _confirm(click.visit, click.control.argument)

    @on_click(Action.CANCEL)
    async def cancel(self, click: Click) -> None:
        await click.reply.in_place(
            replies.plain(click.reply.reader, replies.CANCELLED, click.reply.user)
        )

    @on_click(Action.RESIGN)
    async def resign(self, click: Click) -> None:
        await click.visit.act(presence.resign)
        await _done(click, replies.plain(click.reply.reader, replies.LEFT_GAME, click.reply.user))

    @on_click(Action.END)
    async def call_off(self, click: Click) -> None:
        visit = click.visit
        if click.control.tag or click.control.argument not in ("", CONFIRMED):
            raise TurnedDownError(replies.UNKNOWN_CONTROL)
        if click.control.argument:
            _require_outside_moderator(visit)
            await visit.act_by_name(presence.end_as_moderator)
        elif visit.seen.seat is None:
            # This page was a player's, so it did not say that the game would end at once.
            await _confirm(visit, Action.END)
            return
        else:
            await visit.act(votes.offer, "end")
        await _done(click, pages.after_voting(click.reply.reader, visit.seen))

    @on_click(Action.PAUSE)
    async def pause(self, click: Click) -> None:
        await click.visit.act(votes.offer, "pause")
        await _done(click, pages.after_voting(click.reply.reader, click.visit.seen))

    @on_click(Action.AGREE)
    async def agree(self, click: Click) -> None:
        await click.visit.act(votes.agree, click.control.tag)
        await _done(click, pages.after_voting(click.reply.reader, click.visit.seen))

    @on_click(Action.OPPOSE)
    async def oppose(self, click: Click) -> None:
        await click.visit.act(votes.oppose, click.control.tag.split(pages.TAG_SEPARATOR))
        await _done(click, pages.after_voting(click.reply.reader, click.visit.seen))

    @on_click(Action.RESUME)
    async def resume(self, click: Click) -> None:
        await click.visit.act(presence.resume)

    @on_click(Action.BACK)
    async def come_back(self, click: Click) -> None:
        await click.visit.act(presence.come_back)
        # A panel says the same by itself.
        misses = own_misses(click.reply.reader, click.visit.seen)
        if misses and not click.reply.is_private:
            await click.reply.say(replies.welcome_back(misses))


async def _confirm(visit: Visit, action: str) -> None:
    seen = visit.seen
    presence.require_playing(seen.table)
    if action == Action.END:
        if seen.seat is None:
            _require_outside_moderator(visit)
        else:
            votes.require_a_say(seen.table)
        await visit.reply.in_place(pages.confirm_ending(visit.reply.reader, seen))
    elif seen.seat is None:
        raise RefusalError(Reason.NO_SEAT)
    else:
        await visit.reply.in_place(pages.confirm_resigning(visit.reply.reader, seen))


def _require_outside_moderator(visit: Visit) -> None:
    if not visit.is_moderator or visit.match.has_played(visit.user):
        raise TurnedDownError(replies.MAY_NOT_END)


async def _done(click: Click, outcome: Screen) -> None:
    """A confirmation gives way to its outcome. A click on the table needs no answer."""
    if click.reply.is_private:
        await click.reply.in_place(outcome)


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Presence(bot))
