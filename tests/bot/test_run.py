"""`hobbit-bot run` as a real process, against just enough of Discord on loopback."""

import asyncio
import json
import signal

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.bot.process import ending, python

TOKEN = "made.up.token"
USER = {"id": "42", "username": "hobbit", "discriminator": "0", "avatar": None, "bot": True}
APPLICATION = {
    "id": "42",
    "name": "hobbit",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": USER,
    "verify_key": "",
    "flags": 0,
}


def reply(body, status=200):
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type="application/json"
    )


class Doorway:
    """Lets a bot log in and identify, and nothing more."""

    def __init__(self):
        self.login_status = 200
        self.close_code = None
        self.hangs = False
        self.asked = asyncio.Event()
        self.identified = asyncio.Event()
        app = web.Application()
        app.router.add_get("/gateway{slash:/?}", self.gateway)
        app.router.add_route("*", "/api/v10/{path:.*}", self.rest)
        self.server = TestServer(app, host="127.0.0.1")

    async def rest(self, request):
        self.asked.set()
        if self.hangs:
            await asyncio.Event().wait()
        status = self.login_status if request.headers["Authorization"] == f"Bot {TOKEN}" else 401
        if status != 200:
            return reply({"message": "No", "code": 0}, status)
        gateway = str(self.server.make_url("/gateway").with_scheme("ws"))
        answers = {
            "users/@me": USER,
            "oauth2/applications/@me": APPLICATION,
            "applications/42/commands": [],
            "gateway/bot": {"url": gateway, "shards": 1, "session_start_limit": {}},
        }
        return reply(answers[request.match_info["path"]])

    async def gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
        async for message in socket:
            if message.json()["op"] == 2:
                self.identified.set()
                if self.close_code:
                    await socket.close(code=self.close_code)
        return socket


@pytest.fixture
async def doorway():
    doorway = Doorway()
    async with doorway.server:
        yield doorway


@pytest.fixture
def start(tmp_path, doorway):
    usual = {"DISCORD_TOKEN": TOKEN, "HOBBIT_DISCORD_URL": str(doorway.server.make_url(""))}
    return lambda **settings: python(tmp_path, "-m", "bot", "run", **{**usual, **settings})


@pytest.fixture
def refusal(start):
    async def run(**settings):
        async with start(HOBBIT_LOG_LEVEL="WARNING", **settings) as process:
            code, errors = await ending(process)
        (sentence,) = errors.splitlines()
        assert TOKEN not in sentence
        return f"{code} {sentence}"

    return run


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_it_prints_the_invite_connects_and_stops_cleanly(start, doorway, tmp_path, stop):
    async with start(HOBBIT_LOG_LEVEL="DEBUG") as process:
        invite = (await process.stdout.readline()).decode()
        assert "client_id=42&scope=bot+applications.commands&permissions=309237697536" in invite
        await doorway.identified.wait()
        process.send_signal(stop)
        code, errors = await ending(process)
    assert code == 0
    assert [word for word in (TOKEN, "Traceback", "WARNING", "ERROR") if word in errors] == []
    # SQLite removes its log when the last connection is closed.
    assert (tmp_path / "hobbit.db").exists()
    assert not (tmp_path / "hobbit.db-wal").exists()


async def test_a_signal_ends_a_login_that_hangs(start, doorway):
    doorway.hangs = True
    async with start(HOBBIT_LOG_LEVEL="WARNING") as process:
        await doorway.asked.wait()
        process.terminate()
        assert await ending(process) == (0, "")


async def test_a_second_process_is_refused_before_it_logs_in(start, refusal, doorway, tmp_path):
    (tmp_path / "alias.db").symlink_to("hobbit.db")
    doorway.hangs = True
    async with start():
        await doorway.asked.wait()
        doorway.asked.clear()
        assert (await refusal(HOBBIT_DATABASE="alias.db")).startswith("75 Another hobbit-bot")
    assert not doorway.asked.is_set()
    assert not (tmp_path / "hobbit.db").exists()


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"DISCORD_TOKEN": ""}, "78 DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "wrong"}, "78 Discord refused DISCORD_TOKEN"),
        ({"HOBBIT_WORKERS": "many"}, "78 HOBBIT_WORKERS cannot be used"),
        ({"HOBBIT_DATABASE": "."}, "78 HOBBIT_DATABASE must name a file"),
        ({"HOBBIT_DATABASE": "notes.txt/hobbit.db"}, "78 HOBBIT_DATABASE cannot be used"),
    ],
)
async def test_a_bad_setting_gets_one_sentence(refusal, tmp_path, settings, words):
    (tmp_path / "notes.txt").touch()
    assert (await refusal(**settings)).startswith(words)


async def test_a_file_that_is_no_database_is_refused_untouched(refusal, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Second breakfast at nine.\n" * 100)
    sentence = await refusal(HOBBIT_DATABASE="notes.txt")
    assert sentence.startswith("78 ")
    assert "notes.txt" in sentence
    assert notes.read_text() == "Second breakfast at nine.\n" * 100


async def test_a_token_that_the_gateway_refuses_is_a_bad_token(refusal, doorway):
    doorway.close_code = 4004
    assert (await refusal()).startswith("78 Discord refused DISCORD_TOKEN")


async def test_an_outage_is_worth_another_try(refusal, doorway):
    doorway.login_status = 503
    assert (await refusal()).startswith("75 Discord's stand-in at HOBBIT_DISCORD_URL answered")
    await doorway.server.close()
    assert (await refusal()).startswith("75 Discord's stand-in at HOBBIT_DISCORD_URL cannot be")


async def test_a_signal_ends_work_that_swallows_its_first_cancellation(tmp_path):
    script = """
import asyncio, contextlib, signal
from bot.run import until_signalled

async def work():
    with contextlib.suppress(asyncio.CancelledError):
        signal.raise_signal(signal.SIGTERM)
        await asyncio.Event().wait()
    await asyncio.Event().wait()

asyncio.run(until_signalled(work()))
"""
    async with python(tmp_path, "-c", script) as process:
        assert await ending(process) == (0, "")
