"""What has just happened, for the board and for a panel."""

from typing import NamedTuple

from bot.screens.face import Cast, timed_out
from bot.screens.faces import FACES
from bot.screens.table.cast import names
from engine.game import Event
from engine.tables.match import Sight

MOST_LINES = 8
# The promise is five seconds; the rest is for the edit to arrive.
SHOWN_FOR = 6
EARLY = 0.01  # a timer may ring this much before its time


class Window(NamedTuple):
    events: tuple[Event, ...]
    timed_out: tuple[int, ...]  # seats
    closes_at: float | None  # when something in it has been shown for long enough


def since(sight: Sight, first_move: int) -> Window:
    entries = [entry for entry in sight.recent if entry.number >= first_move]
    earlier = [entry for entry in sight.recent if entry.number < first_move and entry.events]
    # The move before ends with the roll, or the card, that these moves answer.
    opening = earlier[-1].events[-1:] if earlier else ()
    events = (*opening, *(event for entry in entries for event in entry.events))
    late = {entry.seat for entry in entries if entry.maker == "timeout"}
    return Window(events, tuple(sorted(seat for seat in late if seat is not None)), None)


def on_the_board(sight: Sight) -> Window:
    """Since a person last acted. In a memory game, also whatever has only just been shown."""
    first = sight.table.recap_from
    young = [e for e in sight.recent if e.number < first and sight.now - e.at < SHOWN_FOR - EARLY]
    if not young or not FACES[sight.table.game_id].fades or sight.table.status == "over":
        return since(sight, first)
    return since(sight, young[0].number)._replace(closes_at=young[-1].at + SHOWN_FOR)


def told(sight: Sight, cast: Cast, window: Window, most: int) -> list[str]:
    """The newest lines of the story, as a quotation."""
    lines = FACES[sight.table.game_id].story(window.events, sight.view, cast)[-most:]
    if window.timed_out:
        lines.append(timed_out(names(cast, window.timed_out)))
    return [f"> {line}" for line in lines]
