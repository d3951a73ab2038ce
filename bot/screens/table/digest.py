"""What has happened since a person last moved, for someone who looks in a few times a day."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.screens.markup import length
from bot.screens.names import SeatNames
from bot.screens.reader import Reader
from bot.screens.registry import SCREENS
from bot.screens.screen import Action, Screen
from bot.screens.seat_notes import SeatNote, stand_in_for
from bot.screens.table import buttons, recap
from bot.screens.table.log import events_of, log_page
from bot.screens.table.seats import seat_names
from engine.games.game import Event, visible
from engine.model.entries import Entry, Recent
from engine.model.match import TableView

MOST_LINES = 6  # about one screen of a phone, with the rest of the panel


class Digest(NamedTuple):
    """Its lines, and whether they leave something out."""

    lines: list[str]
    is_cut: bool = False


def digest(
    reader: Reader, seen: TableView, public: TableView, names: SeatNames, room: int
) -> Digest:
    """The newest lines that fit in `room` characters.

    A memory game is told as its Log tells it, but for what its table is still showing.
    """
    assert seen.seat is not None
    screens, entries = SCREENS[seen.table.game_id], seen.recent
    first = recap.last_press(seen, seen.seat)
    on_show: list[str] = []
    if screens.is_memory_game:
        window = recap.on_the_board(public)
        entries = tuple(entry for entry in entries if entry.number < window.first)
        on_show = recap.told(reader, public, names, window, recap.MOST_LINES, None)
    events = _events_since(reader, entries, seen, first)
    lines = [f"> {line}" for line in _story(reader, events, seen, names, first)] + on_show
    is_whole = recap.reaches(seen, first)
    title = reader.text("-# Since your last move:") if first else reader.text("-# So far:")
    most = max(MOST_LINES, len(on_show))
    if is_whole and len(lines) <= most and _fits([title, *lines], room):
        return Digest([title, *lines] if lines else [])
    own = screens.own_result(reader, events, seen.view, names, seen.seat) if is_whole else ()
    sign = recap.cut_sign(reader, buttons.missed(reader).label)
    # What came of their own move stays on show, unless the AI has made later ones for them.
    is_own = all(
        it.maker in ("person", "advance")
        for it in entries
        if it.number > first and it.seat == seen.seat
    )
    above, lines = [title, *(f"> {line}" for line in own[:is_own]), sign], lines[-most:]
    while lines and (lines[0] in above or not _fits([*above, *lines], room)):
        del lines[0]
    return Digest([*above, *lines] if _fits(above, room) else [sign], is_cut=True)


def missed_page(
    reader: Reader, history: Sequence[Entry], seen: TableView, back: int | None
) -> Screen:
    """The Log from the viewer's last move on. With None it opens at the oldest page."""
    assert seen.seat is not None
    events = _events_since(reader, history, seen, recap.last_press(seen, seen.seat))
    return log_page(reader, events, seen, back, action=Action.MISSED)


def _story(
    reader: Reader, events: Sequence[Event], seen: TableView, names: SeatNames, first: int
) -> list[str]:
    """It is no news that the AI holds a seat which it held all along."""
    held = {
        seat
        for seat in recap.since(seen, first).stood_in_for
        if SeatNote(seat, "resigned") not in events
    }
    news = [event for event in events if not (isinstance(event, SeatNote) and event.seat in held)]
    movers = (stand_in_for(reader, it) if n in held else it for n, it in enumerate(names.bold))
    log = SCREENS[seen.table.game_id].log
    return log(reader, news, seen.view, names._replace(bold=tuple(movers)), False)


def _events_since(
    reader: Reader, entries: Sequence[Entry | Recent], seen: TableView, first: int
) -> list[Event]:
    """The public ones. The move before ends with the roll, or the card, that they answer."""
    earlier = [entry for entry in entries if entry.number < first and entry.events][-1:]
    opening = [Recent(it.number, None, None, it.events[-1:], it.at) for it in earlier]
    log, names = SCREENS[seen.table.game_id].log, seat_names(reader, seen)
    if opening and log(reader, visible(opening[0].events, None), seen.view, names, False):
        opening = []  # it is a story of its own, which they have read
    later = [entry for entry in entries if entry.number >= first]
    return [*visible(events_of([*opening, *later], seen.table), None)]


def _fits(lines: Sequence[str], room: int) -> bool:
    return length("\n".join(lines)) <= room
