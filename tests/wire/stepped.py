"""The hurried command line, on a wall clock that is wrong by the seconds in the file `step`."""

import runpy
import time
from pathlib import Path

import bot.parts

if __name__ == "__main__":
    step = Path("step")
    bot.parts._wall_time = lambda: time.time() + float(step.read_text() if step.exists() else 0)
    runpy.run_module("tests.wire.hurried", run_name="__main__")
