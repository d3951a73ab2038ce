"""This server's finished games, with their stories and records."""

import asyncio

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.client import HobbitBot
from bot.discord_api import payload
from bot.discord_api.replies import Reply
from bot.errors import TurnedDownError
from bot.screens import replies
from bot.screens.results.history import finished_game_page, history_page, query_in, record_note
from bot.screens.screen import Action, Screen
from bot.screens.table.log import story_page
from cogs.base import GAME_CHOICES, Click, HobbitCog, guild_of, number, on_click, visitor
from engine.records import record
from engine.services.history import Story
from engine.storage.history import Query


class History(HobbitCog):
    """The command and buttons that open finished games."""

    @app_commands.command(
        name="history", description=locale_str("Look back at this server's finished games")
    )
    @app_commands.describe(
        game=locale_str("Only this game"), player=locale_str("Only the games that they played in")
    )
    @app_commands.choices(game=GAME_CHOICES)
    async def show_history(
        self,
        interaction: discord.Interaction,
        game: str | None = None,
        player: discord.User | None = None,
    ) -> None:
        reply = Reply.to(interaction)
        reply.acknowledge()
        await self.bot.names.note(guild_of(interaction), visitor(interaction))
        query = Query(game or "", player.id if player else 0)
        await reply.private(await self._list(reply, query))

    @on_click(Action.HISTORY)
    async def browse(self, click: Click) -> None:
        reply, query = click.reply, query_in(click.control.argument)
        if query is None:
            raise TurnedDownError(replies.UNKNOWN_CONTROL)
        if not click.values:
            await reply.in_place(await self._list(reply, query))
            return
        visibility = await self.visibility(reply.interaction)
        if (summary := await self.bot.history.summary(visibility, click.values[0])) is None:
            raise TurnedDownError(replies.NOT_IN_HISTORY)
        seen, moderator = summary
        may_void = reply.interaction.permissions.manage_guild and seen.table.policy.is_public
        await reply.in_place(finished_game_page(reply.reader, seen, query, may_void, moderator))

    @on_click(Action.STORY)
    async def story(self, click: Click) -> None:
        reply, argument = click.reply, click.control.argument
        match, entries, seen = await self._story(click)
        back = number(argument) if argument else None
        page = await asyncio.to_thread(story_page, reply.reader, match, entries, seen, back)
        # The story opens beside the game's page, and then turns in place.
        await (reply.private(page) if back is None else reply.in_place(page))

    @on_click(Action.RECORD)
    async def download(self, click: Click) -> None:
        match, entries, _ = await self._story(click)
        data = record.encode(record.record_of(match, entries))
        if len(data) > record.LARGEST_RECORD:
            raise TurnedDownError(replies.record_too_large(record.LARGEST_MB))
        name = f"{match.table.game_id}-{match.table.id}.json"
        with payload.upload(data, name) as file:
            note = record_note(click.reply.reader, name, click.reply.user)
            sent = await click.reply.private(note, file)
        if not sent:
            raise TurnedDownError(replies.FILE_REFUSED)

    async def _list(self, reply: Reply, query: Query) -> Screen:
        visibility = await self.visibility(reply.interaction)
        page = await self.bot.history.page(visibility, query)
        return history_page(reply.reader, page, query, reply.user)

    async def _story(self, click: Click) -> Story:
        visibility = await self.visibility(click.reply.interaction)
        if (story := await self.bot.history.story(visibility, click.control.table)) is None:
            is_early = await self.bot.history.may_open(visibility, click.control.table)
            raise TurnedDownError(replies.STILL_SECRET if is_early else replies.NOT_IN_HISTORY)
        return story


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(History(bot))
