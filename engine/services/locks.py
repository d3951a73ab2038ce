"""A lock for each key, such as a table or a user."""

import asyncio
from collections.abc import Hashable
from weakref import WeakValueDictionary


class Locks:
    """A key's lock is kept only while someone holds it or waits for it."""

    def __init__(self) -> None:
        self._in_use: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def of(self, key: Hashable) -> asyncio.Lock:
        return self._in_use.setdefault(key, asyncio.Lock())

    def keys_in_use(self) -> list[Hashable]:
        return list(self._in_use)
