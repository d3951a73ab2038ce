"""What has just happened, for the board and for a panel."""

from bisect import bisect_left
from operator import attrgetter
from typing import NamedTuple

from bot.screens.names import SeatNames
from bot.screens.reader import Reader
from bot.screens.registry import SCREENS
from bot.screens.seat_notes import stand_in_for, timed_out_line
from engine.games.game import Event
from engine.model.entries import Recent
from engine.model.match import RECENT_ENTRIES, TableView

MOST_LINES = 8
# The promise is five seconds; the rest is for the edit to arrive.
SHOWN_FOR = 6
EARLY = 0.01  # a timer may ring this much before its time


class Window(NamedTuple):
    """The stretch of a game that a message tells of."""

    events: tuple[Event, ...]
    timed_out: tuple[int, ...]  # seats
    stood_in_for: tuple[int, ...]  # people's seats, whose every move in it was the AI's
    closes_at: float | None  # when something in it has been shown for long enough
    first: int  # the first move in it


def since(seen: TableView, first_move: int) -> Window:
    earlier, entries = _split(seen, first_move)
    # The move before ends with the roll, or the card, that these moves answer.
    opening = next((entry.events[-1:] for entry in reversed(earlier) if entry.events), ())
    retold = SCREENS[seen.table.game_id].retold
    forced = {number for seat in seen.table.seats for number in seat.forced}
    told = (retold(entry.events, entry.number in forced) for entry in entries)
    events = (*opening, *[event for some in told for event in some])
    late = {entry.seat for entry in entries if entry.maker == "timeout"}
    table, own = seen.table, {entry.seat for entry in entries if entry.maker != "ai"}
    stood_in_for = tuple(
        number
        for number, seat in enumerate(table.seats)
        if seat.player and not seat.is_present and number not in own and seat.last_move < first_move
    )
    return Window(
        events, tuple(sorted(s for s in late if s is not None)), stood_in_for, None, first_move
    )


def on_the_board(seen: TableView) -> Window:
    """Since a person last acted. In a memory game, also whatever has only just been shown."""
    first = seen.table.recap_from
    if len(seen.table.seats) == 1:
        # Whoever plays alone has seen a turn by the time that they press on from it.
        is_mid_turn = seen.table.round_from <= seen.table.moves
        return since(seen, seen.table.round_from if is_mid_turn else first)
    if SCREENS[seen.table.game_id].is_memory_game and seen.table.status != "over":
        shown_since = seen.now - SHOWN_FOR + EARLY
        if young := [entry for entry in _split(seen, first)[0] if entry.at > shown_since]:
            return since(seen, young[0].number)._replace(closes_at=young[-1].at + SHOWN_FOR)
    return since(seen, first)


def last_to_move(seen: TableView) -> int | None:
    """The person who made the latest move, among those who are still here."""
    seats = seen.table.seats
    moved = [number for number in seen.table.present if seats[number].last_move]
    return max(moved, key=lambda number: seats[number].last_move, default=None)


def _split(seen: TableView, move: int) -> tuple[tuple[Recent, ...], tuple[Recent, ...]]:
    place = bisect_left(seen.recent, move, key=attrgetter("number"))
    return seen.recent[:place], seen.recent[place:]


def told(
    reader: Reader,
    seen: TableView,
    names: SeatNames,
    window: Window,
    most: int,
    own: int | None,
    *,
    is_brief: bool = False,
) -> list[str]:
    """The newest lines of the story, as a quotation. What came of `own`'s move is never left out.

    Nor is what the AI made of a turn on which the time ran out.
    """
    movers = tuple(
        stand_in_for(reader, name) if seat in window.stood_in_for else name
        for seat, name in enumerate(names.bold)
    )
    screens = SCREENS[seen.table.game_id]
    story = screens.news if is_brief else screens.story
    named = names._replace(bold=movers)
    events, stretches = window.events, dict.fromkeys(window.timed_out, window.events)
    if own is not None and not screens.is_memory_game:
        stretches = {own: since_press(seen, own).events} | stretches
        # Once a press has shown something, whatever came before it is no longer news.
        if is_brief and any(it.number == seen.table.seats[own].last_move for it in seen.recent):
            events = min(events, stretches[own], key=len)
    lines = story(reader, events, seen.view, named)[-most:]
    for seat, stretch in reversed(stretches.items()):
        for result in reversed(screens.own_result(reader, stretch, seen.view, named, seat)):
            if not any(result in line for line in lines):
                lines = [result, *(line for line in lines if line not in result)]
    if window.timed_out:  # first, or it would read as the present turn's
        lines.insert(0, timed_out_line(reader, names.of(window.timed_out)))
    return [f"> {line}" for line in lines]


def skips_a_win(reader: Reader, seen: TableView, names: SeatNames, lines: list[str]) -> bool:
    """Whether the lines leave out a win since the viewer's last press, or may do."""
    assert seen.seat is not None
    window = since_press(seen, seen.seat)
    wins = SCREENS[seen.table.game_id].wins(reader, window.events, seen.view, names)
    return not reaches(seen, window.first) or any(win not in "\n".join(lines) for win in wins)


def reaches(seen: TableView, move: int) -> bool:
    """Whether the recent entries go back as far as this move."""
    return len(seen.recent) < RECENT_ENTRIES or seen.recent[0].number <= move


def cut_sign(reader: Reader, button: str) -> str:
    return reader.text("-# ⋯ Not all of it fits here. **{button}** tells the rest.", button=button)


def since_press(seen: TableView, seat: int) -> Window:
    return since(seen, last_press(seen, seat))


def last_press(seen: TableView, seat: int) -> int:
    """The first of the moves that a person's last press made."""
    held = seen.table.seats[seat]
    pressed = held.last_move
    while pressed in held.forced:
        pressed -= 1
    return pressed
