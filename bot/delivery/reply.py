"""Answers to one command or click.

Two traps are closed here. After a public deferral the first follow-up is public whatever it asks
for, so nothing defers publicly. And a click's token edits the clicked message, so `in_place`
edits only one that is already private.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any
from weakref import WeakSet

import discord

from bot.delivery import wire
from bot.delivery.faults import DeliveryError, Fault, insist, request
from bot.delivery.handle import Handle, check_audience
from bot.delivery.token import Token, acknowledge_click
from bot.readers import reader_of
from bot.screens.reader import Phrase
from bot.screens.screen import Screen

log = logging.getLogger(__name__)


# A slow acknowledgement holds up a move no longer than this. discord.py waits as long before it
# repeats one, so a later "already acknowledged" may be the echo of our own.
CLAIM_PATIENCE = 1

_with_a_rival: WeakSet[discord.Client] = WeakSet()


class TakenError(Exception):
    """Another process with the same token has answered first."""


class Reply:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.user = interaction.user.id
        self.reader = reader_of(interaction)
        message = interaction.message
        self.clicked = message.id if message else None
        self.is_ephemeral = message is not None and message.flags.ephemeral
        self.is_private = self.is_ephemeral or (message is not None and not interaction.guild_id)
        self._acknowledged: asyncio.Future[bool] | None = None
        self._owes_original = self._is_taken = False

    @classmethod
    def to(cls, interaction: discord.Interaction) -> "Reply":
        """The same one for a command and for its error handler."""
        reply: Reply = interaction.extras.get("reply") or cls(interaction)
        interaction.extras["reply"] = reply
        return reply

    def acknowledge(self) -> asyncio.Future[bool]:
        """Runs beside the caller's work. Its result says whether the token can be used."""
        if self._acknowledged is None:
            self._owes_original = self.clicked is None
            call: Callable[[], Awaitable[Any]] = partial(acknowledge_click, self.interaction)
            if self._owes_original:
                call = partial(self.interaction.response.defer, ephemeral=True, thinking=True)
            self._acknowledged = asyncio.create_task(self._respond(call, may_repeat=True))
        return self._acknowledged

    async def claim(self, is_urgent: bool = False) -> None:
        """Acknowledge, before changing anything. Raises if another process has answered.

        Moves must keep their order and their speed, so they wait only once that has happened.
        """
        if is_urgent and self.interaction.client not in _with_a_rival:
            self.acknowledge()
            return
        await asyncio.wait([self.acknowledge()], timeout=CLAIM_PATIENCE)
        if self._is_taken:
            raise TakenError

    @property
    def token(self) -> Token:
        """Edits the clicked message."""
        return self._token()

    async def say(self, phrase: Phrase) -> None:
        await self.private(Screen(self.reader.text(phrase), self.user))

    async def private(self, screen: Screen, file: discord.File | None = None) -> Handle | None:
        """A new ephemeral message, or None if Discord did not take it."""
        check_audience(screen, self.user)
        arguments = wire.arguments(screen)
        files = [file] if file else []
        if self._acknowledged is None:
            send = partial(
                self.interaction.response.send_message, **arguments, files=files, ephemeral=True
            )
            self._acknowledged = asyncio.create_task(self._respond(send))
            return self._handle(screen, 0) if await self._acknowledged else None
        if not await self._acknowledged:
            return None
        try:
            if self._owes_original:
                self._owes_original = False
                edit = self.interaction.edit_original_response
                message = await insist(lambda: edit(**arguments, attachments=_rewound(files)))
                return self._handle(screen, message.id)
            follow_up = self.interaction.followup.send
            sent = await request(follow_up(**arguments, files=files, ephemeral=True, wait=True))
        except DeliveryError as error:
            log.warning("table %s: a private reply was lost: %s", screen.table or "-", error)
            return None
        return self._handle(screen, sent.id, is_follow_up=True)

    async def in_place(self, screen: Screen) -> None:
        """Replace the clicked page if it is ephemeral, and otherwise answer privately."""
        check_audience(screen, self.user)
        if not self.is_ephemeral:
            await self.private(screen)
        elif await self.acknowledge():
            try:
                await request(self.token.edit(**wire.arguments(screen)))
            except DeliveryError:
                await self.private(screen)

    async def public(self, screen: Screen) -> None:
        """As a command's first and only response."""
        check_audience(screen, None)
        assert self._acknowledged is None
        send = partial(self.interaction.response.send_message, **wire.arguments(screen))
        self._acknowledged = asyncio.create_task(self._respond(send))
        await self._acknowledged

    async def finish(self) -> None:
        """Drop the clicked message, since a reply may be kept for a later private word."""
        if self._acknowledged:
            await self._acknowledged
        self.interaction.message = self.interaction.data = None
        self.interaction.extras.clear()

    def _token(self, follow_up: int | None = None) -> Token:
        interaction = self.interaction
        return Token(interaction.followup, interaction.created_at, self.acknowledge(), follow_up)

    def _handle(self, screen: Screen, message: int, is_follow_up: bool = False) -> Handle:
        handle = Handle(self.user, None, message, screen)
        handle.offer(self._token(message if is_follow_up else None))
        return handle

    async def _respond(self, call: Callable[[], Awaitable[Any]], may_repeat: bool = False) -> bool:
        """Says whether the token can be used."""
        began = time.monotonic()
        try:
            await request(call())
        except DeliveryError as error:
            if error.fault is Fault.NO_ANSWER and may_repeat:
                return await _repeat(call)
            self._is_taken = error.fault is Fault.ACKNOWLEDGED
            if self._is_taken and time.monotonic() - began >= CLAIM_PATIENCE:
                self._is_taken = False
                return True
            if self._is_taken:
                _with_a_rival.add(self.interaction.client)
                log.error(
                    "another process answered an interaction first, so this one left it alone: "
                    "DISCORD_TOKEN is in use in two places; stop one, or reset the token"
                )
            else:
                log.warning("an interaction could not be answered: %s", error)
            return False
        return True


async def _repeat(call: Callable[[], Awaitable[Any]]) -> bool:
    """If this is refused as a repeat, the first one did land."""
    try:
        await request(call())
    except DeliveryError as error:
        if error.fault is not Fault.ACKNOWLEDGED:
            log.warning("an interaction could not be answered: %s", error)
            return False
    return True


def _rewound(files: list[discord.File]) -> list[discord.File]:
    for file in files:
        file.reset()
    return files
