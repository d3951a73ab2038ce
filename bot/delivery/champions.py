"""A season's announcement: one message, which is edited if its champions change."""

import logging
from collections.abc import Callable
from datetime import UTC, datetime

import discord

from bot.discord_api import payload
from bot.discord_api.errors import Fault, RequestError, request
from bot.discord_api.limits import Priority
from bot.discord_api.message_ref import MessageRef
from bot.discord_api.sender import Sender
from bot.screens.languages import LANGUAGES
from bot.screens.reader import Reader
from bot.screens.results.champions import announcement, is_announcement
from engine.model.seasons import end_of
from engine.storage import server_settings
from engine.storage.database import Database
from engine.storage.rankings import seasons
from engine.storage.rankings.seasons import Season, SeasonStatus, Title

MOST_CHANNELS = 5  # that are tried in one go, since Discord bans a bot that keeps being refused
CLOCK_SLACK = 60  # between this machine and Discord
MESSAGES_SEARCHED = 100

log = logging.getLogger(__name__)


class Announcer:
    """Posts in the announcements channel, or failing that where the season was played."""

    def __init__(
        self, client: discord.Client, database: Database, sender: Sender, wall: Callable[[], float]
    ) -> None:
        self._client = client
        self._database = database
        self._sender = sender
        self._wall = wall

    async def announce(self, season: Season, status: SeasonStatus) -> bool:
        """False if it should be tried again later."""
        await self._client.wait_until_ready()
        titles = await self._database.read(seasons.titles, season)
        try:
            if status.message:
                await self._edit(season, titles, status.channel, status.message)
                return True
            if not (titles or status.channel):
                return True
            return await self._post_somewhere(season, titles, status)
        except RequestError as error:
            log.warning("season %s: its announcement cannot be shown: %s", season.month, error)
            return not error.fault.is_passing

    async def _post_somewhere(
        self, season: Season, titles: list[Title], status: SeasonStatus
    ) -> bool:
        guild = self._client.get_guild(season.guild)
        if guild is None or guild.unavailable:
            return False
        for channel in await self._channels(guild, season, status):
            was_tried = channel == status.channel and status.tried_at
            since = was_tried or end_of(season.month)
            if message := await self._find(guild, channel, season, since - CLOCK_SLACK):
                await self._database.write(seasons.note_announced, season, channel, message)
                await self._edit(season, titles, channel, message)
                return True
            if not titles or await self._post(season, titles, channel):
                return True
        return False

    async def _channels(
        self, guild: discord.Guild, season: Season, status: SeasonStatus
    ) -> list[int]:
        """The best first. One in which it may be posted already comes before all."""
        settings = await self._database.read(server_settings.load, guild.id)
        played_in = await self._database.report(seasons.busiest_channels, season)
        usable = [it for it in (settings.announcements, *played_in) if it and _may_post(guild, it)]
        return [*dict.fromkeys(filter(None, [status.channel, *usable]))][:MOST_CHANNELS]

    async def _reader(self, season: Season) -> Reader:
        """The server's language, or else that of most of the season's games."""
        chosen = (await self._database.read(server_settings.load, season.guild)).language
        return LANGUAGES.reader(chosen or await self._database.report(seasons.language, season))

    async def _find(
        self, guild: discord.Guild, channel: int, season: Season, since: float
    ) -> int | None:
        """The announcement, if a kill or a restored backup has lost the record of it.

        A nonce would find it only for some minutes. That is all there is where the bot may not
        read the history.
        """
        place = guild.get_channel_or_thread(channel)
        if not (place and place.permissions_for(guild.me).read_message_history):
            return None

        async def search() -> int | None:
            async for message in self._client.get_partial_messageable(channel).history(
                limit=MESSAGES_SEARCHED, after=datetime.fromtimestamp(since, UTC)
            ):
                controls = payload.controls_of(message)
                if message.author.id == guild.me.id and is_announcement(controls, season.month):
                    return message.id
            return None

        await self._sender.limiter.turn(Priority.PING)
        try:
            return await request(search())
        except RequestError as error:
            if error.fault.is_passing:
                raise
            return None

    async def _post(self, season: Season, titles: list[Title], channel: int) -> bool:
        """False if this channel will not have it."""
        await self._database.write(seasons.note_try, season, channel, self._wall())
        screen = announcement(await self._reader(season), season.month, titles)
        try:
            ref = await self._sender.post(channel, None, screen, (*season, channel), Priority.PING)
        except RequestError as error:
            if error.fault.is_passing:
                raise
            log.warning("season %s: a channel refused its announcement: %s", season.month, error)
            return False
        await self._database.write(seasons.note_announced, season, channel, ref.message)
        if ref.shown is None:  # the nonce gave back an earlier wording
            await self._edit(season, titles, channel, ref.message)
        return True

    async def _edit(
        self, season: Season, titles: list[Title], channel: int | None, message: int
    ) -> None:
        """One that has been deleted stays deleted."""
        screen = announcement(await self._reader(season), season.month, titles)
        try:
            await self._sender.edit(MessageRef(None, channel, message), screen, Priority.PING)
        except RequestError as error:
            if error.fault not in (Fault.MESSAGE_GONE, Fault.CHANNEL_GONE):
                raise


def _may_post(guild: discord.Guild, channel_id: int) -> bool:
    """By the gateway's cache, which holds no archived thread."""
    channel = guild.get_channel_or_thread(channel_id)
    if isinstance(channel, discord.Thread):
        is_open = channel.parent is not None and not channel.locked
        return is_open and channel.permissions_for(guild.me).send_messages_in_threads
    if not isinstance(channel, discord.abc.Messageable):
        return False
    return channel.permissions_for(guild.me).send_messages
