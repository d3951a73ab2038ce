"""Calling a storage function from code that is not async, such as a worker's job."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import aiosqlite

from engine.storage import schema

T = TypeVar("T")


def read(path: Path, query: Callable[..., Awaitable[T]], *args: object) -> T:
    """It blocks, and sees one moment of the database, so the bot may be running."""

    async def run() -> T:
        async with aiosqlite.connect(schema.read_only_uri(path), uri=True) as db:
            await db.execute("BEGIN")
            return await query(db, *args)

    # The caller's thread may have an event loop already, as when the bot has no workers.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, run()).result()
