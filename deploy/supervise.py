"""Usage: supervise.py [--stay] COMMAND...

Runs the bot, and runs it again after a growing delay when it fails, because Discord resets a token
after 1,000 logins in a day. Exit code 78 needs the operator, so it is passed on and never retried.
Docker would restart a container whatever its code; with --stay this waits to be stopped instead.
"""

import os
import signal
import sys
import time

NEEDS_OPERATOR = 78
FIRST_DELAY, LONGEST_DELAY = 5, 300
HEALTHY_RUN = 3600  # after a run this long, the delays start again
STOPS = {signal.SIGTERM, signal.SIGINT}


def run(command: list[str]) -> tuple[int, bool]:
    """The exit code, and whether a stop was asked for."""
    child = os.posix_spawnp(command[0], command, os.environ, setsigmask=())
    stopped = False
    while True:
        if signal.sigwait({*STOPS, signal.SIGCHLD}) in STOPS:
            stopped = True
            os.kill(child, signal.SIGTERM)
        ended, status = os.waitpid(child, os.WNOHANG)
        if ended:
            code = os.waitstatus_to_exitcode(status)
            return (code if code >= 0 else 128 - code), stopped


def supervise(command: list[str], stay: bool) -> int:
    # Blocked signals queue until they are waited for, so none is lost between two steps.
    signal.pthread_sigmask(signal.SIG_BLOCK, {*STOPS, signal.SIGCHLD})
    delay = 0
    while True:
        began = time.monotonic()
        code, stopped = run(command)
        if stopped or code == 0:
            return code
        if code == NEEDS_OPERATOR:
            say(f"exit code {code}: not restarting. Mend the cause above, then restart the bot.")
            if stay:
                signal.sigwait(STOPS)
            return code
        was_healthy = time.monotonic() - began >= HEALTHY_RUN
        delay = min(delay * 2, LONGEST_DELAY) if delay and not was_healthy else FIRST_DELAY
        say(f"exit code {code}: restarting in {delay} s.")
        if signal.sigtimedwait(STOPS, delay):
            return 0


def say(text: str) -> None:
    print(f"supervise: {text}", file=sys.stderr, flush=True)


def main(arguments: list[str]) -> None:
    stay = arguments[:1] == ["--stay"]
    command = arguments[1:] if stay else arguments
    sys.exit(supervise(command, stay) if command else __doc__)


if __name__ == "__main__":
    main(sys.argv[1:])
