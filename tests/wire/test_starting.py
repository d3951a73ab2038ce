"""What the real process meets where people host it: the Portal, certificates, proxies, twins."""

import asyncio
import ssl
import subprocess
from base64 import b64encode
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace

from aiohttp import web

from bot.screens.screen import Action
from tests.loopback import BotProcess, Limits, Loopback, Party, Person
from tests.wire.scene import until
from tests.wire.together import together

LIMITS = Limits.off(deadline=60)
ENTRY_POINT = {"id": "7", "type": 4, "name": "launch", "description": "Launch", "handler": 2}
PASSWORD = "second-breakfast"
TRACE_SQL = """
import itertools, sqlite3, sys
connect, numbers = sqlite3.connect, itertools.count()
def traced(*arguments, **options):
    db, number = connect(*arguments, **options), next(numbers)
    db.set_trace_callback(lambda sql: sys.stderr.write(f"\\nconnection {number}: {sql}\\n"))
    return db
sqlite3.connect = traced
"""


def after(script):
    """The arguments that run the bot, with this done first."""
    return ["-c", f"{script}\nfrom bot.cli import app\napp()", "run"]


async def refusal(bot):
    await bot.start(wait=False)
    await until(lambda: not bot.is_running or bot.discord.gateway.is_connected)
    assert not bot.is_running
    return f"{await bot.exited()} {bot.log.splitlines()[-1]}"


class SecureLoopback(Loopback):
    """Speaks TLS, as Discord does, with a certificate that it has signed itself."""

    def __init__(self, folder):
        super().__init__(LIMITS)
        self.certificate, key = folder / "certificate.pem", folder / "key.pem"
        command = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
            "-subj /CN=loopback -addext subjectAltName=IP:127.0.0.1 "
            "-addext keyUsage=digitalSignature,keyCertSign"
        )
        files = ["-out", self.certificate, "-keyout", key]
        subprocess.run([*command.split(), *files], check=True, capture_output=True)
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._tls.load_cert_chain(self.certificate, key)
        self.visits = []  # the path of each request, and the address that it came from
        self._runner.app.middlewares.append(self._note)

    @web.middleware
    async def _note(self, request, handler):
        self.visits.append((request.path, request.transport.get_extra_info("peername")))
        return await handler(request)

    async def __aenter__(self):
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, ssl_context=self._tls).start()
        self.port = self._runner.addresses[0][1]
        self.url = f"https://127.0.0.1:{self.port}"
        return self


