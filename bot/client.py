"""The Discord client, and the parts that it owns from start to shutdown."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from hashlib import sha256
from typing import Any

import discord
import msgspec
from discord import app_commands
from discord.ext import commands

from bot.art.paint import paint
from bot.delivery.courier import Courier
from bot.delivery.faults import LONGEST_WAIT, time_out_requests
from bot.delivery.publisher import Publisher
from bot.delivery.reply import Reply
from bot.errors import explain
from bot.screens.words import listed, shorten
from bot.settings import Settings
from bot.throttle import TOO_FAST, Throttle
from bot.workers import Workers
from engine.edition_files import load_shelf
from engine.registry import GAMES
from engine.storage import matches, meta
from engine.storage.database import Database
from engine.tables.clock import TableClock
from engine.tables.retention import Retention
from engine.tables.service import Tables
from engine.tables.steward import Steward
from engine.tables.thinking import think
from engine.tasks import Tasks

# View, send, embed, attach, create public threads, and send in threads.
INVITE_PERMISSIONS = 309237697536

# By name, so that `bot` never imports `cogs`.
COGS = (
    "clicks",
    "opening",
    "lobby",
    "play",
    "learning",
    "manners",
    "preferences",
    "leaderboard",
    "voiding",
    "stats",
    "history",
    "privacy",
    "gateway",
)
LOGIN_PATIENCE = 30
SHUTDOWN_PATIENCE = 5
RESTARTING = "The bot is restarting, and your game is safe. Try again in a moment."


class Commands(app_commands.CommandTree["HobbitBot"]):
    async def interaction_check(self, interaction: discord.Interaction["HobbitBot"]) -> bool:
        return await self.client.admits(Reply.to(interaction))

    async def on_error(
        self, interaction: discord.Interaction["HobbitBot"], error: app_commands.AppCommandError
    ) -> None:
        table_id = self.client.publisher.table_in(interaction.channel_id or 0)
        await explain(Reply.to(interaction), getattr(error, "original", error), table_id)


class HobbitBot(commands.AutoShardedBot):
    """One process holds every shard, because clicks in DMs reach only the first."""

    database: Database
    tables: Tables
    steward: Steward
    courier: Courier
    publisher: Publisher
    retention: Retention

    def __init__(self, settings: Settings) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Commands,
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            allowed_mentions=discord.AllowedMentions.none(),
            max_ratelimit_timeout=LONGEST_WAIT,
        )
        # Discord echoes each of the bot's edits, and nothing here needs them parsed.
        self._connection.parsers["MESSAGE_UPDATE"] = lambda data: None
        self.settings = settings
        self.throttle = Throttle()
        games = listed((game.title for game in GAMES.values()), "or")
        self.hobbit = app_commands.Group(
            name="hobbit", description=shorten(f"Play {games}", 100), guild_only=True
        )
        # A cog must load with no database, since `doctor` loads it only for its commands.
        self.startup_work: list[Callable[[], Awaitable[None]]] = []
        self._answering = Tasks()
        self._parts = AsyncExitStack()
        self._is_closing = False
        self._logging_in: asyncio.Timeout | None = None

    async def login(self, token: str) -> None:
        async with asyncio.timeout(LOGIN_PATIENCE) as self._logging_in:
            await super().login(token)

    async def setup_hook(self) -> None:
        if self._logging_in:
            self._logging_in.reschedule(None)  # a migration may take any time
        time_out_requests(self)
        self.database = await Database.open(self.settings.database)
        self._parts.push_async_callback(self.database.close)
        workers = Workers(self.settings.workers)
        self._parts.push_async_callback(workers.close)
        clock = TableClock(_wall_time, await self.database.read(matches.stamped_clock))
        self.tables = Tables(self.database, clock, load_shelf(self.settings.editions))
        self._parts.push_async_callback(self.tables.close)
        self.courier = Courier(
            self, partial(workers.run, paint) if self.settings.pictures else None
        )
        self.publisher = Publisher(self.tables, self.courier)
        self._parts.push_async_callback(self.publisher.close)
        self.steward = Steward(self.tables, partial(workers.run, think), self.courier.is_member)
        self._parts.push_async_callback(self.steward.close)
        self.retention = Retention(
            self.tables, lambda: [guild.id for guild in self.guilds], self.courier.is_removed_from
        )
        self._parts.push_async_callback(self.retention.close)
        await self.publisher.open()
        await self.load_commands()
        for work in self.startup_work:
            await work()
        await self._sync_changed_commands()

    async def load_commands(self) -> None:
        for name in COGS:
            await self.load_extension(f"cogs.{name}")
        # discord.py gives a group to one cog only, so each cog's commands are moved into it.
        for command in self.tree.get_commands(type=discord.AppCommandType.chat_input):
            self.tree.remove_command(command.name)
            self.hobbit.add_command(command)
        self.tree.add_command(self.hobbit)

    async def admits(self, reply: Reply) -> bool:
        """Call it from the task that handles the interaction, which shutdown then waits for."""
        if self._is_closing or not self.throttle.allows(reply.user):
            await reply.say(RESTARTING if self._is_closing else TOO_FAST)
            return False
        if task := asyncio.current_task():
            self._answering.adopt(task)
        return True

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no text commands to look for."""

    async def close(self) -> None:
        self._is_closing = True
        await self._answering.finish(SHUTDOWN_PATIENCE)
        await self._parts.aclose()
        await super().close()

    async def _sync_changed_commands(self) -> None:
        definitions: Any = [self.application_id, self.hobbit.to_dict(self.tree)]
        fingerprint = sha256(msgspec.json.encode(definitions)).hexdigest()
        if await self.database.read(meta.get, "commands") != fingerprint:
            await self.tree.sync()
            await self.database.write(meta.put, "commands", fingerprint)


def _wall_time() -> float:
    return discord.utils.utcnow().timestamp()
