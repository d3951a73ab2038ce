"""One seat's secrets, as a DM or an ephemeral message."""

from collections.abc import Callable

from bot.screens.controls import tagged
from bot.screens.game import Section
from bot.screens.reader import Phrase, Reader
from bot.screens.registry import SCREENS, title_of
from bot.screens.screen import Button, Link, Row, Screen
from bot.screens.table import buttons, recap
from bot.screens.table.absence import own_misses
from bot.screens.table.board import standings, status_lines
from bot.screens.table.fit import Text, fitted
from bot.screens.table.orders import order_menu
from bot.screens.table.seats import seat_names
from engine.model import schedule
from engine.model.match import TableView

STORY_LINES = 2


def panel(
    reader: Reader,
    seen: TableView,
    table_url: str,
    retell: Callable[[Reader, Text], Text] = lambda reader, text: text,
) -> Screen:
    """For a viewer with no seat in a running game, it says why there is nothing to show.

    `retell` has the last word on its text.
    """
    table, seat = seen.table, seen.seat
    assert seen.viewer is not None
    link = buttons.to_table(reader, table_url)
    is_played = table.status == "over" and seen.view is not None
    way_on: Row = (buttons.review(reader), link) if is_played else (link,)
    if seat is None or seen.view is None:
        why = Phrase("This game of {game} no longer has a seat for you.")
        if table.status == "lobby":
            why = Phrase("This game of {game} has not begun.")
        return Screen(reader.text(why, game=title_of(table.game)), seen.viewer, (way_on,), table.id)
    screens, window = SCREENS[table.game_id], recap.since_press(seen, seat)
    section = Section(())

    def write(reader: Reader) -> Text:
        nonlocal section
        names = seat_names(reader, seen)
        heading, status = (
            _heading(reader, seen, names.bold[seat]),
            status_lines(reader, seen, names),
        )
        story = []
        if not screens.is_memory_game:
            story = recap.told(reader, seen, names, window, STORY_LINES, seat, is_brief=True)
        if table.status == "over":
            # Their last move may be what ended it.
            return Text([heading, standings(reader, seen, names)], story, status)
        section = screens.panel(reader, seen.view, names, seen.answer, seen.order)
        can_move = schedule.is_running(table) and not table.seats[seat].away
        lines = section.lines if can_move else section.stopped or section.lines
        misses = [f"-# {line}"] if (line := own_misses(reader, seen)) else []
        return Text([heading], story, [*lines, *status, *misses])

    text = fitted(reader, lambda reader: retell(reader, write(reader)))
    if table.status == "over":
        return Screen(text, seen.viewer, (way_on,), table.id)
    rows: tuple[Row, ...] = ()
    last_row: list[Button | Link] = [link, *buttons.pages(reader, table), buttons.get_help(reader)]
    if table.seats[seat].away:
        last_row.insert(0, buttons.come_back(reader))
    elif schedule.is_running(table):
        rows = tagged(section.rows, table)
        if table.policy.has_hints and rows:
            last_row.append(buttons.hint(reader))
    elif table.stop == "paused":
        last_row.insert(0, buttons.resume(reader))
    if len(rows) <= 1:  # a decision with more needs the room
        rows += order_menu(reader, seen)
    return Screen(text, seen.viewer, (*rows, (*last_row,)), table.id)


def _heading(reader: Reader, seen: TableView, name: str) -> str:
    """The channel tells one table's panel from another's in the same DM."""
    table, screens = seen.table, SCREENS[seen.table.game_id]
    place = reader.text(
        "**{game}** in {channel}", game=screens.title, channel=f"<#{table.channel}>"
    )
    return f"-# {place} · {name} · {screens.heading(reader, seen.view)}"


def dms_closed(reader: Reader, seen: TableView) -> Screen:
    """For someone whose panel could not be sent by DM."""
    button = buttons.hand(reader, seen.table, "primary")
    text = reader.text(
        "I cannot DM you, and that is fine: **{button}** shows your cards here, only to you.",
        button=button.label,
    )
    return Screen(text, seen.viewer, ((button,),), seen.table.id)
