"""The daily cap on rated games between two people. It is settled when a game begins."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.model.ratings import DAILY_CAP
from engine.model.table import Cap, Table


class Pairing(NamedTuple):
    """The rated games that a player began with one opponent in the last day, as table ids."""

    certain: set[str]
    doubtful: set[str]  # with someone since forgotten, who may be this opponent


def cap_of(table: Table, pairings: Iterable[Pairing]) -> Cap | None:
    """For a lobby, or for the game that it has just become."""
    reached: Cap | None = None
    for certain, doubtful in pairings:
        if len(certain) >= DAILY_CAP:
            return "cap"
        # Otherwise being forgotten, and coming back, would lift the cap.
        if len(certain | doubtful) >= DAILY_CAP:
            reached = "doubt"
    # A lobby that said it was unrated does not begin rated because the cap has just lifted.
    return reached if table.status == "lobby" else reached or table.cap
