"""The threads that the bot opens for games."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Final

import discord

from bot.discord_api.errors import Fault, RequestError, request
from bot.discord_api.limits import Limiter, Priority
from engine.tasks import Tasks

PATIENCE = 5
# In minutes, and the longest that Discord offers: an edit does not count as activity.
ARCHIVE_AFTER: Final = 10080

log = logging.getLogger(__name__)


class Threads:
    """Opens threads, which Discord allows only slowly, and adds people to them."""

    def __init__(self, client: discord.Client, limiter: Limiter) -> None:
        self._client = client
        self._limiter = limiter
        self._requests = Tasks()
        self._awaited: list[tuple[int, str]] = []  # each thread that is being made
        self._made: list[tuple[float, tuple[int, str]]] = []  # when, and which

    async def open(
        self, channel: discord.TextChannel, name: str, on_delay: Callable[[], Awaitable[None]]
    ) -> discord.Thread:
        """It may have to wait minutes for the channel's limit, and then calls `on_delay` first."""
        asked = (channel.id, name)

        def is_this_one(thread: discord.Thread) -> bool:
            # Between namesakes, only the reply to the request says which thread is whose.
            is_alone = [*self._awaited, *(it for _, it in self._just_made())].count(asked) == 1
            return is_alone and self._is_ours(thread) and (thread.parent_id, thread.name) == asked

        await self._limiter.turn(Priority.BOARD)
        # After the last thread that the limit allows, discord.py sits out the limit before it
        # returns. The gateway tells of that thread at once.
        announced = asyncio.create_task(self._client.wait_for("thread_create", check=is_this_one))
        creation = channel.create_thread(
            name=name, type=discord.ChannelType.public_thread, auto_archive_duration=ARCHIVE_AFTER
        )
        either = [announced, self._requests.run(self._create(creation, asked))]
        first_of = partial(asyncio.wait, either, return_when=asyncio.FIRST_COMPLETED)
        try:
            if not (await first_of(timeout=PATIENCE))[0]:
                await on_delay()
            return (await first_of())[0].pop().result()
        finally:
            announced.cancel()

    async def add(self, channel: object, user: int) -> None:
        """Put one of the bot's own threads in a user's list. Any other channel is left alone."""
        if isinstance(channel, discord.Thread) and self._is_ours(channel):
            await self._limiter.turn(Priority.PING)
            try:
                await request(channel.add_user(discord.Object(user)))
            except RequestError as error:
                log.warning("a player could not be added to a thread: %s", error)

    async def is_usable(self, guild: discord.Guild, thread_id: int) -> bool:
        """Whether people can play in it. One that is only archived opens again with a message."""
        thread: object = guild.get_thread(thread_id)
        if thread is None:
            await self._limiter.turn(Priority.BOARD)
            try:
                thread = await request(guild.fetch_channel(thread_id))
            except RequestError as error:
                if error.fault is not Fault.CHANNEL_GONE:
                    raise
        return isinstance(thread, discord.Thread) and self._is_ours(thread) and not thread.locked

    async def close(self) -> None:
        await self._requests.finish(patience=0)

    async def _create(
        self, creation: Awaitable[discord.Thread], asked: tuple[int, str]
    ) -> discord.Thread:
        self._awaited.append(asked)
        try:
            return await request(creation)
        finally:
            self._awaited.remove(asked)
            self._made = [*self._just_made(), (time.monotonic(), asked)]

    def _just_made(self) -> list[tuple[float, tuple[int, str]]]:
        """The threads that the gateway may yet tell of."""
        return [(at, asked) for at, asked in self._made if time.monotonic() - at < PATIENCE]

    def _is_ours(self, thread: discord.Thread) -> bool:
        return self._client.user is not None and thread.owner_id == self._client.user.id
