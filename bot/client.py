"""The Discord client, and the parts that it owns from start to shutdown."""

import asyncio
import logging
import time
from contextlib import AsyncExitStack
from functools import partial
from urllib.request import getproxies, proxy_bypass

import discord
from discord import app_commands
from discord.ext import commands
from yarl import URL

from bot.art.paint import paint
from bot.delivery.champions import Announcer
from bot.delivery.publisher import Publisher
from bot.delivery.tournament_threads import TournamentThreads
from bot.delivery.tournaments import TournamentPublisher
from bot.discord_api.commands import Registration
from bot.discord_api.inner_names import time_out_requests
from bot.discord_api.limits import Limiter, hopeless_waits
from bot.discord_api.members import Members
from bot.discord_api.replies import Reply
from bot.discord_api.sender import Sender
from bot.discord_api.threads import Threads
from bot.discord_api.translator import CommandTranslator
from bot.errors import explain
from bot.outages import Outages
from bot.readers import command_text
from bot.screens import replies
from bot.settings import Settings
from bot.throttle import TOO_FAST, Throttle
from bot.workers import Workers, own_worker
from engine.games.edition_files import load_shelf
from engine.games.par import par
from engine.model.table_time import TableClock
from engine.records.review import analyse
from engine.services import restoring
from engine.services.ai_turns import AiTurns
from engine.services.daily import Daily
from engine.services.downtime import Downtime
from engine.services.history import History
from engine.services.invites import Invites
from engine.services.names import Names
from engine.services.newcomers import Newcomers
from engine.services.open_games import OpenGames
from engine.services.practice import Practice
from engine.services.preferences import Preferences
from engine.services.privacy import Privacy
from engine.services.private_tables import PrivateTables
from engine.services.ratings import Ratings
from engine.services.retention import Retention
from engine.services.reviews import Reviews
from engine.services.roll_call import RollCall
from engine.services.scheduler import Scheduler
from engine.services.scrubber import Scrubber
from engine.services.seasons import Seasons
from engine.services.servers import Servers
from engine.services.streaks import Streaks
from engine.services.table_job import TableJob
from engine.services.tables import Tables
from engine.services.thinking import think
from engine.services.timeouts import Timeouts
from engine.services.tournaments import Tournaments
from engine.services.user_languages import UserLanguages
from engine.storage import matches
from engine.storage.application import Claim
from engine.storage.database import Database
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


