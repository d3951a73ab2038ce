"""The real bot and a temporary database, on SimCord's simulated Discord in a browser."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

import discord
import simcord
from simcord.preview import Preview
from simcord.preview._media import MediaInfo, MediaWorker, _process_media

from bot import create_bot
from bot.client import HobbitBot
from bot.errors import TurnedDownError
from bot.logs import set_up_logging
from bot.run import until_signalled
from bot.settings import Settings
from engine.model.refusals import RefusalError

BOT_NAME = "Hobbit Bot"
PLAYERS = ("Frodo", "Sam", "Merry", "Pippin")
MODERATOR = "Elrond"
TICK_SECONDS = 0.25
SETTLE_SECONDS = 30

WELCOME = """\
The demo is at {url}

{host} has opened a lobby. Press Add AI and then Start, or switch the viewer to join as
someone else; {moderator} is a moderator. Your cards are behind My hand, and /hobbit works
in the message box: /hobbit learn teaches a game, and /hobbit practice begins one of your own.
Nothing is kept. Ctrl+C stops the demo."""

log = logging.getLogger(__name__)


def _leave_timers_to_ticks(env: simcord.Env, on: bool) -> None:
    """Otherwise SimCord answers a click only after every timed AI turn that follows it."""
    env._advancing = on


def _overlook_refusals(env: simcord.Env) -> None:
    """SimCord takes a refused command for a crash, though the bot has answered it."""
    errors_since = env.errors_since

    def failures_since(cursor: int) -> tuple[BaseException, ...]:
        return tuple(
            error
            for error in errors_since(cursor)
            if not isinstance(getattr(error, "original", error), RefusalError | TurnedDownError)
        )

    env.errors_since = failures_since  # type: ignore[method-assign]


class _OwnPictures(MediaWorker):
    """SimCord starts a process for each picture, which is slow and can outlive the event loop.

    That guards against strangers' files, and the demo shows only what the bot has drawn.
    """

    async def _decode(self, key: str, blob: bytes, media_time: float | None) -> MediaInfo:
        info = await asyncio.to_thread(_process_media, blob, media_time)
        # There is no process to limit. The page would warn of an unlimited one for each picture.
        return replace(info, memory_limited=None)  # type: ignore[arg-type]


class LivePreview:
    """Makes SimCord's frozen clock run, and its pages follow the bot.

    SimCord refuses operations that overlap and has no public way to queue them, so this takes
    turns with the page through private names. The demo extra pins SimCord for that reason.
    """

    def __init__(self, env: simcord.Env, preview: Preview) -> None:
        self.url = preview.url
        self._env = env
        self._preview = preview
        self._home = preview.channel
        self._turn = asyncio.Lock()
        self._requests_shown = len(env.http_requests)
        self._page_action = preview._action
        preview._action = self._act  # type: ignore[method-assign]
        preview._media_worker = _OwnPictures()

    async def keep_time(self) -> None:
        """Returns when the visitor ends the session from the page."""
        closed = asyncio.create_task(self._preview.wait_closed())
        try:
            while not closed.done():
                await self.tick(TICK_SECONDS)
                await asyncio.wait([closed], timeout=TICK_SECONDS)
        finally:
            closed.cancel()

    async def tick(self, seconds: float) -> None:
        async with self._turn:
            try:
                await self._env.advance_time(seconds)
            except TimeoutError:
                log.exception("The bot is slow to answer")
            _leave_timers_to_ticks(self._env, True)
            await self._show_changes()

    async def _act(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._turn:
            page = self._preview._get_page(context_id)
            viewer, place = page.viewer, await self._place_of(page.viewer)
            before = _newest_private(viewer, place)
            self._preview.channel = place  # where commands and chat go
            try:
                result = await self._page_action(context_id, body)
            finally:
                self._preview.channel = self._home
            if (reply := _newest_private(viewer, place)) > before:
                page.target_id = reply  # the page scrolls to it
            await self._show_changes()
            return result

    async def _place_of(self, viewer: simcord.MemberActor) -> simcord.ChannelHandle:
        """The page cannot open a thread, so it follows its viewer to any in which they play."""
        for thread in self._home.threads:
            match = await cast(HobbitBot, self._env.bot).tables.in_channel(thread.id)
            if match and match.seat_of(viewer.id) is not None:
                return thread
        return self._home

    async def _follow_viewers(self) -> bool:
        """Says whether any page has moved."""
        has_moved = False
        for page in [*self._preview._pages.values()]:
            place = await self._place_of(page.viewer)
            if page is not self._preview._python and page.channel_id != place.id:
                page.channel_id, page.window_end_id, has_moved = place.id, None, True
                page.target_id = self._preview._initial_target(page.viewer, place.id)
        return has_moved

    async def _show_changes(self) -> None:
        # A page cannot click until it has fetched a refresh, so none is made without cause.
        if await self._follow_viewers() or self._requests_shown != len(self._env.http_requests):
            self._requests_shown = len(self._env.http_requests)
            await self._preview.refresh()


def _newest_private(viewer: simcord.MemberActor, place: simcord.ChannelHandle) -> int:
    shown = place.history(viewer=viewer)
    return max((message.id for message in shown if message.flags.ephemeral), default=0)


@asynccontextmanager
async def open_demo(game: str, port: int = 0) -> AsyncIterator[LivePreview]:
    with TemporaryDirectory(prefix="hobbit-demo-") as folder:
        bot = create_bot(Settings(database=Path(folder) / "demo.db", workers=0))
        # The bot logs its own failures, so SimCord need not raise them again at the end.
        world = simcord.run(bot, shard_count=1, settle_timeout=SETTLE_SECONDS, check_errors=False)
        async with world as env:
            _leave_timers_to_ticks(env, True)
            _overlook_refusals(env)
            env.backend.bot_user.name = BOT_NAME
            try:
                guild = env.create_guild("The Shire")
                channel = guild.create_text_channel("green-dragon")
                players = [guild.add_member(env.create_user(name)) for name in PLAYERS]
                powers = discord.Permissions(manage_messages=True, manage_guild=True)
                role = guild.create_role("Moderators", permissions=powers)
                moderator = guild.add_member(env.create_user(MODERATOR), roles=[role])
                await env.settle()
                await players[0].slash(channel, "hobbit start", game=game)
                async with env.preview(
                    channel, viewers=[*players, moderator], layout="channel", port=port
                ) as preview:
                    yield LivePreview(env, preview)
            finally:
                _leave_timers_to_ticks(env, False)
                await env.bot.close()


def run_demo(game: str, port: int) -> None:
    set_up_logging("WARNING")
    asyncio.run(_serve(game, port))


async def _serve(game: str, port: int) -> None:
    async with open_demo(game, port) as demo:
        print(WELCOME.format(url=demo.url, host=PLAYERS[0], moderator=MODERATOR), flush=True)
        await until_signalled(demo.keep_time())
