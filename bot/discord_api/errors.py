"""What a failed request means for the message that it carried."""

from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import TypeVar

import aiohttp
import discord

T = TypeVar("T")


class Fault(Enum):
    """Discord's many error codes, sorted by what the bot can do about them."""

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

    @property
    def is_passing(self) -> bool:
        return self in (Fault.PASSING, Fault.NO_ANSWER)


TOO_MANY_EDITS = 30046
_CODES = {
    Fault.EXPIRED: (10062,),
    Fault.ACKNOWLEDGED: (40060,),
    Fault.TOKEN_DEAD: (10015, 50027),
    Fault.MESSAGE_GONE: (10008,),
    Fault.CHANNEL_GONE: (10003,),
    Fault.MEMBER_GONE: (10007, 10013),
    Fault.BLOCKED: (10004, 50001, 50013, 160005),
    Fault.POST_ANEW: (50083, TOO_MANY_EDITS),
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


class RequestError(Exception):
    """Its text never quotes Discord, whose errors can hold a token or the message itself."""

    def __init__(self, fault: Fault, detail: str, code: int = 0) -> None:
        super().__init__(f"{fault.name.lower().replace('_', ' ')} ({detail})")
        self.fault = fault
        self.code = code


async def request(call: Awaitable[T]) -> T:
    """Await one of discord.py's calls, and turn any failure into a `RequestError`."""
    try:
        return await call
    except discord.HTTPException as error:
        otherwise = Fault.PASSING if error.status >= 500 else Fault.REJECTED
        fault = _BY_CODE.get(error.code) or _BY_STATUS.get(error.status, otherwise)
        raise RequestError(fault, f"HTTP {error.status}, code {error.code}", error.code) from None
    except discord.RateLimited:
        raise RequestError(Fault.PASSING, "a long rate limit") from None
    except (TimeoutError, OSError, aiohttp.ClientError) as error:
        raise RequestError(Fault.NO_ANSWER, type(error).__name__) from None


async def insist(call: Callable[[], Awaitable[T]]) -> T:
    """For a request that cannot wait for a later retry, and does no harm if it lands twice."""
    try:
        return await request(call())
    except RequestError as error:
        if error.fault is not Fault.NO_ANSWER:
            raise
    return await request(call())
