"""Single requests: post, edit and delete a message, by the cheapest route that works."""

import logging
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from hashlib import blake2b
from typing import Any, TypeVar

import discord

from bot.delivery import wire
from bot.delivery.faults import DeliveryError, Fault, request
from bot.delivery.handle import Handle, check_audience
from bot.delivery.limiter import Limiter, Priority
from bot.screens.screen import Screen

T = TypeVar("T")
Painter = Callable[[Hashable], Awaitable[bytes]]
Redraw = Callable[[], Screen]

# A missing Attach Files permission looks the same as any other.
_MAY_BE_THE_PICTURE = (Fault.UPLOAD_REFUSED, Fault.BLOCKED)

log = logging.getLogger(__name__)


def nonce_for(*parts: object) -> str:
    """Discord answers a repeated nonce with the first message, so a retry posts no second one."""
    return blake2b(repr(parts).encode(), digest_size=12).hexdigest()


class Courier:
    def __init__(self, client: discord.Client, paint: Painter | None) -> None:
        self._client = client
        self._paint = paint
        self.has_pictures = paint is not None
        self.limiter = Limiter()

    async def post(
        self, channel: int, audience: int | None, screen: Screen, nonce: str, priority: Priority
    ) -> Handle:
        check_audience(screen, audience)
        target = self._client.get_partial_messageable(channel)

        async def send(files: list[discord.File]) -> discord.Message:
            await self.limiter.turn(priority)
            arguments = wire.arguments(screen)
            return await request(target.send(**arguments, files=files, nonce=nonce))

        message, scene = await self._with_picture(screen, send)
        if wire.shows(message, screen):
            return Handle(audience, channel, message.id, screen, scene)
        return Handle(audience, channel, message.id)

    async def post_beside(self, board: Handle, screen: Screen) -> Handle | None:
        """By the board's token, so outside the global limit, but with no nonce: never retry it."""
        check_audience(screen, None)
        if token := await board.token():
            with suppress(DeliveryError):
                message, own_token = await request(token.post(**wire.arguments(screen)))
                handle = Handle(None, board.channel, message, screen)
                handle.offer(own_token)
                return handle
        return None

    async def edit(self, handle: Handle, redraw: Redraw, priority: Priority) -> None:
        """`redraw` is called after any wait, so that the edit carries the newest revision."""
        while token := await handle.token():
            try:
                return await self._edit(handle, redraw(), token.edit)
            except DeliveryError as error:
                if error.fault not in (Fault.TOKEN_DEAD, Fault.EXPIRED):
                    raise
                handle.discard(token)
        if handle.channel is None:
            raise DeliveryError(Fault.TOKEN_DEAD, "an ephemeral message has no other route")
        await self.limiter.turn(priority)
        if handle.has_token:
            return await self.edit(handle, redraw, priority)
        return await self._edit(
            handle, redraw(), self._message(handle.channel, handle.message).edit
        )

    async def delete(self, channel: int, message: int, handle: Handle | None = None) -> None:
        if handle and (token := await handle.token()):
            with suppress(DeliveryError):
                await request(token.delete_follow_up())
                return
        await self.limiter.turn(Priority.PING)
        await request(self._message(channel, message).delete())

    async def open_dm(self, user: int) -> int:
        await self.limiter.turn(Priority.PANEL)
        return int((await request(self._client.http.start_private_message(user)))["id"])

    async def open_thread(self, channel: discord.TextChannel, name: str) -> discord.Thread:
        await self.limiter.turn(Priority.BOARD)
        return await request(
            channel.create_thread(name=name, type=discord.ChannelType.public_thread)
        )

    def _message(self, channel: int, message: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel).get_partial_message(message)

    async def _edit(
        self, handle: Handle, screen: Screen, edit: Callable[..., Awaitable[Any]]
    ) -> None:
        check_audience(screen, handle.audience)
        if screen == handle.shown:
            return
        scene = screen.picture.scene if screen.picture and self._paint else None
        keeps_picture = handle.shown is not None and scene == handle.scene
        handle.shown = None  # a request that fails may still have landed
        if keeps_picture:
            await request(edit(**wire.arguments(screen)))
        else:
            _, handle.scene = await self._with_picture(
                screen,
                lambda files: request(edit(**wire.arguments(screen), attachments=files)),
            )
        handle.shown, handle.is_doubted = screen, False

    async def _with_picture(
        self, screen: Screen, send: Callable[[list[discord.File]], Awaitable[T]]
    ) -> tuple[T, Hashable]:
        """The game goes on in text if the picture cannot be drawn or uploaded."""
        if screen.picture and (jpeg := await self._painted(screen)):
            try:
                with wire.upload(jpeg, wire.PICTURE_NAME, screen.picture.alt) as file:
                    return await send([file]), screen.picture.scene
            except DeliveryError as error:
                if error.fault not in _MAY_BE_THE_PICTURE:
                    raise
                log.warning("table %s: going on without its picture: %s", screen.table, error)
        return await send([]), None

    async def _painted(self, screen: Screen) -> bytes | None:
        if not (self._paint and screen.picture):
            return None
        try:
            return await self._paint(screen.picture.scene)
        except Exception:
            log.exception("table %s: its picture cannot be drawn", screen.table)
            return None