@asynccontextmanager
async def proxy_to(discord):
    """An HTTP proxy that wants a password, and opens tunnels to this loopback alone."""
    proxy = SimpleNamespace(tunnels={}, refuses=False)  # by the address that each leaves from
    password = b64encode(f"bilbo:{PASSWORD}".encode()).decode()
    wanted = (f"CONNECT 127.0.0.1:{discord.port} ", password)

    async def pour(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                writer.write(data)
        writer.close()

    async def serve(reader, writer):
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        if proxy.refuses or not all(part in head for part in wanted):
            writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\n\r\n")
            writer.close()
            return
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", discord.port)
        proxy.tunnels[far_writer.get_extra_info("sockname")] = writer
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await asyncio.gather(pour(reader, far_writer), pour(far_reader, writer))

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        proxy.url = f"http://bilbo:{PASSWORD}@127.0.0.1:{server.sockets[0].getsockname()[1]}"
        yield proxy


@together
async def test_the_command_is_for_servers_that_have_the_bot_whatever_the_portal_allows(folder):
    async with Loopback(LIMITS) as discord, BotProcess(discord, folder) as bot:
        await bot.start()
    (command,) = discord.commands
    assert (command.get("contexts"), command.get("integration_types")) == ([0], [0])


@together
async def test_each_start_restores_the_commands_and_keeps_an_entry_point(folder):
    async with Loopback(LIMITS) as discord, BotProcess(discord, folder) as bot:
        for _ in range(2):
            discord.commands = [ENTRY_POINT]
            await bot.start()
            await bot.kill()
            registered = {command["name"]: command.get("handler") for command in discord.commands}
            assert registered == {"hobbit": None, "launch": 2}


@together
async def test_it_says_which_database_it_created_or_opened(folder):
    (elsewhere := folder / "elsewhere").mkdir()
    async with (
        Loopback(LIMITS) as discord,
        BotProcess(discord, folder, HOBBIT_DATABASE="hobbit.db") as bot,
    ):
        for bot.folder in (folder, elsewhere, folder):
            await bot.start()
            await bot.kill()
    assert [line.split(": ", 1)[1] for line in bot.log.splitlines() if "hobbit.db" in line] == [
        f"created the database {folder / 'hobbit.db'}",
        f"created the database {elsewhere / 'hobbit.db'}",
        f"opened the database {folder / 'hobbit.db'}",
    ]


@together
async def test_a_certificate_that_cannot_be_verified_is_named_as_the_cause(folder):
    async with SecureLoopback(folder) as discord, BotProcess(discord, folder) as bot:
        sentence = await refusal(bot)
    assert sentence.startswith("75 The certificate of Discord's stand-in")
    assert "signed certificate" in sentence
    assert "Install Certificates.command" in sentence
    assert discord.visits == []


@together
async def test_an_sqlite_without_returning_is_refused_before_a_database_is_made(folder):
    async with Loopback(LIMITS) as discord, BotProcess(discord, folder) as bot:
        bot.arguments = after(
            "import sqlite3 as s; s.sqlite_version, s.sqlite_version_info = '3.34.1', (3, 34, 1)"
        )
        sentence = await refusal(bot)
    assert sentence.startswith("78 This Python has SQLite 3.34.1, and the bot needs 3.35 or newer")
    assert not bot.database.exists()


@together
async def test_only_the_connection_that_writes_makes_a_checkpoint(folder):
    """In some releases of SQLite, a checkpoint beside another connection's write loses data."""
    async with Loopback(LIMITS) as discord, BotProcess(discord, folder) as bot:
        channel, ann = discord.channel(), Person(discord, "Ann")
        bot.arguments = after(TRACE_SQL)
        await bot.start()
        await ann.command(channel, "start").answered()
        command = ann.command(channel, "privacy")
        await command.answered()
        (page,) = command.replies
        for action in (Action.PRIVACY, Action.FORGET):
            control, *_ = await until(lambda action=action: page.controls(action))
            ann.click(page, custom_id=control.custom_id)
        await until(lambda: not page.controls(Action.FORGET))

    def connections(words):
        return {line.split(":")[0] for line in bot.log.splitlines() if words in line}

    (writer,) = connections("INTO players")
    assert connections("wal_checkpoint") == {writer}


@together
async def test_everything_goes_through_the_proxy_unless_no_proxy_names_discord(folder):
    async with (
        SecureLoopback(folder) as discord,
        proxy_to(discord) as proxy,
        BotProcess(
            discord, folder, https_proxy=proxy.url, SSL_CERT_FILE=str(discord.certificate)
        ) as bot,
    ):
        party = Party(discord.channel(), [ann := Person(discord, "Ann")])
        await bot.start()
        await party.begin("quest", ai=1)
        hand, *_ = party.channel.board.controls(Action.HAND)
        await ann.click(party.channel.board, custom_id=hand.custom_id).answered()
        discord.gateway.drop()
        await until(lambda: discord.gateway.resumes)
        assert {"callback", "follow_up", "edit_token", "send"} <= set(discord.counts)
        assert sum(path.startswith("/gateway") for path, _ in discord.visits) == 2
        assert [path for path, origin in discord.visits if origin not in proxy.tunnels] == []

        proxy.refuses = True
        for tunnel in proxy.tunnels.values():
            tunnel.close()
        await until(lambda: "Proxy Authentication Required" in bot.log)
        await bot.kill()
        assert "check the proxy" in await refusal(bot)

        bot.environment["no_proxy"] = "localhost,127.0.0.1"
        await bot.start()
    assert PASSWORD not in bot.log


@together
async def test_one_token_in_two_places_gives_one_lobby_and_the_loser_says_why(folder):
    (laptop := folder / "laptop").mkdir()
    async with (
        Loopback(LIMITS) as discord,
        BotProcess(discord, folder) as first,
        BotProcess(discord, laptop) as second,
    ):
        channel, gateway, bots = discord.channel(), discord.gateway, (first, second)
        # On a busy machine, a slow refusal would pass for the echo of the bot's own request.
        first.arguments = second.arguments = after(
            "from bot.discord_api import replies; replies.CLAIM_PATIENCE = 60"
        )
        await first.start()
        first_session = gateway._outbox
        await second.start()
        command = Person(discord, "Ann").command(channel, "start")
        first_session.put_nowait(gateway._sent[-1])  # Discord tells every session of a shard
        await until(lambda: command.said and discord.statuses[400])
        # A bot that is stopped first finishes what it is answering.
        assert await asyncio.gather(*(bot.terminate() for bot in bots)) == [0, 0]
    assert len(channel.boards) == 1
    outcomes = [
        (len(bot.sql("SELECT id FROM tables")), "DISCORD_TOKEN is in use in two places" in bot.log)
        for bot in bots
    ]
    assert sorted(outcomes) == [(0, True), (1, False)]
