"""What each kind of table allows. Other code asks a table's policy, and never its kind."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.model import daily

Kind = Literal["group", "solo", "practice", "lesson", "daily", "tournament"]


class Policy(Struct, frozen=True, kw_only=True):
    """The rules of a table that are not the rules of its game."""

    # A public table takes its channel's place, and whoever sees the channel may look back at it.
    # A private one is one person's ephemeral message, and counts in no standings.
    is_public: bool
    # Its people wait for each other, so they have a pace, pings and roll calls.
    has_clock: bool
    unrated: Literal["solo"] | None  # why no game of this kind is rated
    has_hints: bool
    # At will: leaving ends it, and there is nobody to resign to or to ask for a pause.
    # Played out: others wait for it, so its people can resign, but not pause it or call it off.
    ends: Literal["by_vote", "at_will", "played_out"]
    # Its seed and story open when it ends, or at the wall time that this makes of its beginning.
    secrets_open_at: Callable[[float], float] | None = None
    most_decisions: int | None = None  # after which it stops, played out or not
    has_chosen_deal: bool = False  # so its seed is no secret


def _after_its_day(began: float) -> float:
    """When nobody can still be playing a deal of that UTC day."""
    return daily.closes_at(daily.day_of(began))


_GROUP = Policy(is_public=True, has_clock=True, unrated=None, has_hints=False, ends="by_vote")
_PRIVATE = Policy(is_public=False, has_clock=False, unrated="solo", has_hints=True, ends="at_will")

POLICIES: dict[Kind, Policy] = {
    "group": _GROUP,
    "tournament": replace(_GROUP, ends="played_out"),
    "solo": Policy(is_public=True, has_clock=False, unrated="solo", has_hints=True, ends="at_will"),
    "practice": _PRIVATE,
    "lesson": replace(_PRIVATE, has_hints=False, most_decisions=15, has_chosen_deal=True),
    "daily": replace(_PRIVATE, has_hints=False, secrets_open_at=_after_its_day),
}
