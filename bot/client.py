"""The Discord client: its login, its commands, the door for interactions, and its shutdown."""

import asyncio
import logging
from urllib.request import getproxies, proxy_bypass

import discord
from discord import app_commands
from yarl import URL

from bot.discord_api.commands import Registration
from bot.discord_api.inner_names import time_out_requests
from bot.discord_api.limits import limits_on_the_wire
from bot.discord_api.replies import Reply
from bot.discord_api.translator import CommandTranslator
from bot.errors import explain
from bot.parts import ClientWithParts
from bot.readers import command_text
from bot.screens import replies
from bot.settings import Settings
from bot.throttle import TOO_FAST, Throttle
from engine.storage.errors import UnusableError
from engine.tasks import Tasks

# View, send, embed, attach, create public threads, and send in threads.
INVITE_PERMISSIONS = 309237697536

# By name, so that `bot` never imports `cogs`.
COGS = (
    "clicks",
    "opening",
    "practice",
    "lobby",
    "invites",
    "server_setup",
    "play",
    "games",
    "help",
    "lessons",
    "presence",
    "preferences",
    "daily",
    "tournament",
    "leaderboard",
    "voiding",
    "stats",
    "history",
    "review",
    "privacy",
    "gateway",
)
LOGIN_PATIENCE = 30
SHUTDOWN_PATIENCE = 2


log = logging.getLogger(__name__)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(
        application_id, permissions=discord.Permissions(INVITE_PERMISSIONS)
    )


def proxy_for(settings: Settings) -> str | None:
    """From the usual variables, such as `https_proxy` and `no_proxy`."""
    url, proxies = URL(settings.discord_url or "https://discord.com"), getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(url.host or ""):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


class Commands(app_commands.CommandTree["HobbitBot"]):
    """The slash commands, behind the same door as clicks."""

    async def interaction_check(self, interaction: discord.Interaction["HobbitBot"]) -> bool:
        return await self.client.admits(Reply.to(interaction))

    async def on_error(
        self, interaction: discord.Interaction["HobbitBot"], error: app_commands.AppCommandError
    ) -> None:
        table_id = self.client.publisher.table_in(interaction.channel_id or 0)
        await explain(Reply.to(interaction), getattr(error, "original", error), table_id)


class HobbitBot(ClientWithParts):
    """One process holds every shard, because clicks in DMs reach only the first."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(
            settings,
            command_prefix=(),
            help_command=None,
            tree_cls=Commands,
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            allowed_mentions=discord.AllowedMentions.none(),
            http_trace=limits_on_the_wire(),
            proxy=proxy_for(settings),
            enable_debug_events=True,  # for each frame, which shows that the gateway is alive
        )
        self.throttle = Throttle()
        self.hobbit = app_commands.Group(
            name="hobbit",
            description=command_text(replies.games_on_offer),
            guild_only=True,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self._answering = Tasks()
        self.failure: UnusableError | None = None  # that stopped the bot
        self._stopping = Tasks()
        self._closing = asyncio.Lock()
        self._is_closing = False
        self._logging_in: asyncio.Timeout | None = None

    async def login(self, token: str) -> None:
        async with asyncio.timeout(LOGIN_PATIENCE) as self._logging_in:
            await super().login(token)

    async def setup_hook(self) -> None:
        if self._logging_in:
            self._logging_in.reschedule(None)  # a migration may take any time
        time_out_requests(self)
        assert self.application_id is not None
        await self.open_parts(self.application_id)
        await self.load_commands()
        await self.resume_parts()
        await Registration(self.tree, self.application_id).bring_up_to_date()
        if self.database.failure:
            raise self.database.failure
        self.database.on_failure = self._stop_for_database

    async def load_commands(self) -> None:
        """A cog must load with no database, since `doctor` loads it only for its commands."""
        for name in COGS:
            await self.load_extension(f"cogs.{name}")
        # discord.py gives a group to one cog only, so each cog's commands are moved into it.
        for command in self.tree.get_commands(type=discord.AppCommandType.chat_input):
            self.tree.remove_command(command.name)
            self.hobbit.add_command(command)
        self.tree.add_command(self.hobbit)
        await self.tree.set_translator(CommandTranslator())

    async def admits(self, reply: Reply) -> bool:
        """Call it from the task that handles the interaction, which shutdown then waits for."""
        if self._is_closing or not self.throttle.allows(reply.user):
            await reply.say(replies.RESTARTING if self._is_closing else TOO_FAST)
            return False
        self.roll_call.seen_in(reply.interaction.guild_id or 0, reply.user)
        if task := asyncio.current_task():
            self._answering.adopt(task)
        return True

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no text commands to look for."""

    async def close(self) -> None:
        self._is_closing = True
        async with self._closing:
            await self._answering.finish(SHUTDOWN_PATIENCE)
            await self.close_parts()
            await super().close()

    def _stop_for_database(self) -> None:
        self.failure = self.database.failure
        log.critical("stopping: %s", self.failure)
        self._stopping.start(self.close())
