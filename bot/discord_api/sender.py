"""Posts, edits and deletes messages, by the cheapest route that works."""

import logging
from collections.abc import Awaitable, Callable, Hashable
from hashlib import blake2b
from typing import Any, TypeVar

import discord

from bot.discord_api import payload
from bot.discord_api.errors import Fault, RequestError, request
from bot.discord_api.limits import Limiter, Priority
from bot.discord_api.message_ref import MessageRef
from bot.screens.screen import Screen

T = TypeVar("T")
Painter = Callable[[Hashable], Awaitable[bytes]]

SPENT_NONCES = 5
# A missing Attach Files permission looks the same as any other.
_MAY_BE_THE_PICTURE = (Fault.UPLOAD_REFUSED, Fault.BLOCKED)

log = logging.getLogger(__name__)


class LeakError(Exception):
    """A screen was about to reach someone that it is not for. This is always a bug."""


class Sender:
    """Every screen reaches Discord through `send`, which checks its audience."""

    def __init__(self, client: discord.Client, limiter: Limiter, paint: Painter | None) -> None:
        self._client = client
        self.limiter = limiter
        self._paint = paint
        self.has_pictures = paint is not None
        self.has_rival = False  # another process has been seen to answer with the bot's token

    async def send(
        self,
        screen: Screen,
        audience: int | None,
        call: Callable[..., Awaitable[T]],
        attached: Hashable = None,
    ) -> tuple[T, Hashable]:
        """Pass `call` the screen's arguments, with `attachments` unless that scene is `attached`.

        If the picture cannot be drawn or uploaded, the screen goes without it. Returns what `call`
        did, and the scene that the message now has.
        """
        if screen.audience not in (None, audience):
            raise LeakError
        picture, arguments = screen.picture, payload.arguments(screen)
        if picture and picture.scene == attached:
            return await request(call(**arguments)), attached
        if picture and (jpeg := await self._painted(picture.scene, screen.table)):
            try:
                with payload.upload(jpeg, payload.PICTURE_NAME, picture.alt) as file:
                    return await request(call(**arguments, attachments=[file])), picture.scene
            except RequestError as error:
                if error.fault not in _MAY_BE_THE_PICTURE:
                    raise
                log.warning("table %s: going on without its picture: %s", screen.table, error)
        arguments["content"] = screen.unpictured or screen.text
        return await request(call(**arguments, attachments=[])), None

    async def post(
        self, channel: int, audience: int | None, screen: Screen, key: object, priority: Priority
    ) -> MessageRef:
        """For some minutes, a repeated `key` gives back the first message instead of a second."""

        async def post(attachments: list[discord.File], **arguments: Any) -> discord.Message:
            await self.limiter.turn(priority)
            nonce = blake2b(repr((key, spent)).encode(), digest_size=12).hexdigest()
            target = self._client.get_partial_messageable(channel)
            return await target.send(**arguments, files=attachments, nonce=nonce)

        spent = 0
        while True:
            try:
                message, scene = await self.send(screen, audience, post)
            except RequestError as error:
                # The nonce's message was posted, and has been deleted since.
                if error.fault is not Fault.MESSAGE_GONE or spent == SPENT_NONCES:
                    raise
                spent += 1
            else:
                shown = screen if payload.shows(message, screen) else None
                return MessageRef(audience, channel, message.id, shown, scene)

    async def edit(self, ref: MessageRef, screen: Screen, priority: Priority) -> None:
        """By a token if there is one, and otherwise within the global limit."""
        while token := await ref.token():
            try:
                await self._edit(ref, screen, token.edit)
                return
            except RequestError as error:
                if error.fault not in (Fault.TOKEN_DEAD, Fault.EXPIRED):
                    raise
                ref.discard(token)
        if ref.channel is None:
            raise RequestError(Fault.TOKEN_DEAD, "an ephemeral message has no other route")
        await self.limiter.turn(priority)
        await self._edit(ref, screen, self._message(ref.channel, ref.message).edit)

    async def delete(self, channel: int, message: int) -> None:
        await self.limiter.turn(Priority.PING)
        await request(self._message(channel, message).delete())

    async def open_dm(self, user: int) -> int:
        """The id of the DM channel with a user."""
        await self.limiter.turn(Priority.PANEL)
        return (await request(self._client.create_dm(discord.Object(user)))).id

    def _message(self, channel: int, message: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel).get_partial_message(message)

    async def _edit(
        self, ref: MessageRef, screen: Screen, call: Callable[..., Awaitable[object]]
    ) -> None:
        attached = ref.scene if ref.shown else None
        ref.shown = None  # a request that fails may still have landed
        _, ref.scene = await self.send(screen, ref.audience, call, attached)
        ref.shown = screen

    async def _painted(self, scene: Hashable, table: str) -> bytes | None:
        try:
            return await self._paint(scene) if self._paint else None
        except Exception:
            log.exception("table %s: its picture cannot be drawn", table)
            return None
