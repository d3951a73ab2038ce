"""Kills the bot if it is still there some seconds after SIGTERM or Ctrl-C.

It is a process of its own, because a bot that is stuck in native code runs no signal handler and
no other thread. It runs this file alone, so import only the standard library here.
"""

import asyncio
import os
import select
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

STOP_LIMIT = 14
WAKE_EVERY = 0.2


@contextmanager
def stop_limit() -> Iterator[None]:
    """Enter it inside the running loop. The watchdog ends when this process does."""
    if sys.platform == "win32":  # which has no SIGTERM, only a kill
        yield
        return
    theirs, ours = os.pipe()
    command = [sys.executable, "-I", "-S", __file__, str(os.getpid()), str(STOP_LIMIT)]
    subprocess.Popen(command, stdin=theirs, start_new_session=True)  # out of Ctrl-C's reach
    os.close(theirs)
    os.set_blocking(ours, False)
    # The interpreter writes a byte here as a signal arrives, whatever Python code is doing.
    loops_own = signal.set_wakeup_fd(ours)
    waking = asyncio.create_task(_keep_waking())
    try:
        yield
    finally:
        waking.cancel()
        signal.set_wakeup_fd(loops_own)
        # The watchdog hears of no more signals, and the clean-up is done.
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


async def _keep_waking() -> None:
    """That byte used to wake the loop, and a sleeping loop runs no signal handler."""
    while True:
        await asyncio.sleep(WAKE_EVERY)


def _watch(bot: int, limit: float) -> None:
    """Standard input gives a byte for each signal, and ends when the bot has gone."""
    if not os.read(0, 1):
        return
    deadline = time.monotonic() + limit
    while select.select([0], [], [], max(deadline - time.monotonic(), 0))[0]:
        if not os.read(0, 1):
            return
    # A log that nobody reads must not hold up the kill.
    with suppress(OSError):
        if select.select([], [sys.stderr], [], 0)[1]:
            now = time.strftime("%Y-%m-%dT%H:%M:%S%z")
            text = f"still running {limit:g} s after the signal to stop: killing the bot"
            print(f"{now} ERROR bot.watchdog: {text}", file=sys.stderr, flush=True)
    os.kill(bot, signal.SIGKILL)


if __name__ == "__main__":
    _watch(int(sys.argv[1]), float(sys.argv[2]))
