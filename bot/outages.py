"""Time in which the bot could not hear the players, which is charged to nobody."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.delivery.publisher import Publisher
from engine.model.table_time import PULSE, TableClock
from engine.services.scheduler import Scheduler
from engine.tasks import Tasks

# Discord answers a heartbeat about every 41 s, so a longer silence is a line that was dead.
LONGEST_SILENCE = 50
# On a busy line something arrives by itself. On a quiet one, the bot then asks for an answer.
PROD_AFTER = 1
# Once the deadlines on show are wrong by more than this, they are corrected.
NOTICEABLE = 60

log = logging.getLogger(__name__)


class Outages:
    """Watches the gateway and the process itself, and stops or sets back the table clock."""

    def __init__(
        self,
        client: discord.AutoShardedClient,
        clock: TableClock,
        scheduler: Scheduler,
        publisher: Publisher,
    ) -> None:
        self.on_downtime: Callable[[], None] = lambda: None
        self._client = client
        self._clock = clock
        self._scheduler = scheduler
        self._publisher = publisher
        self._tasks = Tasks()
        self._heard_at: dict[int, float] = {}  # by shard, in table time
        self._latencies: dict[int, float] = {}
        self._prodding: set[int] = set()
        self._news = asyncio.Event()
        self._pulse: asyncio.TimerHandle | None = None
        self._downtime_shown = clock.stamped_downtime

    async def close(self) -> None:
        if self._pulse:
            self._pulse.cancel()
        await self._tasks.finish(patience=0)

    async def connected(self, shard: int | None) -> None:
        was_running = self._clock.is_running
        self._clock.start("offline")
        self._clock.start(shard)
        if not was_running:
            await self._publisher.catch_up()
            self._correct_deadlines()

    def disconnected(self, shard: int) -> None:
        """discord.py takes a minute or more to give up on a line that has gone silent."""
        self._clock.stop(shard)
        self._go_back_to(self._heard_at.get(shard, self._clock.now()))

    def frame_arrived(self) -> None:
        """Anything from the gateway shows that its line is alive."""
        if self._pulse is None:
            self._beat()
        if (self._client.shard_count or 1) == 1:
            self._heard(0)
            return
        # A frame does not name its shard, but each heartbeat's answer changes that one's latency.
        for shard, latency in self._client.latencies:
            if self._latencies.get(shard) != latency:
                self._latencies[shard] = latency
                self._heard(shard)

    async def hear_until(self, guild_id: int, time: float) -> None:
        """Wait until every click made by `time` has arrived, or the clock is back before it."""
        guild = self._client.get_guild(guild_id)
        while guild and self._heard_at.get(guild.shard_id, time) < time <= self._clock.now():
            try:
                await asyncio.wait_for(self._news.wait(), PROD_AFTER)
            except TimeoutError:
                if guild.shard_id not in self._prodding:
                    self._prodding.add(guild.shard_id)
                    self._tasks.start(self._prod(guild))

    async def _prod(self, guild: discord.Guild) -> None:
        """The cheapest request that is answered over the gateway. It needs no members intent."""
        assert self._client.user is not None
        try:
            with suppress(TimeoutError, OSError, RuntimeError, discord.DiscordException):
                await guild.query_members(user_ids=[self._client.user.id], cache=False)
                self._heard(guild.shard_id)
        finally:
            self._prodding.discard(guild.shard_id)

    def _heard(self, shard: int) -> None:
        before = self._heard_at.get(shard)
        if before is not None and self._clock.now() - before > LONGEST_SILENCE:
            log.warning("the gateway was silent for %.0f s", self._clock.now() - before)
            self._go_back_to(before)
        self._heard_at[shard] = self._clock.now()
        self._tell_news()

    def _go_back_to(self, time: float) -> None:
        self._clock.go_back_to(time)
        self._heard_at = {shard: min(at, time) for shard, at in self._heard_at.items()}
        self._tell_news()

    def _tell_news(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    def _beat(self) -> None:
        self._pulse = asyncio.get_running_loop().call_later(PULSE, self._beat)
        self._clock.pulse()
        self._correct_deadlines()

    def _correct_deadlines(self) -> None:
        downtime = self._clock.downtime
        if self._clock.is_running and abs(downtime - self._downtime_shown) > NOTICEABLE:
            self._downtime_shown = downtime
            self.on_downtime()
            self._scheduler.look_again()
            self._publisher.correct_deadlines()
