"""The daily game's calendar and its streaks. A day is a number: whole UTC days since 1970."""

from collections.abc import Collection, Iterable, Iterator
from hashlib import blake2b
from typing import NamedTuple

MINUTE, DAY = 60, 86400

GRACE = 10 * MINUTE  # in which a try can still be finished after its day
EXCUSING = 10 * MINUTE  # of downtime in a day, after which missing that day breaks no streak
# Whoever comes in a day's last minutes has no later chance, so a shorter outage counts there.
EXCUSING_AT_MIDNIGHT = MINUTE


class Streak(NamedTuple):
    """Days played in a row."""

    now: int = 0
    best: int = 0


def day_of(wall_time: float) -> int:
    return int(wall_time // DAY)


def start_of(day: int) -> int:
    return day * DAY


def closes_at(day: int) -> int:
    """When the day's unfinished tries lapse, and its secrets open."""
    return start_of(day + 1) + GRACE


def seed_for(secret: str, guild: int, day: int) -> str:
    """One day's seed says nothing of the secret, nor of any other day's or server's."""
    return keyed_hash(secret, f"deal/{guild}/{day}")


def keyed_hash(key: str, text: str) -> str:
    return blake2b(text.encode(), key=bytes.fromhex(key), digest_size=16).hexdigest()


def lost_by_day(began: float, ended: float) -> Iterator[tuple[int, float]]:
    """The seconds that an outage counts for on each of its days."""
    for day in range(day_of(began), day_of(ended) + 1):
        midnight = start_of(day + 1)
        lost = min(ended, midnight) - max(began, start_of(day))
        is_cut_short = ended >= midnight and lost >= EXCUSING_AT_MIDNIGHT
        yield day, max(lost, EXCUSING) if is_cut_short else lost


def streak(played: Iterable[int], excused: Collection[int], today: int) -> Streak:
    """`played` is in order. An excused day adds nothing unless it was played, and breaks nothing.

    Nor does today, which can still be played.
    """

    def follows(earlier: int, later: int) -> bool:
        return all(day in excused for day in range(earlier + 1, later))

    run, best, last = 0, 0, None
    for day in played:
        run = run + 1 if last is not None and follows(last, day) else 1
        best, last = max(best, run), day
    return Streak(run if last is not None and follows(last, today) else 0, best)
