"""A message that the bot can edit."""

import asyncio
from collections.abc import Hashable
from dataclasses import dataclass

from bot.discord_api.tokens import FirstResponse, Token
from bot.screens.screen import Screen

ACKNOWLEDGEMENT_PATIENCE = 3


@dataclass(slots=True, repr=False, eq=False)
class MessageRef:
    """Who sees a message, what it shows, and the freshest token that reaches it."""

    audience: int | None  # the one user who sees it; None for everyone in its channel
    channel: int | None  # None for an ephemeral message, which only a token can edit
    message: int
    shown: Screen | None = None  # None when unknown
    scene: Hashable = None  # of the attached picture
    is_gone: bool = False  # Discord has said so
    _working: Token | None = None
    _offered: Token | None = None  # whose click may not be acknowledged yet

    @property
    def has_token(self) -> bool:
        return any(token and token.is_fresh for token in (self._working, self._offered))

    @property
    def seconds_left(self) -> float:
        """Until no token reaches it."""
        tokens = filter(None, (self._working, self._offered))
        return max((token.seconds_left for token in tokens), default=0)

    def offer(self, token: Token) -> None:
        self._take_up_offer()
        self._offered = token

    def discard(self, token: Token) -> None:
        if self._working is token:
            self._working = None

    async def token(self) -> Token | None:
        """An older token serves while the newest click is acknowledged, saving a round trip."""
        patience = None if self.channel is None else ACKNOWLEDGEMENT_PATIENCE
        self._take_up_offer()
        while (offered := self._offered) and not self._working:
            await asyncio.wait([offered.outcome], timeout=patience)
            self._take_up_offer()
            if self._offered is offered:
                self._offered = None
        return self._working

    def _take_up_offer(self) -> None:
        if self._offered and self._offered.outcome.done():
            offered, self._offered = self._offered, None
            if offered.outcome.result() is FirstResponse.ACCEPTED:
                self._working = offered
        if self._working and not self._working.is_fresh:
            self._working = None
