"""Answers to one command or click.

Two traps are closed here. After a public deferral the first follow-up is public whatever it asks
for, so nothing defers publicly. And a click's token edits the clicked message, so `in_place`
edits only one that is already private.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, cast

import discord

from bot.discord_api.errors import Fault, RequestError, insist, request
from bot.discord_api.limits import Priority
from bot.discord_api.message_ref import MessageRef
from bot.discord_api.sender import Sender
from bot.discord_api.tokens import FirstResponse, Token
from bot.readers import reader_of
from bot.screens.labels import with_labels
from bot.screens.reader import Phrase
from bot.screens.screen import Screen

# A slow acknowledgement holds up a move no longer than this. discord.py waits as long before it
# repeats one, so a later "already acknowledged" may be the echo of our own.
CLAIM_PATIENCE = 1

log = logging.getLogger(__name__)


class TakenError(Exception):
    """Another process with the same token has answered first."""


class Reply:
    """The way back to whoever used a command or a button. The client must have a `sender`."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.user = interaction.user.id
        self.reader = reader_of(interaction)
        self.public_language: str | None = None  # of the table or tournament that it is about
        message = interaction.message
        self.clicked = message.id if message else None
        self.is_ephemeral = message is not None and message.flags.ephemeral
        self.is_private = self.is_ephemeral or (message is not None and not interaction.guild_id)
        self.is_on_a_table = False  # a private one, which no page may replace
        self._sender: Sender = cast(Any, interaction.client).sender
        self._outcome: asyncio.Future[FirstResponse] | None = None
        self._is_thinking = False  # Discord shows a placeholder, which the next reply replaces

    @classmethod
    def to(cls, interaction: discord.Interaction) -> "Reply":
        """The same one for a command and for its error handler."""
        reply: Reply = interaction.extras.get("reply") or cls(interaction)
        interaction.extras["reply"] = reply
        return reply

    @property
    def token(self) -> Token:
        """Edits the clicked message."""
        return Token(self.interaction, self.acknowledge())

    def acknowledge(self) -> asyncio.Future[FirstResponse]:
        """Tell Discord that an answer is coming. It runs beside the caller's work."""
        if self._outcome is None:
            self._is_thinking = self.clicked is None
            defer = partial(
                self.interaction.response.defer, ephemeral=True, thinking=self._is_thinking
            )
            self._outcome = asyncio.create_task(self._respond(defer, may_repeat=True))
        return self._outcome

    async def claim(self, is_urgent: bool = False) -> None:
        """Acknowledge, before changing anything. Raises if another process has answered.

        Moves must keep their order and their speed, so they wait only once that has happened.
        """
        outcome = self.acknowledge()
        if self._sender.has_rival or not is_urgent:
            await asyncio.wait([outcome], timeout=CLAIM_PATIENCE)
            if outcome.done() and outcome.result() is FirstResponse.TAKEN:
                raise TakenError

    def worded(self, phrase: Phrase) -> Screen:
        text = with_labels(self.reader, self.reader.text(phrase), self.public_language)
        return Screen(text, self.user)

    async def say(self, phrase: Phrase) -> None:
        await self.private(self.worded(phrase))

    async def private(self, screen: Screen, file: discord.File | None = None) -> MessageRef | None:
        """A new ephemeral message. After `acknowledge`, it returns one that Discord has taken."""
        if self._outcome is None and not (screen.picture or file):
            await self._answer_at_once(screen, self.user)
            return None
        if await self.acknowledge() is not FirstResponse.ACCEPTED:
            return None
        is_original, self._is_thinking = self._is_thinking, False

        async def send(attachments: list[discord.File], **arguments: Any) -> discord.Message:
            files = [*attachments, *filter(None, [file])]
            if is_original:
                return await insist(partial(self._replace_placeholder, files, arguments))
            follow_up = self.interaction.followup
            return await follow_up.send(**arguments, files=files, ephemeral=True, wait=True)

        try:
            message, scene = await self._sender.send(screen, self.user, send)
        except RequestError as error:
            log.warning("table %s: a private reply was lost: %s", screen.table or "-", error)
            return None
        ref = MessageRef(self.user, None, message.id, screen, scene)
        ref.offer(Token(self.interaction, self.acknowledge(), None if is_original else message.id))
        return ref

    async def in_place(self, screen: Screen) -> None:
        """Replace the clicked page if it is ephemeral, and otherwise answer privately."""
        if self.is_ephemeral and self.clicked and not self.is_on_a_table:
            ref = MessageRef(self.user, None, self.clicked)
            ref.offer(self.token)
            with suppress(RequestError):
                await self._sender.edit(ref, screen, Priority.PANEL)
                return
        await self.private(screen)

    async def public(self, screen: Screen) -> None:
        """As a command's first and only response."""
        assert self._outcome is None
        await self._answer_at_once(screen, None)

    async def announce(self, screen: Screen) -> bool:
        """A public message in answer to a click. Says whether Discord took it."""
        assert self.clicked is not None
        if await self.acknowledge() is not FirstResponse.ACCEPTED:
            return False

        async def send(attachments: list[discord.File], **arguments: Any) -> None:
            await self.interaction.followup.send(**arguments, files=attachments)

        try:
            await self._sender.send(screen, None, send)
        except RequestError as error:
            log.warning("a public reply was lost: %s", error)
            return False
        return True

    async def delete_clicked(self) -> None:
        if await self.acknowledge() is FirstResponse.ACCEPTED:
            with suppress(RequestError):
                await request(self.interaction.delete_original_response())

    async def finish(self) -> None:
        """Let go of the clicked message, since the interaction is kept for its token."""
        if self._outcome:
            await self._outcome
        self.interaction.message = self.interaction.data = None

    async def _answer_at_once(self, screen: Screen, audience: int | None) -> None:
        async def send(attachments: list[discord.File], **arguments: Any) -> None:
            response, is_private = self.interaction.response, audience is not None
            await response.send_message(**arguments, files=attachments, ephemeral=is_private)

        call = partial(self._sender.send, screen, audience, send)
        self._outcome = asyncio.create_task(self._respond(call))
        await self._outcome

    async def _replace_placeholder(
        self, files: list[discord.File], arguments: dict[str, Any]
    ) -> discord.Message:
        for file in files:
            file.reset()
        return await self.interaction.edit_original_response(**arguments, attachments=files)

    async def _respond(
        self,
        call: Callable[[], Awaitable[object]],
        may_repeat: bool = False,
        is_repeat: bool = False,
    ) -> FirstResponse:
        began = time.monotonic()
        try:
            await request(call())
        except RequestError as error:
            if error.fault is Fault.NO_ANSWER and may_repeat:
                return await self._respond(call, is_repeat=True)
            if error.fault is not Fault.ACKNOWLEDGED:
                log.warning("an interaction could not be answered: %s", error)
                return FirstResponse.LOST
            if not is_repeat and time.monotonic() - began < CLAIM_PATIENCE:
                self._sender.has_rival = True
                log.error(
                    "another process answered an interaction first, so this one left it alone: "
                    "DISCORD_TOKEN is in use in two places; stop one, or reset the token"
                )
                return FirstResponse.TAKEN
        return FirstResponse.ACCEPTED
