"""Finds each of a tournament's tables a thread."""

import logging

import discord

from bot.discord_api.errors import Fault, RequestError
from bot.discord_api.threads import Threads
from bot.screens.languages import LANGUAGES
from bot.screens.tournament.words import table_name
from engine.model.tournament.state import Tournament
from engine.services.tables import Tables
from engine.services.tournaments import NoThread

log = logging.getLogger(__name__)


class TournamentThreads:
    """Makes a thread only when it has none to use again, since Discord allows that slowly."""

    def __init__(self, client: discord.Client, threads: Threads, tables: Tables) -> None:
        self._client = client
        self._threads = threads
        self._tables = tables

    async def find(self, tournament: Tournament, number: int) -> int | NoThread:
        await self._client.wait_until_ready()
        guild = self._client.get_guild(tournament.guild)
        if guild is None or guild.unavailable:
            return NoThread.REFUSED
        channel = guild.get_channel(tournament.channel)
        if not isinstance(channel, discord.TextChannel):
            return NoThread.CHANNEL_GONE
        name = table_name(LANGUAGES.reader(tournament.language), number)
        own, others = tournament.threads.get(number), tournament.threads.values()
        # One of this name was made just before a crash, or is left from an earlier tournament.
        namesakes = [it.id for it in channel.threads if it.name == name and it.id not in others]
        try:
            for thread in filter(None, [own, *namesakes]):
                is_free = await self._tables.in_channel(thread) is None
                if is_free and await self._threads.is_usable(guild, thread):
                    return thread
            return (await self._threads.open(channel, name, _wait)).id
        except RequestError as error:
            log.warning("tournament %s: a table has no thread: %s", tournament.id, error)
            return NoThread.CHANNEL_GONE if error.fault is Fault.CHANNEL_GONE else NoThread.REFUSED


async def _wait() -> None:
    """The standings already say that the table is being set up."""
