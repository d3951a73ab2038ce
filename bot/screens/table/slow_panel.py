"""The panel of a slow game, which is all that its player needs."""

from msgspec.structs import replace

from bot.screens.controls import tagged
from bot.screens.game import Section
from bot.screens.markup import length
from bot.screens.names import SeatNames
from bot.screens.reader import Reader
from bot.screens.registry import SCREENS
from bot.screens.screen import CONTENT_LIMIT, MOST_ROWS, Action, Button, Row, Screen, in_rows
from bot.screens.table import buttons, recap
from bot.screens.table.absence import own_misses
from bot.screens.table.board import standings, status_lines
from bot.screens.table.digest import Digest, digest
from bot.screens.table.fit import Text
from bot.screens.table.panel import panel
from bot.screens.table.result import result_lines
from bot.screens.table.seats import figures_of, seat_names
from bot.screens.table.votes import vote_buttons
from engine.model import schedule
from engine.model.match import TableView

_SPARE_ROOM = 4  # for the line breaks around the digest


def dm_panel(
    reader: Reader, seen: TableView, public: TableView, table_url: str, pictures: bool
) -> Screen:
    """What a DM shows, at any pace. `public` is the channel's view of the same moment."""
    table = seen.table
    if not table.is_slow or seen.seat is None or seen.view is None:
        return panel(reader, seen, table_url)
    screens, names = SCREENS[table.game_id], seat_names(reader, seen)
    screen, is_cut = _with_digest(reader, seen, public, table_url)
    *rows, last_row = screen.rows
    assert isinstance(last_row, tuple)
    if not screens.deals_hands and seen.seat in table.waiting:
        rows += tagged(_question(reader, seen, names).rows, table)
    log = buttons.missed(reader, "primary") if is_cut else buttons.log(reader)
    spare = [log, *last_row]
    if table.status != "over":
        first = [it for it in last_row if isinstance(it, Button) and it.style == "success"]
        rest = [it for it in last_row if it not in first]
        more = Button(reader.text("More"), Action.MORE)
        # In order of need, since under a grid of holes only five fit.
        spare = [*first, *vote_buttons(reader, table), log, more, *rest]
    events = recap.on_the_board(public).events
    picture = screens.picture(reader, public.view, events, figures_of(table), names.pictured)
    all_rows: tuple[Row, ...] = (*rows, *in_rows(spare))[:MOST_ROWS]
    return replace(screen, rows=all_rows, table=table.id, picture=picture if pictures else None)


def ephemeral_panel(reader: Reader, seen: TableView, public: TableView, table_url: str) -> Screen:
    """It cannot always be changed again, so it tells nothing that a memory game must take back."""
    table = seen.table
    is_told = table.is_slow and not SCREENS[table.game_id].is_memory_game
    if not is_told or seen.seat is None or seen.view is None:
        return panel(reader, seen, table_url)
    screen, is_cut = _with_digest(reader, seen, public, table_url)
    rows = (*screen.rows, (buttons.missed(reader),)) if is_cut else screen.rows
    return replace(screen, rows=rows, table=table.id)


def _with_digest(
    reader: Reader, seen: TableView, public: TableView, table_url: str
) -> tuple[Screen, bool]:
    """The panel with the standings and a longer story, and whether that is cut short."""
    told = Digest([])

    def retell(reader: Reader, text: Text) -> Text:
        nonlocal told
        names = seat_names(reader, seen)
        if seen.table.status == "over":
            text = Text(
                text.above[:1], (), [reader.text("**Game over.**"), *result_lines(reader, seen)]
            )
        else:
            below = text.below
            if not SCREENS[seen.table.game_id].deals_hands:
                below = _table_lines(reader, seen, names)
            text = Text([*text.above, standings(reader, seen, names)], (), below)
        room = CONTENT_LIMIT - _SPARE_ROOM - length(text.joined())
        told = digest(reader, seen, public, names, room)
        # Above, where the sign of a cut is never dropped for room.
        return text._replace(above=[*text.above, *told.lines, ""])

    return panel(reader, seen, table_url, retell), told.is_cut


def _question(reader: Reader, seen: TableView, names: SeatNames) -> Section:
    """The table's own, for a game with no hand to play from."""
    table = seen.table
    if not schedule.is_running(table) or seen.seat not in table.present:
        return Section(())
    return SCREENS[table.game_id].decision(reader, seen.view, names)


def _table_lines(reader: Reader, seen: TableView, names: SeatNames) -> list[str]:
    secret = SCREENS[seen.table.game_id].panel(reader, seen.view, names, seen.answer).secret
    misses = [f"-# {line}"] if (line := own_misses(reader, seen)) else []
    asked = _question(reader, seen, names).lines
    return [*secret, *asked, *status_lines(reader, seen, names), *misses]
