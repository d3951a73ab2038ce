"""Failures that a test asks for."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase


@dataclass(eq=False)
class Fault:
    """What happens to the next `times` requests that match (None: until `clear`).

    A request waits for `delay` or `hang`, then meets `status` or `reset`, or else goes through.
    With `applied` it takes effect first, and only its reply meets the fault. So `delay` alone
    lets later requests overtake it, and `reset` with `applied` loses a reply.
    """

    kind: str  # a glob over the routes' names
    status: int | None = None
    code: int = 0
    retry_after: float = 0.1  # for a 429
    is_global: bool = False  # for a 429
    reset: bool = False
    hang: bool = False  # until `clear`
    delay: float = 0
    applied: bool = False
    times: int | None = 1
    channel: object = None  # a `Channel`; a token's is that of its interaction
    when: Callable | None = None  # given the `Call`
    hits: int = 0
    cleared: asyncio.Event = field(default_factory=asyncio.Event)

    def clear(self):
        """Match nothing more, and let hung requests go on."""
        self.cleared.set()

    def matches(self, call):
        return (
            not self.cleared.is_set()
            and (self.times is None or self.hits < self.times)
            and fnmatchcase(call.kind, self.kind)
            and self.channel in (None, call.channel)
            and (self.when is None or self.when(call))
        )
