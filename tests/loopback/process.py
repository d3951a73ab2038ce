"""The real `hobbit-bot run`, as a process that talks only to the loopback Discord."""

import asyncio
import os
import signal
import sqlite3
import sys
from contextlib import closing, contextmanager, suppress

from tests.bot.process import CHECKOUT, PATIENCE

# Workers and pictures slow the start; a test that needs them turns them on.
QUICK = {"HOBBIT_WORKERS": "0", "HOBBIT_PICTURES": "false"}
_NOT_INHERITED = ("HOBBIT_", "DISCORD_", "PYTHONDONTWRITEBYTECODE")


def _is_inherited(name):
    return not (name.startswith(_NOT_INHERITED) or name.lower().endswith("_proxy"))


class BotProcess:
    def __init__(self, discord, folder, **environment):
        self.discord = discord
        self.folder = folder
        self.database = folder / "hobbit.db"
        self.environment = {**QUICK, **environment}
        self.arguments = ["-m", "bot", "run"]
        self.process = None
        self._log = folder / "bot.log"

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        if self.process:
            await self.kill()

    @property
    def log(self):
        """All that every run so far has written to stdout and stderr."""
        return self._log.read_text()

    @property
    def is_running(self):
        return self.process is not None and self.process.returncode is None

    def sql(self, query, *parameters):
        with closing(sqlite3.connect(f"file:{self.database}?mode=ro", uri=True)) as db:
            return db.execute(query, parameters).fetchall()

    async def start(self, wait=True):
        assert not self.is_running
        gateway = self.discord.gateway
        sessions = gateway.identifies
        environment = {
            **{k: v for k, v in os.environ.items() if _is_inherited(k)},
            "PYTHONPATH": str(CHECKOUT),
            "DISCORD_TOKEN": self.discord.token,
            "HOBBIT_DATABASE": str(self.database),
            **self.environment,
            "HOBBIT_DISCORD_URL": self.discord.url,
        }
        with self._log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                sys.executable,
                *self.arguments,
                cwd=self.folder,
                env=environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        if wait:
            await self.discord.until(
                lambda: gateway.identifies > sessions or not self.is_running, PATIENCE
            )
            assert self.is_running, self.log

    @contextmanager
    def frozen(self):
        """It keeps its locks and connections, and does nothing."""
        self.process.send_signal(signal.SIGSTOP)
        os.waitid(os.P_PID, self.process.pid, os.WSTOPPED | os.WNOWAIT)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    async def kill(self):
        """SIGKILL, for the bot and its workers."""
        if self.is_running:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
        return await self.exited()

    async def terminate(self):
        self.process.terminate()
        return await self.exited()

    async def exited(self):
        """Wait for the exit code."""
        return await asyncio.wait_for(self.process.wait(), PATIENCE)
