import asyncio
import plistlib
import re
import sys

import pytest

from bot import client, run
from bot.delivery import publisher
from deploy import supervise
from tests.bot.process import CHECKOUT, ending, python
from tests.loopback import BotProcess, Limits, Loopback

SCRIPT = str(CHECKOUT / "deploy/supervise.py")
BOT = [sys.executable, "-m", "bot", "run"]
# Runs the script as if on another system, without the calls that are named.
ELSEWHERE = """
import os, runpy, signal, subprocess, sys
_, sys.platform, missing, *sys.argv = sys.argv
for name in missing.split():
    delattr(signal if hasattr(signal, name) else os, name)
runpy.run_path(sys.argv[0], run_name="__main__")
"""
NOT_ON_MACOS = "sigtimedwait sigwaitinfo"
NOT_ON_WINDOWS = f"{NOT_ON_MACOS} sigwait pthread_sigmask SIGCHLD posix_spawnp"


async def test_sigterm_stops_the_real_bot_cleanly(tmp_path):
    async with Loopback(Limits.off()) as discord, BotProcess(discord, tmp_path) as bot:
        bot.arguments = [SCRIPT, "--stay", *BOT]
        await bot.start()
        assert await bot.terminate() == 0
        assert not (tmp_path / "hobbit.db-wal").exists()


async def test_a_bad_token_is_tried_once_and_the_container_stays_idle(tmp_path):
    async with (
        Loopback(Limits.off()) as discord,
        BotProcess(discord, tmp_path, DISCORD_TOKEN="another.token") as bot,
    ):
        bot.arguments = [SCRIPT, "--stay", *BOT]
        await bot.start(wait=False)
        await discord.until(lambda: "not restarting" in bot.log, 60)
        await asyncio.sleep(0.2)
        assert bot.is_running
        assert await bot.terminate() == run.NEEDS_OPERATOR
        assert discord.statuses == {401: 1}


@pytest.mark.parametrize("code", [0, 78])
async def test_an_ending_that_needs_no_restart_is_passed_on(tmp_path, code):
    async with python(tmp_path, SCRIPT, "sh", "-c", f"exit {code}") as process:
        assert (await ending(process))[0] == code


@pytest.mark.parametrize(
    ("system", "missing"), [("linux", ""), ("darwin", NOT_ON_MACOS), ("win32", NOT_ON_WINDOWS)]
)
async def test_sigterm_ends_the_wait_after_a_crash(tmp_path, system, missing):
    crash = [SCRIPT, "sh", "-c", "kill -9 $$"]
    async with python(tmp_path, "-c", ELSEWHERE, system, missing, *crash) as process:
        assert b"137: restarting in 5 s" in await process.stderr.readline()
        process.terminate()
        assert await ending(process) == (0, "")


async def test_a_stop_that_meets_no_handler_is_no_failure(tmp_path):
    async with python(tmp_path, SCRIPT, "sh", "-c", "kill -INT $PPID; exec sleep 60") as process:
        assert await ending(process) == (0, "")


async def test_on_windows_the_bot_is_left_to_stop_by_itself(tmp_path):
    ctrl_c = [SCRIPT, "sh", "-c", "kill -INT $PPID; sleep 0.5; exit 3"]
    async with python(tmp_path, "-c", ELSEWHERE, "win32", NOT_ON_WINDOWS, *ctrl_c) as process:
        assert await ending(process) == (3, "")


async def test_the_launchd_job_runs_the_bot_with_private_files_and_stops_it(upload):
    job = plistlib.loads((CHECKOUT / "deploy/hobbit-bot.plist").read_bytes())
    home = upload.parent
    (home / "Library/Logs").mkdir(parents=True)
    (upload / ".venv").symlink_to(sys.prefix)
    async with Loopback(Limits.off()) as discord, BotProcess(discord, home, HOME=str(home)) as bot:
        become = "import os, sys; os.execv(sys.argv[1], sys.argv[1:])"
        bot.arguments = ["-c", become, *job["ProgramArguments"]]
        await bot.start()
        assert await bot.terminate() == 0
    log = home / "Library/Logs/hobbit-bot.log"
    assert "Invite the bot" in log.read_text()
    assert log.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("lifetime", [0, 80, supervise.HEALTHY_RUN])
def test_a_day_of_failures_stays_far_below_the_login_limit(monkeypatch, lifetime):
    times, delays = [0], []

    def fail(command, stop):
        times[0] += lifetime
        return run.TRY_LATER

    def wait(stop, delay):
        delays.append(delay)
        times[0] += delay
        return times[0] > 86400

    monkeypatch.setattr(supervise, "run", fail)
    monkeypatch.setattr("time.monotonic", lambda: times[0])
    monkeypatch.setattr(supervise.Stop, "comes_within", wait)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    supervise.supervise(["bot"], stay=False)
    growing = [5, 10, 20, 40, 80, 160, 300, 300]
    assert delays[:8] == ([5] * 8 if lifetime == supervise.HEALTHY_RUN else growing)
    assert len(delays) < 300


@pytest.mark.parametrize(
    "file", ["compose.yaml", "deploy/hobbit-bot.service", "deploy/hobbit-bot.plist"]
)
def test_a_service_allows_the_time_that_a_clean_stop_needs(file):
    text = (CHECKOUT / file).read_text()
    (seconds,) = re.findall(r"(?:stop_grace_period: |TimeoutStopSec=|<integer>)(\d+)", text)
    assert int(seconds) > 2 * (client.SHUTDOWN_PATIENCE + publisher.SHUTDOWN_PATIENCE)
