"""Usage: supervise.py [--stay] COMMAND...

Runs the bot, and runs it again after a growing delay when it fails, because Discord resets a token
after 1,000 logins in a day. Exit code 78 needs the operator, so it is passed on and never retried.
Docker would restart a container whatever its code; with --stay this waits to be stopped instead.
"""

import math
import signal
import subprocess
import sys
import time

NEEDS_OPERATOR = 78
FIRST_DELAY, LONGEST_DELAY = 5, 300
HEALTHY_RUN = 3600  # after a run this long, the delays start again
# Linux, macOS and Windows share no call that waits for a signal, so this looks for one.
LOOK_EVERY = 0.1


class Stop:
    """Remembers that SIGTERM or Ctrl-C has come, so that none is lost between two steps."""

    def __init__(self) -> None:
        self.is_asked = False
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, self._ask)

    def _ask(self, *_: object) -> None:
        self.is_asked = True

    def comes_within(self, seconds: float) -> bool:
        end = time.monotonic() + seconds
        while not self.is_asked and time.monotonic() < end:
            time.sleep(LOOK_EVERY)
        return self.is_asked


def run(command: list[str], stop: Stop) -> int:
    """The exit code, or 128 plus the signal that killed it."""
    child = subprocess.Popen(command)
    while child.poll() is None and not stop.is_asked:
        time.sleep(LOOK_EVERY)
    # On Windows this would kill the bot, which hears the console's Ctrl-C by itself.
    if stop.is_asked and sys.platform != "win32":
        child.terminate()
    code = child.wait()
    if stop.is_asked and code == -signal.SIGTERM:
        return 0  # it had not begun, or Ctrl-C had reached it first and it had cleaned up
    return code if code >= 0 else 128 - code


def supervise(command: list[str], stay: bool) -> int:
    stop = Stop()
    delay = 0
    while True:
        began = time.monotonic()
        code = run(command, stop)
        if stop.is_asked or code == 0:
            return code
        if code == NEEDS_OPERATOR:
            say(f"exit code {code}: not restarting. Mend the cause above, then restart the bot.")
            if stay:
                stop.comes_within(math.inf)
            return code
        was_healthy = time.monotonic() - began >= HEALTHY_RUN
        delay = min(delay * 2, LONGEST_DELAY) if delay and not was_healthy else FIRST_DELAY
        say(f"exit code {code}: restarting in {delay} s.")
        if stop.comes_within(delay):
            return 0


def say(text: str) -> None:
    print(f"supervise: {text}", file=sys.stderr, flush=True)


def main(arguments: list[str]) -> None:
    stay = arguments[:1] == ["--stay"]
    command = arguments[1:] if stay else arguments
    sys.exit(supervise(command, stay) if command else __doc__)


if __name__ == "__main__":
    main(sys.argv[1:])
