"""A message that the bot can edit: who sees it, what it shows, and the freshest way to reach it."""

import asyncio
from collections.abc import Hashable
from dataclasses import dataclass

from bot.delivery.token import Token
from bot.screens.screen import Screen

ACKNOWLEDGEMENT_PATIENCE = 3


class LeakError(Exception):
    """A screen was about to reach someone that it is not for. This is always a bug."""


@dataclass(slots=True, repr=False, eq=False)
class Handle:
    audience: int | None  # the one user who sees it; None for a channel
    channel: int | None  # None for an ephemeral message, which only a token can edit
    message: int
    shown: Screen | None = None  # None when unknown
    scene: Hashable = None  # of the attached picture
    is_doubted: bool = False  # an older edit may have landed on top of the newest
    _token: Token | None = None
    _newer: Token | None = None

    def doubt(self) -> None:
        self.shown, self.is_doubted = None, True

    def offer(self, token: Token) -> None:
        self._promote()
        self._newer = token

    @property
    def has_token(self) -> bool:
        return any(token and token.is_fresh for token in (self._token, self._newer))

    async def token(self) -> Token | None:
        """A token works only once its click is acknowledged, so an older one serves until then."""
        patience = None if self.channel is None else ACKNOWLEDGEMENT_PATIENCE
        while (newer := self._newer) and not (self._token and self._token.is_fresh):
            await asyncio.wait([newer.acknowledged], timeout=patience)
            self._promote()
            if self._newer is newer:
                self._newer = None
        self._promote()
        if self._token and not self._token.is_fresh:
            self._token = None
        return self._token

    def discard(self, token: Token) -> None:
        if self._token is token:
            self._token = None

    def _promote(self) -> None:
        if self._newer and self._newer.acknowledged.done():
            newer, self._newer = self._newer, None
            if newer.acknowledged.result():
                self._token = newer


def check_audience(screen: Screen, audience: int | None) -> None:
    if screen.audience is not None and screen.audience != audience:
        raise LeakError
