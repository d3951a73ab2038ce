"""A game's whole story, a page at a time."""

from collections.abc import Sequence

from bot.screens.markup import length, shorten
from bot.screens.reader import Reader
from bot.screens.registry import SCREENS, title_of
from bot.screens.screen import CONTENT_LIMIT, Action, Button, Screen
from bot.screens.seat_notes import SeatNote
from bot.screens.table.seats import seat_names
from engine.games.game import Event, visible
from engine.model.entries import Entry, Recent
from engine.model.match import Match, TableView
from engine.model.table import Table
from engine.records.replay import Glimpse, with_glimpses

PAGE_LINES = 12
_PAGE_ROOM = CONTENT_LIMIT - 300  # the rest is for a heading and a note


def events_of(history: Sequence[Entry | Recent], table: Table) -> list[Event]:
    """Secrets included. A run of moves that the clock made for one seat is one timeout."""
    events: list[Event] = []
    previous = None
    away: set[int] = set()
    people = {number for number, seat in enumerate(table.seats) if seat.player}
    if history:  # which may begin in the middle of the game
        resigned = ((number, seat.resigned_at) for number, seat in enumerate(table.seats))
        people -= {number for number, at in resigned if at is not None and at < history[0].number}
    forced = {number for seat in table.seats for number in seat.forced}
    for entry in history:
        late = entry.seat if entry.maker == "timeout" else None
        if entry.seat in people and (entry.maker == "ai") != (entry.seat in away):
            away ^= {entry.seat}
            events.append(SeatNote(entry.seat, "away" if entry.seat in away else "back"))
        if late is not None and late != previous:
            events.append(SeatNote(late, "timed_out"))
        previous = late
        # A glimpse is no part of the move, whose first event is the one that was chosen.
        events += [event for event in entry.events if isinstance(event, Glimpse)]
        made = [event for event in entry.events if not isinstance(event, Glimpse)]
        events += SCREENS[table.game_id].retold(made, entry.number in forced)
        for number, seat in enumerate(table.seats):
            if (
                number in people
                and seat.resigned_at is not None
                and seat.resigned_at <= entry.number
            ):
                people.remove(number)
                events.append(SeatNote(number, "resigned"))
    return events


def pages(
    reader: Reader, events: Sequence[Event], seen: TableView, *, secrets_open: bool = False
) -> list[str]:
    """The newest page first. Within a page, time runs downwards."""
    assert not secrets_open or seen.table.status == "over"
    known = events if secrets_open else visible(events, None)
    lines = SCREENS[seen.table.game_id].log(
        reader, known, seen.view, seat_names(reader, seen), secrets_open
    )
    filled: list[list[str]] = [[]]
    for line in (shorten(line, _PAGE_ROOM) for line in reversed(lines)):
        if len(filled[-1]) == PAGE_LINES or length("\n".join([line, *filled[-1]])) > _PAGE_ROOM:
            filled.append([])
        filled[-1].insert(0, line)
    return ["\n".join(page) or reader.text("Nothing has happened yet.") for page in filled]


def log_page(
    reader: Reader,
    events: Sequence[Event],
    seen: TableView,
    back: int | None = 0,
    *,
    secrets_open: bool = False,
    action: Action = Action.LOG,
) -> Screen:
    """`back` counts pages from the newest, and is the argument of the buttons' `action`.

    None is the oldest page.
    """
    table, told = seen.table, pages(reader, events, seen, secrets_open=secrets_open)
    back = len(told) - 1 if back is None else min(back, len(told) - 1)
    heading = reader.text(
        "**{game}** · page {page} of {pages}",
        game=title_of(table.game),
        page=len(told) - back,
        pages=len(told),
    )
    lines = [heading, told[back]]
    if not secrets_open and (note := SCREENS[table.game_id].left_out_of_log(reader, seen.view)):
        lines.append(f"-# {note}")
    buttons = (
        Button(
            # Translators: a button that turns the log's page.
            reader.text("Earlier"),
            action,
            str(back + 1),
            emoji="◀️",
            disabled=back == len(told) - 1,
        ),
        # Translators: a button that turns the log's page.
        Button(reader.text("Later"), action, str(max(0, back - 1)), emoji="▶️", disabled=back == 0),
    )
    return Screen("\n".join(lines), seen.viewer, (buttons,), table.id)


def story_page(
    reader: Reader, match: Match, history: Sequence[Entry], seen: TableView, back: int | None
) -> Screen:
    """A finished game's log, with the secrets open."""
    events = events_of(with_glimpses(match, history), match.table)
    return log_page(
        reader.at(match.table), events, seen, back, secrets_open=True, action=Action.STORY
    )
