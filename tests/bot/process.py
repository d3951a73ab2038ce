"""Runs Python as an operator would: in a folder of its own, with only the settings given."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
PATIENCE = 60


@asynccontextmanager
async def python(folder, *arguments, **settings):
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not (name.startswith(("HOBBIT_", "DISCORD_")) or name.lower().endswith("_proxy"))
    }
    process = await asyncio.create_subprocess_exec(
        sys.executable,
        *arguments,
        cwd=folder,
        env={**inherited, "PYTHONPATH": str(CHECKOUT), **settings},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        async with asyncio.timeout(PATIENCE):
            yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.communicate()


async def ending(process):
    """The exit code, and what was written to stderr."""
    _, errors = await process.communicate()
    return process.returncode, errors.decode()