class HobbitBot(commands.AutoShardedBot):
    """One process holds every shard, because clicks in DMs reach only the first."""

    database: Database
    tables: Tables
    ai_turns: AiTurns
    sender: Sender
    threads: Threads
    publisher: Publisher
    retention: Retention
    members: Members
    roll_call: RollCall
    outages: Outages
    ratings: Ratings
    seasons: Seasons
    history: History
    practice: Practice
    newcomers: Newcomers
    preferences: Preferences
    servers: Servers
    invites: Invites
    names: Names
    languages: UserLanguages
    streaks: Streaks
    daily: Daily
    privacy: Privacy
    private_tables: PrivateTables
    tournaments: Tournaments
    tournament_publisher: TournamentPublisher

    def __init__(self, settings: Settings) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Commands,
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            allowed_mentions=discord.AllowedMentions.none(),
            http_trace=hopeless_waits(),
            proxy=proxy_for(settings),
            enable_debug_events=True,  # for each frame, which shows that the gateway is alive
        )
        self.settings = settings
        self.throttle = Throttle()
        self.hobbit = app_commands.Group(
            name="hobbit",
            description=command_text(replies.games_on_offer),
            guild_only=True,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self._answering = Tasks()
        self._parts = AsyncExitStack()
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
        takes_over = self.settings.move_to_application == self.application_id
        claim = Claim(self.application_id, takes_over)
        self.database = await Database.open(self.settings.database, claim)
        self._parts.push_async_callback(self.database.close)
        await self._build_parts()
        await self.load_commands()
        with self.database.waiting_for_locks():
            await self.languages.load()
            await self.publisher.open()
            await self.tournament_publisher.open()
            await self.roll_call.load_departed()
            await restoring.take_up(self.database, self.tables, self.tournaments)
            await self.ratings.catch_up()
        await Registration(self.tree, self.application_id).bring_up_to_date()
        if self.database.failure:
            raise self.database.failure
        self.database.on_failure = self._stop_for_database

    async def _build_parts(self) -> None:
        workers = Workers(self.settings.workers)
        self._parts.push_async_callback(workers.close)
        stamp = await self.database.read(matches.stamped_clock)
        clock = TableClock(_wall_time, lambda: time.monotonic(), stamp)
        self.tables = Tables(self.database, clock, load_shelf(self.settings.editions))
        self._parts.push_async_callback(self.tables.close)
        limiter = Limiter()
        painter = partial(workers.run, paint) if self.settings.pictures else None
        self.sender = Sender(self, limiter, painter)
        self.threads = Threads(self, limiter)
        self._parts.push_async_callback(self.threads.close)
        self.publisher = Publisher(self.tables, self.sender)
        self._parts.push_async_callback(self.publisher.close)
        self.members = Members(self, limiter)
        self._build_services(workers)

    def _build_services(self, workers: Workers) -> None:
        database, tables, members = self.database, self.tables, self.members
        clock = tables.clock
        scheduler = Scheduler(database, clock)
        downtime = Downtime(database, clock, scheduler)
        self.outages = Outages(self, clock, scheduler, self.publisher)
        self.roll_call = RollCall(database, tables, members.access_of)
        self.ai_turns = AiTurns(database, tables, partial(workers.run, think))
        timeouts = Timeouts(tables, self.ai_turns, self.roll_call, self.outages.hear_until)
        TableJob(scheduler, tables, self.ai_turns, timeouts, self.roll_call)
        Scrubber(database, clock, scheduler)
        self.languages = UserLanguages(database, tables)
        self.retention = Retention(
            database, tables, scheduler, members.servers, members.is_bot_removed_from
        )
        self.retention.on_purged = self.languages.drop_deleted
        self.ratings = Ratings(
            database, tables, scheduler, partial(own_worker, self.settings.workers)
        )
        announcer = Announcer(self, database, self.sender, clock.wall)
        self.seasons = Seasons(tables, scheduler, announcer.announce)
        self.practice = Practice(database)
        self.publisher.facts["practice"] = self.practice.record_after
        self.history = History(database, tables)
        # A worker of their own, started by the first review, so that no picture or AI move waits.
        reviewer = Workers(min(self.settings.workers, 1))
        self._parts.push_async_callback(reviewer.close)
        self.reviews = Reviews(self.history, partial(reviewer.run, analyse))
        self.newcomers = Newcomers(database)
        self.open_games = OpenGames(database, tables)
        self.preferences = Preferences(database, tables)
        self.servers = Servers(database)
        self.invites = Invites(database, tables)
        self.private_tables = PrivateTables(database, tables)
        self.streaks = Streaks(database, clock, scheduler)
        self.outages.on_downtime = self.streaks.notice_downtime
        find_par = partial(workers.run, par)
        self.daily = Daily(tables, self.private_tables, self.streaks, scheduler, find_par)
        self.publisher.facts["daily"] = self.daily.facts
        self.names = Names(database, tables)
        find_thread = TournamentThreads(self, self.threads, tables).find
        self.tournaments = Tournaments(tables, scheduler, find_thread)
        self.tournament_publisher = TournamentPublisher(self.tournaments, self.sender)
        self._parts.push_async_callback(self.tournament_publisher.close)
        self._parts.push_async_callback(self.tournaments.close)
        self.privacy = Privacy(
            database, tables, scheduler, self.roll_call, self.tournaments, self.languages
        )
        for part in (self.roll_call, self.outages, downtime, scheduler):
            self._parts.push_async_callback(part.close)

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
            await self._parts.aclose()
            await super().close()

    def _stop_for_database(self) -> None:
        self.failure = self.database.failure
        log.critical("stopping: %s", self.failure)
        self._stopping.start(self.close())


def _wall_time() -> float:
    return discord.utils.utcnow().timestamp()
