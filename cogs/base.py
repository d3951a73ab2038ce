"""What the cogs share: a click as an object, and the way from a command to its table."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import HobbitBot
from bot.discord_api.members import channel_of, visibility_of
from bot.discord_api.replies import Reply
from bot.errors import TurnedDownError
from bot.readers import discord_language, language_of
from bot.screens import replies
from bot.screens.controls import Control
from bot.screens.labels import public_language_of
from bot.screens.languages import LANGUAGES
from bot.screens.private.lesson import mention
from bot.screens.reader import Reader
from bot.screens.screen import Action, Screen
from engine.games.game import Game
from engine.games.registry import GAMES
from engine.model.beginning import Plan
from engine.model.match import Match, TableView
from engine.model.table import Person, Visitor
from engine.services.private_tables import Keeps, keep_any
from engine.storage.history import Visibility

P = ParamSpec("P")
HandlerT = TypeVar("HandlerT", bound=Callable[..., Awaitable[None]])

LOOK_UPS_AT_ONCE = 10
GAME_CHOICES = [app_commands.Choice(name=game.id, value=game.id) for game in GAMES.values()]


@dataclass(repr=False)
class Visit:
    """A user at a table, by a command or a click."""

    bot: HobbitBot
    reply: Reply
    match: Match

    @property
    def user(self) -> int:
        return self.reply.user

    @property
    def seen(self) -> TableView:
        return self.bot.tables.view_for(self.match, self.user)

    @property
    def table_id(self) -> str:
        return self.match.table.id

    @property
    def is_moderator(self) -> bool:
        return self.reply.interaction.permissions.manage_messages

    async def act(
        self,
        operation: Callable[Concatenate[Match, int, P], None],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        table_id = self.match.table.id
        self.match = await self.bot.tables.act(table_id, operation, self.user, *args, **kwargs)

    async def act_by_name(
        self,
        operation: Callable[Concatenate[Match, Person, P], None],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """For an operation that stores the user's id and name."""
        who, table_id = await about_to_sit(self.bot, self.reply.interaction), self.match.table.id
        self.match = await self.bot.tables.act_as(who, table_id, operation, *args, **kwargs)


@dataclass(repr=False)
class Click:
    """A pressed control, with the way to answer it."""

    reply: Reply
    control: Control
    values: list[str]
    _visit: Visit | None

    @property
    def visit(self) -> Visit:
        if self._visit is None:
            raise TurnedDownError(replies.UNKNOWN_CONTROL)
        return self._visit


def on_click(*actions: Action) -> Callable[[HandlerT], HandlerT]:
    def mark(handler: HandlerT) -> HandlerT:
        vars(handler)["actions"] = actions
        return handler

    return mark


