"""What a failed request means for the message that it carried."""

from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import TypeVar

import aiohttp
import discord

T = TypeVar("T")

# discord.py would wait five minutes for a reply that never comes.
REQUEST_TIMEOUT = 10
# A longer rate limit fails the attempt, so that a click's token can be used meanwhile.
LONGEST_WAIT = 30


class Fault(Enum):
    EXPIRED = auto()
    ACKNOWLEDGED = auto()
    TOKEN_DEAD = auto()
    MESSAGE_GONE = auto()
    CHANNEL_GONE = auto()
    MEMBER_GONE = auto()
    BLOCKED = auto()
    POST_ANEW = auto()
    DMS_CLOSED = auto()
    UPLOAD_REFUSED = auto()
    REJECTED = auto()
    PASSING = auto()  # worth trying again
    NO_ANSWER = auto()  # the same, but the request may still land


_CODES = {
    Fault.EXPIRED: (10062,),
    Fault.ACKNOWLEDGED: (40060,),
    Fault.TOKEN_DEAD: (10015, 50027),
    Fault.MESSAGE_GONE: (10008,),
    Fault.CHANNEL_GONE: (10003,),
    Fault.MEMBER_GONE: (10007, 10013),
    Fault.BLOCKED: (10004, 50001, 50013, 160005),
    Fault.POST_ANEW: (50083, 30046),
    Fault.DMS_CLOSED: (50007, 50278),
    Fault.UPLOAD_REFUSED: (40005, 50045, 400001, 20009),
    Fault.REJECTED: (200000, 240000, 50035),
    Fault.PASSING: (40003, 20028, 20029),
}
_BY_CODE = {code: fault for fault, codes in _CODES.items() for code in codes}
_BY_STATUS = {
    401: Fault.BLOCKED,
    403: Fault.BLOCKED,
    408: Fault.PASSING,
    413: Fault.UPLOAD_REFUSED,
    429: Fault.PASSING,
}


class DeliveryError(Exception):
    """Its text never quotes Discord, whose errors can hold a token or the message itself."""

    def __init__(self, fault: Fault, detail: str, code: int = 0) -> None:
        super().__init__(f"{fault.name.lower().replace('_', ' ')} ({detail})")
        self.fault = fault
        self.code = code

    @property
    def is_passing(self) -> bool:
        return self.fault in (Fault.PASSING, Fault.NO_ANSWER)


async def request(call: Awaitable[T]) -> T:
    try:
        return await call
    except discord.HTTPException as error:
        otherwise = Fault.PASSING if error.status >= 500 else Fault.REJECTED
        fault = _BY_CODE.get(error.code) or _BY_STATUS.get(error.status, otherwise)
        raise DeliveryError(fault, f"HTTP {error.status}, code {error.code}", error.code) from None
    except discord.RateLimited:
        raise DeliveryError(Fault.PASSING, "a long rate limit") from None
    except (TimeoutError, OSError, aiohttp.ClientError) as error:
        raise DeliveryError(Fault.NO_ANSWER, type(error).__name__) from None


async def insist(call: Callable[[], Awaitable[T]]) -> T:
    """For a request that cannot wait for a later retry, and does no harm if it lands twice."""
    try:
        return await request(call())
    except DeliveryError as error:
        if error.fault is not Fault.NO_ANSWER:
            raise
    return await request(call())


def time_out_requests(client: discord.Client) -> None:
    """Call it after login. The timeout is the session's, so it runs only on the wire.

    Cancelled while it waits for a rate limit, discord.py can leave that limit shut for good, and
    with it a route that every table shares.
    """
    if session := client.http._HTTPClient__session:  # type: ignore[attr-defined]  # none on SimCord
        session._timeout = aiohttp.ClientTimeout(total=REQUEST_TIMEOUT)
