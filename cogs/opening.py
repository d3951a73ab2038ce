"""Opening a table: `/hobbit start`, Rematch, and a new thread when the channel is taken."""

import asyncio
from collections import deque

import discord
from discord import app_commands

from bot.client import HobbitBot, invite_link
from bot.delivery.faults import DeliveryError, Fault
from bot.delivery.members import channel_of
from bot.delivery.reply import Reply
from bot.errors import TurnedDownError
from bot.screens.faces import FACES
from bot.screens.screen import Action, Button, Link
from bot.screens.words import listed, one_line
from cogs.base import GAME_CHOICES, UNKNOWN_CONTROL, Click, HobbitCog, guild_of, on_click, visitor
from engine.games.game import Game
from engine.games.registry import DEFAULT_GAME, GAMES
from engine.model import lobby
from engine.model.table import Table
from engine.services.tables import ChannelTakenError
from engine.storage.channels import Channel

THREADS, THREAD_MINUTES = 5, 10  # for one person

_PERMISSION_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "create_public_threads": "Create Public Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}
_GENRES = ". ".join(
    f"{game}: {FACES[game].genre}{' (the default)' if game == DEFAULT_GAME else ''}"
    for game in GAMES
)


class Opening(HobbitCog):
    def __init__(self, bot: HobbitBot) -> None:
        super().__init__(bot)
        # A doubled click must not open two threads.
        self._offers_taken: deque[int | None] = deque(maxlen=100)
        self._threads_opened: list[tuple[float, int]] = []  # when, and for whom

    @app_commands.command(description="Open a table in this channel")
    @app_commands.describe(game=_GENRES)
    @app_commands.choices(game=GAME_CHOICES)
    async def start(self, interaction: discord.Interaction, game: str = DEFAULT_GAME) -> None:
        await self._open_here(Reply.to(interaction), GAMES[game])

    @on_click(Action.REMATCH)
    async def rematch(self, click: Click) -> None:
        table = click.visit.match.table
        if table.status != "over" or table.channel != click.reply.interaction.channel_id:
            raise TurnedDownError(UNKNOWN_CONTROL)
        await self._open_here(click.reply, table.game, like=table)

    @on_click(Action.THREAD)
    async def start_in_thread(self, click: Click) -> None:
        interaction, game = click.reply.interaction, GAMES.get(click.control.argument)
        if game is None or not isinstance(interaction.channel, discord.TextChannel):
            raise TurnedDownError(UNKNOWN_CONTROL)
        _require_permissions(interaction, "send_messages_in_threads", "create_public_threads")
        may = interaction.permissions
        if not (may.create_public_threads and may.send_messages_in_threads):
            raise TurnedDownError(
                "You may not open a thread here, or not post in one. Try another channel."
            )
        await self.bot.tables.require_room_for_a_lobby(guild_of(interaction), click.reply.user)
        if click.reply.clicked in self._offers_taken:
            raise TurnedDownError("That offer is used. `/hobbit start` makes another.")
        self._count_thread(click.reply.user)
        self._offers_taken.append(click.reply.clicked)
        name = f"{game.title} with {one_line(interaction.user.display_name)}"
        try:
            thread = await self.bot.courier.open_thread(interaction.channel, name)
        except DeliveryError:
            raise TurnedDownError("Discord would not open a thread. Try another channel.") from None
        await self._open(click.reply, channel_of(thread.guild.id, thread), game, None)

    def _count_thread(self, user: int) -> None:
        now = asyncio.get_running_loop().time()
        recent = [(at, who) for at, who in self._threads_opened if now - at < THREAD_MINUTES * 60]
        if sum(who == user for _, who in recent) >= THREADS:
            raise TurnedDownError(
                f"You have opened {THREADS} threads in {THREAD_MINUTES} minutes. "
                "Play in one of those, or try again later."
            )
        self._threads_opened = [*recent, (now, user)]

    async def _open_here(self, reply: Reply, game: Game, like: Table | None = None) -> None:
        interaction = reply.interaction
        guild, channel = guild_of(interaction), interaction.channel
        if self.bot.is_ready() and self.bot.get_guild(guild) is None:
            raise TurnedDownError(
                "I am not a member of this server, so I cannot host a game here. Someone with "
                f"Manage Server can [invite me](<{invite_link(interaction.application_id)}>)."
            )
        in_thread = isinstance(channel, discord.Thread)
        to_post = "send_messages_in_threads" if in_thread else "send_messages"
        _require_permissions(interaction, to_post)
        if channel is None or not getattr(interaction.permissions, to_post):
            raise TurnedDownError("You may not post here, so you cannot open a game here.")
        await reply.claim()
        try:
            await self._open(reply, channel_of(guild, channel), game, like)
        except ChannelTakenError as taken:
            if like and taken.table.status == "lobby" and taken.table.rematch_of == like.id:
                await self._join_rematch(reply, taken.table, like)
            else:
                await self._offer_a_thread(reply, taken.table, game)

    async def _open(self, reply: Reply, channel: Channel, game: Game, like: Table | None) -> None:
        match = await self.bot.tables.open(channel, visitor(reply.interaction), game, like)
        display = self.bot.publisher.display(match)
        failure = await display.shown()
        if failure and failure not in (Fault.PASSING, Fault.NO_ANSWER):
            await self.bot.tables.act(match.table.id, lobby.close, reply.user, is_moderator=True)
            raise TurnedDownError("Discord will not let me post here. Try another channel.")
        if failure:
            await reply.say("Discord is slow just now. The lobby will appear as soon as it can.")
        elif channel.id != reply.interaction.channel_id:
            await reply.say("Your lobby is open.", [(Link("Go to it", display.stage.url),)])
        elif reply.clicked is None:
            await reply.say("Your lobby is open. Press **Start** when everyone has joined.")

    async def _join_rematch(self, reply: Reply, table: Table, like: Table) -> None:
        """Somebody pressed Rematch first, perhaps this same user."""
        tables = self.bot.tables
        match = await tables.get(table.id)
        if match.seat_of(reply.user) is not None:
            news = "The lobby is open, and you have a seat in it."
        elif len(match.table.seats) == table.game.seats[-1]:
            news = "A lobby is open already, but it is full. Its host can free a seat for you."
        else:
            match = await tables.act_as(
                visitor(reply.interaction), table.id, lobby.join, like.terms
            )
            news = "A lobby was open already, so you have joined it."
        display = self.bot.publisher.display(match)
        await display.clicked(reply)
        await display.shown()
        await reply.say(news, [(Link("Go to the lobby", display.stage.url),)])

    async def _offer_a_thread(self, reply: Reply, table: Table, game: Game) -> None:
        display = self.bot.publisher.display(await self.bot.tables.get(table.id))
        await display.clicked(reply)
        await display.shown()
        url = display.stage.url
        buttons: tuple[Button | Link, ...] = (Link("Go to the table", url),)
        may_open_threads = reply.interaction.permissions.create_public_threads
        if isinstance(reply.interaction.channel, discord.TextChannel) and may_open_threads:
            buttons += (Button("Start in a new thread", Action.THREAD, game.id, "primary"),)
        what = "a lobby for" if table.status == "lobby" else "a game of"
        await reply.say(f"This channel already has {what} {table.game.title}: {url}", [buttons])


def _require_permissions(interaction: discord.Interaction, *to_post: str) -> None:
    needed = ("view_channel", *to_post, "embed_links", "attach_files")
    granted = interaction.app_permissions
    if missing := [
        f"**{_PERMISSION_NAMES[name]}**" for name in needed if not getattr(granted, name)
    ]:
        raise TurnedDownError(
            f"I need {listed(missing)} in this channel. Ask a moderator, or try another channel."
        )


async def setup(bot: HobbitBot) -> None:
    await bot.add_cog(Opening(bot))
