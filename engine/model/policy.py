"""What each kind of table allows. Other code asks a table's policy, and never its kind."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

Kind = Literal["group", "solo"]


class Policy(Struct, frozen=True, kw_only=True):
    """The rules of a table that are not the rules of its game."""

    # A public table takes its channel's place, and whoever sees the channel may look back at it.
    is_public: bool
    # Its people wait for each other, so they have a pace, pings and roll calls.
    has_clock: bool
    unrated: Literal["solo"] | None  # why no game of this kind is rated
    has_hints: bool
    # At will: leaving ends it, and there is nobody to resign to or to ask for a pause.
    ends: Literal["by_vote", "at_will"]
    # Its seed and story open when it ends, or at the wall time that this makes of that one.
    secrets_open_at: Callable[[float], float] | None = None


POLICIES: dict[Kind, Policy] = {
    "group": Policy(is_public=True, has_clock=True, unrated=None, has_hints=False, ends="by_vote"),
    "solo": Policy(is_public=True, has_clock=False, unrated="solo", has_hints=True, ends="at_will"),
}
