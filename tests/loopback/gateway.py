"""The gateway: one shard, whose session outlives its socket and can be resumed."""

import asyncio
import secrets
from collections import deque
from contextlib import suppress

import msgspec
from aiohttp import WSMsgType, web

from tests.loopback.things import BOT, BOT_ID, member_json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID, HELLO, ACK = 0, 1, 2, 6, 7, 9, 10, 11
REQUEST_MEMBERS = 8
AUTHENTICATION_FAILED = 4004
REPLAYABLE = 1000  # events


def _frame(op, data=None, **others):
    return msgspec.json.encode({"op": op, "d": data, **others})


class Gateway:
    def __init__(self, discord):
        self.identifies = self.resumes = 0
        self.heartbeat_interval = 41.25
        self._discord = discord
        self._session = None
        self._sequence = 0
        self._sent = deque(maxlen=REPLAYABLE)
        self._outbox = self._transport = None

    @property
    def url(self):
        return f"{self._discord.url.replace('http', 'ws', 1)}/gateway"

    @property
    def is_connected(self):
        return self._outbox is not None

    def dispatch(self, event, data):
        """While the bot is away, the event waits for a resume."""
        self._sequence += 1
        frame = _frame(DISPATCH, data, t=event, s=self._sequence)
        self._sent.append(frame)
        if self._outbox:
            self._outbox.put_nowait(frame)

    async def reconnect(self):
        """Order the bot to resume on a new socket."""
        await self._part_with(_frame(RECONNECT))

    async def invalidate(self):
        """End the session. discord.py waits five seconds before it identifies again."""
        self._session = None
        await self._part_with(_frame(INVALID, False))

    def drop(self):
        """Cut the socket without a word."""
        self._outbox = None
        if self._transport:
            self._transport.abort()

    def go_silent(self):
        """Leave the socket open, but let nothing through until `drop`."""
        self._outbox = None
        self._transport.pause_reading()

    async def serve(self, request):
        socket, outbox = web.WebSocketResponse(compress=False), asyncio.Queue()
        await socket.prepare(request)
        outbox.put_nowait(_frame(HELLO, {"heartbeat_interval": self.heartbeat_interval * 1000}))
        writer = asyncio.create_task(_write(socket, outbox))
        try:
            async for message in socket:
                if message.type is not WSMsgType.TEXT:
                    break
                frame = message.json()
                if frame["op"] == HEARTBEAT:
                    outbox.put_nowait(_frame(ACK))
                elif frame["op"] == REQUEST_MEMBERS:
                    chunk = {"members": [member_json(BOT)], "chunk_index": 0, "chunk_count": 1}
                    asked = {key: frame["d"][key] for key in ("guild_id", "nonce")}
                    self.dispatch("GUILD_MEMBERS_CHUNK", chunk | asked)
                elif frame["op"] in (IDENTIFY, RESUME):
                    if frame["d"]["token"] != self._discord.token:
                        await socket.close(code=AUTHENTICATION_FAILED)
                    else:
                        self._transport = request.transport
                        greet = self._identify if frame["op"] == IDENTIFY else self._resume
                        greet(frame["d"], outbox)
        finally:
            writer.cancel()
            if self._outbox is outbox:
                self._outbox = None
        return socket

    async def _part_with(self, frame):
        outbox, self._outbox = self._outbox, None
        outbox.put_nowait(frame)
        await asyncio.sleep(0)

    def _identify(self, _, outbox):
        self.identifies += 1
        self._session, self._sequence, self._outbox = secrets.token_hex(8), 0, outbox
        self._sent.clear()
        guilds = self._discord.guilds
        ready = {
            "v": 10,
            "user": BOT,
            "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
            "session_id": self._session,
            "resume_gateway_url": self.url,
            "shard": [0, 1],
            "application": {"id": str(BOT_ID), "flags": 0},
        }
        self.dispatch("READY", ready)
        for guild in guilds.values():
            self.dispatch("GUILD_CREATE", guild.json())

    def _resume(self, data, outbox):
        missed = self._sequence - (data["seq"] or 0)
        if not self._session or data["session_id"] != self._session or missed > len(self._sent):
            outbox.put_nowait(_frame(INVALID, False))
            return
        self.resumes += 1
        self._outbox = outbox
        for frame in list(self._sent)[len(self._sent) - missed :]:
            outbox.put_nowait(frame)
        self.dispatch("RESUMED", {})


async def _write(socket, outbox):
    with suppress(ConnectionError):
        while True:
            await socket.send_frame(await outbox.get(), WSMsgType.TEXT)
