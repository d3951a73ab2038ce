"""python -m benchmarks.load [RUN ...] [--tables 1000] [--minutes 10]"""

import argparse
import asyncio
import sys

from benchmarks.load.runs import RUNS

MARKS = {True: "ok  ", False: "MISS", None: "    "}


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="*", help=f"any of {', '.join(RUNS)}; all by default")
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--minutes", type=float, default=10)
    options = parser.parse_args()
    if unknown := set(options.runs) - set(RUNS):
        parser.error(f"there is no run called {min(unknown)}")
    missed = False
    for name in options.runs or RUNS:
        print(name, flush=True)
        async for line, is_met in RUNS[name](options.tables, options.minutes):
            missed |= is_met is False
            print(MARKS[is_met], line, flush=True)
    return int(missed)


sys.exit(asyncio.run(main()))
