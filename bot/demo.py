"""The real bot and a temporary database, on SimCord's simulated Discord in a browser."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import simcord
from simcord.preview import Preview
from simcord.preview._media import MediaInfo, MediaWorker, _process_media

from bot import create_bot
from bot.logs import set_up_logging
from bot.run import until_signalled
from bot.settings import Settings

PLAYERS = ("Frodo", "Sam", "Merry", "Pippin")
TICK_SECONDS = 0.25
SETTLE_SECONDS = 30

WELCOME = """\
The demo is at {url}

{host} has opened a lobby. Press Add AI and then Start, or switch the viewer to join as
someone else. Your cards are behind My hand, and /hobbit works in the message box.
Nothing is kept. Ctrl+C stops the demo."""

log = logging.getLogger(__name__)


def _leave_timers_to_ticks(env: simcord.Env, on: bool) -> None:
    """Otherwise SimCord answers a click only after every timed AI turn that follows it."""
    env._advancing = on


class _OwnPictures(MediaWorker):
    """SimCord starts a process for each picture, which is slow and can outlive the event loop.

    That guards against strangers' files, and the demo shows only what the bot has drawn.
    """

    async def _decode(self, key: str, blob: bytes, media_time: float | None) -> MediaInfo:
        return await asyncio.to_thread(_process_media, blob, media_time)


class LivePreview:
    """Makes SimCord's frozen clock run, and its pages follow the bot.

    SimCord refuses operations that overlap and has no public way to queue them, so this takes
    turns with the page through private names. The demo extra pins SimCord for that reason.
    """

    def __init__(self, env: simcord.Env, preview: Preview) -> None:
        self.url = preview.url
        self._env = env
        self._preview = preview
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
            result = await self._page_action(context_id, body)
            await self._show_changes()
            return result

    async def _show_changes(self) -> None:
        # A page cannot click until it has fetched a refresh, so none is made without cause.
        if self._requests_shown != len(self._env.http_requests):
            self._requests_shown = len(self._env.http_requests)
            await self._preview.refresh()


@asynccontextmanager
async def open_demo(game: str, port: int = 0) -> AsyncIterator[LivePreview]:
    with TemporaryDirectory(prefix="hobbit-demo-") as folder:
        bot = create_bot(Settings(database=Path(folder) / "demo.db", workers=0))
        # The bot logs its own failures, so SimCord need not raise them again at the end.
        world = simcord.run(bot, shard_count=1, settle_timeout=SETTLE_SECONDS, check_errors=False)
        async with world as env:
            _leave_timers_to_ticks(env, True)
            try:
                guild = env.create_guild("The Shire")
                channel = guild.create_text_channel("green-dragon")
                players = [guild.add_member(env.create_user(name)) for name in PLAYERS]
                await env.settle()
                await players[0].slash(channel, "hobbit start", game=game)
                async with env.preview(
                    channel, viewers=players, layout="channel", port=port
                ) as preview:
                    yield LivePreview(env, preview)
            finally:
                _leave_timers_to_ticks(env, False)
                await bot.close()


def run_demo(game: str, port: int) -> None:
    set_up_logging("WARNING")
    asyncio.run(_serve(game, port))


async def _serve(game: str, port: int) -> None:
    async with open_demo(game, port) as demo:
        print(WELCOME.format(url=demo.url, host=PLAYERS[0]), flush=True)
        await until_signalled(demo.keep_time())
