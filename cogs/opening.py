"""Opening a table: `/hobbit start`, Rematch, and a new thread when the channel is taken."""

import asyncio
from collections import deque

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.client import HobbitBot, invite_link
from bot.discord_api.errors import Fault, RequestError
from bot.discord_api.members import channel_of
from bot.discord_api.replies import Reply
from bot.errors import TurnedDownError
from bot.readers import command_text
from bot.screens import replies
from bot.screens.screen import Action
from cogs.base import GAME_CHOICES, Click, HobbitCog, about_to_sit, guild_of, on_click
from engine.games.game import Game
from engine.games.registry import GAMES
from engine.model import lobby
from engine.model.table import Table
from engine.services.tables import ChannelTakenError
from engine.storage.channels import Channel

THREADS, THREAD_MINUTES = 5, 10  # for one person


class Opening(HobbitCog):
    """Handles each way to a new lobby."""

    def __init__(self, bot: HobbitBot) -> None:
        super().__init__(bot)
        # A doubled click must not open two threads.
        self._offers_taken: deque[int | None] = deque(maxlen=100)
        self._threads_opened: list[tuple[float, int]] = []  # when, and for whom

    @app_commands.command(description=locale_str("Open a table in this channel"))
    @app_commands.describe(game=command_text(replies.genres))
    @app_commands.choices(game=GAME_CHOICES)
    async def start(self, interaction: discord.Interaction, game: str | None = None) -> None:
        await self._open_here(Reply.to(interaction), GAMES[game] if game else None)

    @on_click(Action.REMATCH)
    async def rematch(self, click: Click) -> None:
        table = click.visit.match.table
        if table.status != "over" or table.channel != click.reply.interaction.channel_id:
            raise TurnedDownError(replies.UNKNOWN_CONTROL)
        await self._open_here(click.reply, table.game, like=table)

    @on_click(Action.THREAD)
    async def start_in_thread(self, click: Click) -> None:
        interaction, game = click.reply.interaction, GAMES.get(click.control.argument)
        if game is None or not isinstance(interaction.channel, discord.TextChannel):
            raise TurnedDownError(replies.UNKNOWN_CONTROL)
        _require_permissions(interaction, "send_messages_in_threads", "create_public_threads")
        may = interaction.permissions
        if not (may.create_public_threads and may.send_messages_in_threads):
            raise TurnedDownError(replies.MAY_NOT_OPEN_THREAD)
        await self.require_game_channel(interaction)
        await self.bot.tables.require_room_for_a_lobby(guild_of(interaction), click.reply.user)
        reader = await self.public_reader(interaction)
        if click.reply.clicked in self._offers_taken:
            raise TurnedDownError(replies.OFFER_USED)
        self._count_thread(click.reply.user)
        self._offers_taken.append(click.reply.clicked)
        name = replies.thread_name(reader, game, interaction.user.display_name)
        try:
            thread = await self.bot.threads.open(
                interaction.channel, name, lambda: click.reply.say(replies.THREAD_DELAYED)
            )
        except RequestError:
            raise TurnedDownError(replies.THREAD_REFUSED) from None
        await self._open(click.reply, channel_of(thread.guild.id, thread), game, None)
        await self.bot.threads.add(thread, click.reply.user)

    def _count_thread(self, user: int) -> None:
        now = asyncio.get_running_loop().time()
        recent = [(at, who) for at, who in self._threads_opened if now - at < THREAD_MINUTES * 60]
        if sum(who == user for _, who in recent) >= THREADS:
            raise TurnedDownError(replies.too_many_threads(THREADS, THREAD_MINUTES))
        self._threads_opened = [*recent, (now, user)]

    async def _open_here(self, reply: Reply, game: Game | None, like: Table | None = None) -> None:
        """With no game, it opens the server's default one."""
        interaction = reply.interaction
        guild, channel = guild_of(interaction), interaction.channel
        if self.bot.is_ready() and self.bot.get_guild(guild) is None:
            raise TurnedDownError(replies.not_a_member(invite_link(interaction.application_id)))
        in_thread = isinstance(channel, discord.Thread)
        to_post = "send_messages_in_threads" if in_thread else "send_messages"
        _require_permissions(interaction, to_post)
        if channel is None or not getattr(interaction.permissions, to_post):
            raise TurnedDownError(replies.MAY_NOT_POST)
        await reply.claim()
        await self.require_game_channel(interaction)
        game = game or GAMES[(await self.bot.servers.settings(guild)).default_game]
        try:
            await self._open(reply, channel_of(guild, channel), game, like)
        except ChannelTakenError as taken:
            if like and taken.table.status == "lobby" and taken.table.rematch_of == like.id:
                await self._join_rematch(reply, taken.table, like)
            else:
                await self._offer_a_thread(reply, taken.table, game)
                return
        await self.bot.threads.add(channel, reply.user)

    async def _open(self, reply: Reply, channel: Channel, game: Game, like: Table | None) -> None:
        host = await about_to_sit(self.bot, reply.interaction)
        match = await self.bot.tables.open(channel, host, game, like)
        url, failure = await self.bot.publisher.show(match.table.id)
        if failure and not failure.is_passing:
            await self.bot.tables.act(match.table.id, lobby.close, reply.user, is_moderator=True)
            if failure is Fault.BLOCKED and channel.kind == "private_thread" and self.bot.user:
                raise TurnedDownError(replies.not_in_private_thread(self.bot.user.id))
            raise TurnedDownError(replies.POST_REFUSED)
        reply.public_language, news = match.table.language, None
        if failure:
            news = reply.worded(replies.LOBBY_DELAYED)
        elif channel.id != reply.interaction.channel_id:
            news = replies.lobby_elsewhere(reply.reader, url, reply.user)
        elif reply.clicked is None:
            news = reply.worded(replies.LOBBY_OPEN)
        await self.welcome(reply, game, news)

    async def _join_rematch(self, reply: Reply, table: Table, like: Table) -> None:
        """Somebody pressed Rematch first, perhaps this same user."""
        tables = self.bot.tables
        match = await tables.get(table.id)
        if match.seat_of(reply.user) is not None:
            news = replies.REMATCH_SEATED
        elif len(match.table.seats) == table.game.seats[-1]:
            news = replies.REMATCH_FULL
        else:
            who = await about_to_sit(self.bot, reply.interaction)
            await tables.act_as(who, table.id, lobby.join, like.terms)
            news = replies.REMATCH_JOINED
        url = await self._link_to(table, reply)
        page = replies.rematch_lobby(reply.reader, news, url, reply.user)
        if news is replies.REMATCH_JOINED:
            await self.welcome(reply, table.game, page)
        else:
            await reply.private(page)

    async def _offer_a_thread(self, reply: Reply, table: Table, game: Game) -> None:
        url = await self._link_to(table, reply)
        may_open_threads = reply.interaction.permissions.create_public_threads
        has_threads = isinstance(reply.interaction.channel, discord.TextChannel)
        offer = game if has_threads and may_open_threads else None
        await reply.private(replies.channel_taken(reply.reader, table, url, reply.user, offer))

    async def _link_to(self, table: Table, reply: Reply) -> str:
        await self.bot.publisher.clicked(table.id, reply)
        return (await self.bot.publisher.show(table.id)).url


def _require_permissions(interaction: discord.Interaction, *to_post: str) -> None:
    needed = ("view_channel", *to_post, "embed_links", "attach_files")
    granted = interaction.app_permissions
    if missing := [name for name in needed if not getattr(granted, name)]:
        raise TurnedDownError(replies.lacks_permissions(missing))


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Opening(bot))
