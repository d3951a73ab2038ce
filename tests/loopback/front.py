"""What every REST request goes through: the token, rate limits, body checks and faults."""

import asyncio
import os
from functools import partial

import msgspec
from aiohttp import web

from tests.loopback.limits import ApiError, Bucket, broken_limits, bucket_headers, too_many
from tests.loopback.rest import ROUTES, Call
from tests.loopback.schema import schema_errors

UPLOAD_LIMIT = 10 << 20


class Front:
    def __init__(self, discord):
        self._discord = discord
        self._global = Bucket()
        self._schema = os.environ.get("DISCORD_OPENAPI")
        self.app = web.Application(client_max_size=UPLOAD_LIMIT)
        self.app.router.add_get("/gateway{slash:/?}", discord.gateway.serve)
        for method, path, route in ROUTES:
            self.app.router.add_route(method, f"/api/v10{path}", partial(self._serve, path, route))
        self.app.router.add_route("*", "/{path:.*}", self._unknown)

    async def _unknown(self, request):
        self._discord.violations.append(f"no such route: {request.method} {request.path}")
        return _response(404, ApiError(404).body)

    async def _serve(self, path, route, request):
        discord, headers = self._discord, {}
        try:
            call = await self._read(route.__name__, request)
        except ConnectionError:  # the sender died in mid-request
            return web.Response(status=400)
        if discord.line:
            await discord.line.carry_up(request.content.total_bytes)
        discord.counts[call.kind] += 1
        if discord.record:
            discord.requests.append(call)
        try:
            if not path.startswith(("/interactions", "/webhooks")):
                if request.headers.get("Authorization") != f"Bot {discord.token}":
                    raise ApiError(401)
                headers = self._spend(call)
            self._check(call, request.method, path)
            answer = await self._apply(route, call, request)
            call.status = 204 if answer is None else 200
        except ApiError as error:
            call.status, call.code = error.status, error.code
            answer, headers = error.body, {**headers, **error.headers}
        discord.statuses[call.status] += 1
        if discord.line:
            await discord.line.carry_down()
        return _response(call.status, answer, headers)

    async def _read(self, kind, request):
        call = Call(kind, dict(request.match_info), None, query=request.query)
        if request.content_type == "multipart/form-data":
            async for part in await request.multipart():
                data = await part.read()
                if part.name == "payload_json":
                    call.body = msgspec.json.decode(data)
                else:
                    call.uploaded += len(data)
        elif data := await request.read():
            call.body = msgspec.json.decode(data)
        token = call.path.get("interaction_token") or call.path.get("webhook_token")
        if interaction := self._discord.interactions.get(token):
            call.interaction, call.channel = interaction, interaction.channel
        elif "channel_id" in call.path:
            call.channel = self._discord.channels.get(int(call.path["channel_id"]))
        return call

    def _spend(self, call):
        limits, limited = self._discord.limits, self._discord.limited
        if limits.global_rate:
            left, wait = self._global.take(limits.global_rate, limits.global_window)
            if left < 0:
                limited["global"] += 1
                raise too_many(wait, is_global=True)
        rate, window = limits.channel_rate, limits.channel_window
        if call.kind == "thread":
            rate, window = limits.thread_rate, limits.thread_window
        if not (rate and call.channel):
            return {}
        left, wait = call.channel.buckets[call.kind].take(rate, window)
        headers = bucket_headers(call.kind, rate, left, wait)
        if left < 0:
            limited["channel"] += 1
            raise too_many(wait, headers=headers)
        return headers

    def _check(self, call, method, path):
        problems = broken_limits(call.message_body)
        if self._schema and call.body is not None:
            problems += schema_errors(self._schema, method, path, call.body)
        if problems:
            self._discord.violations.append(f"{call.kind}: {', '.join(problems)}")
            raise ApiError(400, 50035)

    async def _apply(self, route, call, request):
        discord = self._discord
        fault = next((fault for fault in discord.faults if fault.matches(call)), None)
        discord.last_call = call
        if fault is None:
            return route(discord, call)
        fault.hits += 1
        answer = route(discord, call) if fault.applied else None
        if fault.delay:  # or a test could see the request before its status
            await asyncio.sleep(fault.delay)
        if fault.hang:
            await fault.cleared.wait()
        if fault.reset:
            if request.transport:
                request.transport.abort()
            raise ApiError(499)  # nobody hears it
        if fault.status == 429:
            raise too_many(fault.retry_after, fault.is_global, code=fault.code)
        if fault.status:
            raise ApiError(fault.status, fault.code)
        return answer if fault.applied else route(discord, call)


def _response(status, answer, headers=None):
    if answer is None:
        return web.Response(status=status, headers=headers)
    body = msgspec.json.encode(answer)
    return web.Response(status=status, body=body, headers=headers, content_type="application/json")
