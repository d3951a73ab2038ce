"""The long monkey run: `python -m benchmarks.monkey`. tests/monkey/ says what it checks."""

import argparse
import asyncio
import json
import shutil
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.kills import positive
from tests.monkey.run import MonkeyError, endings, not_covered, open_monkey, roam


async def run(database: Path, seed: int, steps: int) -> dict[str, object]:
    began = time.monotonic()
    async with open_monkey(database, seed) as hands:
        await roam(hands, steps)
        return {
            "seed": seed,
            "checked_steps": len(hands.trail),
            "endings": endings(hands),
            "not_covered": not_covered(hands),
            "seconds": round(time.monotonic() - began),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description="Use the bot at random, and check each step.")
    parser.add_argument("--seeds", type=positive, default=10, help="how many runs")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--steps", type=positive, default=2000, help="random choices in a run")
    options = parser.parse_args()
    for seed in range(options.first_seed, options.first_seed + options.seeds):
        folder = Path(tempfile.mkdtemp(prefix="hobbit-monkey-"))
        try:
            figures = asyncio.run(run(folder / "hobbit.db", seed, options.steps))
        except MonkeyError as error:
            again = f"--first-seed {seed} --seeds 1 --steps {options.steps}"
            sys.exit(f"Failed with {error}\nThe database is in {folder}. To repeat: {again}")
        shutil.rmtree(folder)
        print(json.dumps(figures), flush=True)


if __name__ == "__main__":
    main()
