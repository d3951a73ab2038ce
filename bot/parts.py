"""Builds the services and the delivery of one process, and joins them to each other."""

import time
from contextlib import AsyncExitStack
from functools import partial
from typing import Any

import discord
from discord.ext import commands

from bot.art.paint import paint
from bot.delivery.champions import Announcer
from bot.delivery.publisher import Publisher
from bot.delivery.tournament.publisher import TournamentPublisher
from bot.delivery.tournament.threads import TournamentThreads
from bot.discord_api.limits import Limiter
from bot.discord_api.members import Members
from bot.discord_api.sender import Sender
from bot.discord_api.threads import Threads
from bot.outages import Outages
from bot.settings import Settings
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


class ClientWithParts(commands.AutoShardedBot):
    """A client, with all that the cogs call. The parts close in the reverse of their order."""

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
    reviews: Reviews
    open_games: OpenGames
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

    def __init__(self, settings: Settings, **options: Any) -> None:
        super().__init__(**options)
        self.settings = settings
        self._parts = AsyncExitStack()

    async def open_parts(self, application_id: int) -> None:
        takes_over = self.settings.move_to_application == application_id
        claim = Claim(application_id, takes_over)
        self.database = await Database.open(self.settings.database, claim)
        self._parts.push_async_callback(self.database.close)
        await self._build_parts()

    async def resume_parts(self) -> None:
        """Take up what the last run left in the database."""
        with self.database.waiting_for_locks():
            await self.languages.load()
            await self.publisher.open()
            await self.tournament_publisher.open()
            await self.roll_call.load_departed()
            await restoring.take_up(self.database, self.tables, self.tournaments)
            await self.ratings.catch_up()

    async def close_parts(self) -> None:
        await self._parts.aclose()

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


def _wall_time() -> float:
    return discord.utils.utcnow().timestamp()
