"""Randomness that replays the same on any Python.

Each draw is a keyed hash of a purpose and a counter, so one more shuffle shifts no later roll.
"""

import secrets
from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")

_BITS = 128


def new_seed() -> str:
    return secrets.token_hex(_BITS // 8)


def derive_seed(label: str) -> str:
    """A repeatable seed, for simulations and tests."""
    return blake2b(label.encode(), digest_size=_BITS // 8).hexdigest()


class Chance:
    """Every roll and shuffle that comes from one seed."""

    def __init__(self, seed: str) -> None:
        self._keyed = blake2b(key=bytes.fromhex(seed), digest_size=_BITS // 8)

    def _draw(self, purpose: str, counter: int) -> int:
        digest = self._keyed.copy()
        digest.update(f"{purpose}:{counter}".encode())
        return int.from_bytes(digest.digest())

    def fraction(self, purpose: str, counter: int) -> float:
        """A number from 0 up to, but not including, 1."""
        return (self._draw(purpose, counter) >> (_BITS - 53)) / (1 << 53)

    def pick(self, items: Sequence[T], purpose: str, counter: int) -> T:
        return items[self._draw(purpose, counter) % len(items)]

    def dice(self, count: int, purpose: str, counter: int) -> list[int]:
        """Faces from 0 to 5."""
        number = self._draw(purpose, counter)
        faces = []
        for _ in range(count):
            faces.append(number % 6)
            number //= 6
        return faces

    def shuffled(self, items: Sequence[T], purpose: str, counter: int = 0) -> tuple[T, ...]:
        """Ordered by one draw for each item. What the draws share is hashed only once."""
        shared = self._keyed.copy()
        shared.update(f"{purpose}:{counter}:".encode())
        draws = []
        for index in range(len(items)):
            digest = shared.copy()
            digest.update(b"%d" % index)
            draws.append(digest.digest())
        return tuple([items[index] for index in sorted(range(len(items)), key=draws.__getitem__)])