class HobbitCog(commands.Cog):
    """A cog whose handlers may also take clicks."""

    def __init__(self, bot: HobbitBot) -> None:
        self.bot = bot
        self.click_handlers: dict[Action, Callable[[Click], Awaitable[Any]]] = {
            action: getattr(self, name)
            for name, method in vars(type(self)).items()
            for action in getattr(method, "actions", ())
        }

    async def visit(self, interaction: discord.Interaction) -> Visit:
        """Acknowledge a command, and find its channel's table."""
        reply = Reply.to(interaction)
        await reply.claim()
        match = await self.bot.tables.in_channel(interaction.channel_id or 0)
        if match is None:
            if await self.bot.private_tables.find(guild_of(interaction), reply.user, "practice"):
                raise TurnedDownError(replies.ONLY_PRACTICE_HERE)
            raise TurnedDownError(replies.NO_GAME_HERE)
        return await self.arrive(reply, match)

    async def arrive(self, reply: Reply, match: Match) -> Visit:
        reply.reader = reply.reader.at(match.table)
        reply.public_language = public_language_of(match.table)
        visit = Visit(self.bot, reply, match)
        await self.bot.publisher.clicked(match.table.id, reply)
        in_dm = reply.interaction.guild_id is None
        if reply.interaction.guild_id == match.table.guild:  # elsewhere they have another name
            match = await self.bot.names.note_at(match, visitor(reply.interaction))
        language = discord_language(reply.interaction)
        match = await self.bot.languages.note_at(match, reply.user, language)
        visit.match = await self.bot.roll_call.clicked(match, reply.user, in_dm)
        return visit

    async def open_private(
        self,
        reply: Reply,
        plan: Plan,
        ai: Sequence[str] = (),
        keeps: Keeps = keep_any,
        in_place: bool = False,
    ) -> Visit:
        """Answer with the user's open table of the plan's kind, or else begin the plan's.

        With `in_place`, the table takes the place of the private page that was clicked.
        """
        interaction = reply.interaction
        place = interaction.channel or discord.Object(interaction.channel_id or 0)
        channel = channel_of(guild_of(interaction), place)
        await reply.claim()
        who = await about_to_sit(self.bot, interaction)
        match = await self.bot.private_tables.open(plan, channel, who, ai, keeps)
        visit = await self.arrive(reply, match)
        await self.bot.publisher.show_private(visit.table_id, reply, in_place)
        return visit

    async def welcome(self, reply: Reply, game: Game, news: Screen | None = None) -> None:
        """Tell someone who has just sat down any `news`, and in their first lobby of the lesson."""
        if await self.bot.newcomers.greet(reply.user):
            await reply.private(mention(reply.reader, game, reply.user, news))
        elif news:
            await reply.private(news)

    async def public_language(self, interaction: discord.Interaction) -> str:
        """For what everyone will see: the server's if it has chosen one, and else the user's."""
        chosen = (await self.bot.servers.settings(guild_of(interaction))).language
        return chosen or language_of(interaction)

    async def public_reader(self, interaction: discord.Interaction) -> Reader:
        return LANGUAGES.reader(await self.public_language(interaction))

    async def require_game_channel(self, interaction: discord.Interaction) -> None:
        """Refuse a public game outside the server's chosen channels and their threads."""
        settings = await self.bot.servers.settings(guild_of(interaction))
        chosen, guild = settings.channels, self.bot.get_guild(guild_of(interaction))
        if guild and not guild.unavailable:
            chosen = settings.game_channels({channel.id for channel in guild.channels})
        here = (interaction.channel_id, getattr(interaction.channel, "parent_id", None))
        if chosen and set(chosen).isdisjoint(here):
            raise TurnedDownError(replies.not_a_game_channel(chosen))

    async def visibility(self, interaction: discord.Interaction) -> Visibility:
        """Which of the server's finished games the user may look back at."""
        guild, member = guild_of(interaction), interaction.user
        assert isinstance(member, discord.Member)
        # The first release did not store which channel a thread is in. Each visit finds some.
        unknown = await self.bot.history.unknown_channels(guild)
        cached = [one for one in unknown if member.guild.get_channel_or_thread(one)]
        others = [one for one in unknown if one not in cached][:LOOK_UPS_AT_ONCE]
        found = [await self.bot.members.describe(member.guild, one) for one in cached + others]
        await self.bot.history.note_channels(found)
        return visibility_of(member, interaction.channel_id or 0)


def visitor(interaction: discord.Interaction) -> Visitor:
    user = interaction.user
    return Visitor(user.id, user.display_name, discord_language(interaction))


async def about_to_sit(bot: HobbitBot, interaction: discord.Interaction) -> Visitor:
    """A seat stores their name and language, so their other games first follow any change."""
    who = visitor(interaction)
    if interaction.guild_id:
        await bot.names.note(interaction.guild_id, who)
    await bot.languages.note(who.user, discord_language(interaction))
    return who


def guild_of(interaction: discord.Interaction) -> int:
    if interaction.guild_id is None:
        raise TurnedDownError(replies.ONLY_IN_A_SERVER)
    return interaction.guild_id


def identifier(text: str) -> int:
    """Like `number`, for an id, which SQLite must be able to hold."""
    if not (text.isascii() and text.isdigit() and len(text) < 20 and 0 < int(text) < 2**63):
        raise TurnedDownError(replies.UNKNOWN_CONTROL)
    return int(text)


def number(text: str) -> int:
    """From a control's argument or value, which a modified client can set to anything."""
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise TurnedDownError(replies.UNKNOWN_CONTROL)
    return int(text)
