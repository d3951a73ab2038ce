"""The long kill run: `python -m benchmarks.kills`. docs/testing.md says what it checks."""

import argparse
import asyncio
import json
import shutil
import sys
import tempfile
import time
from pathlib import Path

from tests.loopback.audit import BrokenPromiseError
from tests.loopback.kill_run import kill_run


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description="Kill the bot during play, and check each game.")
    parser.add_argument("--kills", type=positive, default=200)
    parser.add_argument("--tables", type=positive, default=5)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rate-limits", action="store_true", help="enforce Discord's; slower")
    parser.add_argument("--tournaments", action=argparse.BooleanOptionalAction, default=True)
    options = parser.parse_args()
    folder, began = Path(tempfile.mkdtemp(prefix="hobbit-kills-")), time.monotonic()

    def progress(kills: int) -> None:
        if kills % 10 == 0:
            print(f"{kills} of {options.kills} kills", file=sys.stderr, flush=True)

    try:
        figures = asyncio.run(kill_run(folder, **vars(options), progress=progress))
    except BrokenPromiseError as error:
        sys.exit(f"Failed: {error}\nThe database and the log are in {folder}.")
    shutil.rmtree(folder)
    print(json.dumps({**figures, "seconds": round(time.monotonic() - began)}, indent=2))


if __name__ == "__main__":
    main()
