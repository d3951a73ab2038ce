"""Discord's rate limits, where discord.py's own handling is not enough."""

import asyncio
from enum import IntEnum
from types import SimpleNamespace

import aiohttp
import discord

from bot.discord_api.errors import TOO_MANY_EDITS, Fault, RequestError

GLOBAL_LIMIT = 50  # requests a second that carry the bot's token
# The pace at which the bot lets them go, which leaves room for delays and retries.
RATE, BURST = 40, 5
# Of those, the most that may go on requests that nobody is waiting for.
SPARE_RATE, SPARE_BURST = 5, 30
# A longer wait fails the request, so that a click's token can be used meanwhile.
LONGEST_WAIT = 30
# A request with no answer counts for this long, so that hung ones do not hold up the rest.
LONGEST_COUNTED = 4


class Priority(IntEnum):
    """The order in which waiting requests go."""

    BOARD = 0
    PANEL = 1
    PING = 2


class Limiter:
    """Keeps the bot under the global 50 requests a second. discord.py only reacts to going over."""

    def __init__(self) -> None:
        self._allowance, self._spare = float(BURST), float(SPARE_BURST)
        self._counted_at = 0.0
        self._arrived = [0] * len(Priority)
        self._left = [0] * len(Priority)

    def has_spare(self) -> bool:
        """Whether there is room just now for a request that nobody is waiting for."""
        self._refilled()
        return self._spare >= 1

    def take_spare(self) -> bool:
        has_room = self.has_spare()
        self._spare -= has_room
        return has_room

    async def turn(self, priority: Priority) -> None:
        """Sleep for as long as the queue in front will take."""
        ticket = self._arrived[priority]
        self._arrived[priority] += 1
        try:
            while (lacking := self._in_front(priority, ticket) + 1 - self._refilled()) > 0:
                await asyncio.sleep(max(lacking, 0.1) / RATE)
            self._allowance -= 1
        finally:
            self._left[priority] += 1

    def _in_front(self, priority: Priority, ticket: int) -> int:
        more_urgent = sum(self._arrived[:priority]) - sum(self._left[:priority])
        return more_urgent + max(0, ticket - self._left[priority])

    def _refilled(self) -> float:
        now = asyncio.get_running_loop().time()
        self._allowance = min(BURST, self._allowance + (now - self._counted_at) * RATE)
        self._spare = min(SPARE_BURST, self._spare + (now - self._counted_at) * SPARE_RATE)
        self._counted_at = now
        return self._allowance


class Ceiling:
    """Holds back a request that could be one too many by the time that it reaches Discord.

    The limiter's pace is not enough, since a slow picture or a stalled line makes requests land
    together. So each takes one of the limit's places until a second after its answer.
    """

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(GLOBAL_LIMIT)

    async def enter(
        self, _: object, request: SimpleNamespace, start: aiohttp.TraceRequestStartParams
    ) -> None:
        request.timer = None
        if "Authorization" in start.headers:
            await self._places.acquire()
            self._free_after(LONGEST_COUNTED, request)

    async def leave(self, _: object, request: SimpleNamespace, __: object) -> None:
        if request.timer:
            request.timer.cancel()
            self._free_after(1, request)

    def _free_after(self, seconds: float, request: SimpleNamespace) -> None:
        def free() -> None:
            request.timer = None
            self._places.release()

        request.timer = asyncio.get_running_loop().call_later(seconds, free)


def limits_on_the_wire() -> aiohttp.TraceConfig:
    """For the client's `http_trace`, which sees every request, discord.py's own retries too."""
    trace, ceiling = aiohttp.TraceConfig(), Ceiling()
    trace.on_request_start.append(ceiling.enter)
    trace.on_request_end.extend([ceiling.leave, _fail_a_hopeless_wait])
    return trace


async def _fail_a_hopeless_wait(_: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
    """discord.py would sleep and repeat a 429 that is not worth waiting out.

    Its `max_ratelimit_timeout` is no help, since that also refuses requests that a slow limit,
    such as the one on new threads, still has room for.
    """
    response = end.response
    if response.status == 429 and response.content_type == "application/json":
        body = await response.json()
        if body.get("code") == TOO_MANY_EDITS:
            raise RequestError(Fault.POST_ANEW, f"HTTP 429, code {TOO_MANY_EDITS}")
        if body.get("retry_after", 0) > LONGEST_WAIT:
            raise discord.RateLimited(body["retry_after"])
