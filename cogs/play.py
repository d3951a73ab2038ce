"""Playing: moves, the hand panel, hints, and bringing the table back into view."""

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.client import HobbitBot
from bot.discord_api.replies import Reply
from bot.errors import TurnedDownError
from bot.screens import replies
from bot.screens.open_games import games_page
from bot.screens.registry import SCREENS
from bot.screens.screen import Action
from bot.screens.table import more
from bot.screens.table.orders import NO_ORDER
from cogs.base import Click, HobbitCog, Visit, on_click
from engine.model import play, presence


class Play(HobbitCog):
    """Handles what people do on their turn."""

    @app_commands.command(description=locale_str("Show your cards or your peek, only to you"))
    async def hand(self, interaction: discord.Interaction) -> None:
        reply = Reply.to(interaction)
        await reply.claim()
        here = await self.bot.tables.in_channel(interaction.channel_id or 0)
        if interaction.guild_id and (here is None or here.seat_of(reply.user) is None):
            tables = await self.bot.open_games.listed(await self.visibility(interaction))
            if any(it.seen.seat is not None for it in tables):
                page = games_page(reply.reader, tables, (), reply.user, lead=replies.HAND_ELSEWHERE)
                await reply.private(page)
                return
        await _open_panel(await self.visit(interaction))

    @app_commands.command(description=locale_str("Bring this channel's table to the bottom"))
    async def table(self, interaction: discord.Interaction) -> None:
        visit = await self.visit(interaction)
        shown = await self.bot.publisher.show(visit.table_id, at_the_bottom=True)
        if shown.failure:
            raise TurnedDownError(replies.TABLE_HIDDEN)
        await visit.reply.say(replies.here_is_the_table(shown.url))

    @on_click(Action.MOVE, Action.PICK)
    async def move(self, click: Click) -> None:
        visit, move = click.visit, click.control.argument
        before = visit.match
        if click.control.action is Action.PICK:
            move = SCREENS[before.table.game_id].picked(click.values)
        await visit.act(play.move, click.control.tag, move)
        if before.seat_of(visit.user) in before.table.waiting:
            self.bot.throttle.forgive(visit.user)
        is_in_dm = click.reply.is_private and not click.reply.is_ephemeral  # which shows it
        if not is_in_dm and visit.match.has_just_told_a_secret_to(visit.user):
            await self.bot.publisher.open_panel(visit.table_id, visit.reply)

    @on_click(Action.ANSWER)
    async def answer(self, click: Click) -> None:
        await click.visit.act(play.answer_in_advance, click.control.tag, click.control.argument)

    @on_click(Action.ORDER)
    async def give_order(self, click: Click) -> None:
        if click.control.tag or click.control.argument or len(click.values) != 1:
            raise TurnedDownError(replies.UNKNOWN_CONTROL)
        (order,) = click.values
        await click.visit.act(play.give_order, "" if order == NO_ORDER else order)

    @on_click(Action.HAND)
    async def open_panel(self, click: Click) -> None:
        await _open_panel(click.visit)

    @on_click(Action.MORE)
    async def more(self, click: Click) -> None:
        await click.reply.private(more.more(click.reply.reader, _playing(click.visit).seen))

    @on_click(Action.HINT)
    async def hint(self, click: Click) -> None:
        visit = _playing(click.visit)
        choice = await self.bot.ai_turns.hint(visit.match, visit.user)
        await click.reply.private(more.hint(click.reply.reader, visit.seen, choice))


async def _open_panel(visit: Visit) -> None:
    if _playing(visit).match.seat_of(visit.user) is None:
        raise TurnedDownError(replies.NO_SECRETS)
    await visit.bot.publisher.open_panel(visit.table_id, visit.reply)


def _playing(visit: Visit) -> Visit:
    presence.require_playing(visit.match.table)
    return visit


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Play(bot))
