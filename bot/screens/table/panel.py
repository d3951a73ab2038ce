"""One seat's secrets, as a DM or an ephemeral message."""

from bot.screens.controls import tagged
from bot.screens.game import Cast, Section
from bot.screens.reader import Reader
from bot.screens.registry import SCREENS
from bot.screens.screen import Action, Button, Link, Row, Screen
from bot.screens.table import recap
from bot.screens.table.absence import own_misses
from bot.screens.table.board import BACK, HELP, RESUME, status_lines
from bot.screens.table.cast import introduction
from bot.screens.table.fit import Text, fitted
from engine.model import schedule
from engine.model.match import TableView

STORY_LINES = 5


def panel(reader: Reader, seen: TableView, table_url: str) -> Screen:
    table, seat = seen.table, seen.seat
    assert seen.viewer is not None
    link = Link("Go to the table", table_url)
    if seat is None or seen.view is None:
        why = "has not begun" if table.status == "lobby" else "no longer has a seat for you"
        return Screen(f"This game of {table.game.title} {why}.", seen.viewer, ((link,),))
    if table.status == "over":
        text = fitted(seen, lambda cast: Text([_heading(seen, cast), *status_lines(seen, cast)]))
        return Screen(text, seen.viewer, ((link,),))
    face, window = SCREENS[table.game_id], recap.since(seen, table.seats[seat].last_move)
    section = Section(())

    def write(cast: Cast) -> Text:
        nonlocal section
        section = face.panel(seen.view, cast, seen.answer)
        story = [] if face.fades else recap.told(seen, cast, window, STORY_LINES)
        misses = [f"-# {line}"] if (line := own_misses(reader, seen)) else []
        below = [*section.lines, *status_lines(seen, cast), *misses]
        return Text([_heading(seen, cast)], story, below)

    text = fitted(seen, write)
    rows: tuple[Row, ...] = ()
    buttons: list[Button | Link] = [link, HELP]
    if table.seats[seat].away:
        buttons.insert(0, BACK)
    elif schedule.is_running(table):
        rows = tagged(section.rows, table)
        if table.policy.has_hints and rows:
            buttons.append(Button("Hint", Action.HINT))
    elif table.stop == "paused":
        buttons.insert(0, RESUME)
    return Screen(text, seen.viewer, (*rows, (*buttons,)), table.id)


def _heading(seen: TableView, cast: Cast) -> str:
    """The channel tells one table's panel from another's in the same DM."""
    table = seen.table
    assert seen.seat is not None
    return (
        f"-# **{table.game.title}** in <#{table.channel}> · {introduction(seen, cast, seen.seat)}"
        f" · {SCREENS[table.game_id].heading(seen.view)}"
    )


def dms_closed(reader: Reader, seen: TableView) -> Screen:
    name = SCREENS[seen.table.game_id].panel_name
    text = f"I cannot DM you, and that is fine: **{name}** shows your cards here, only to you."
    button = Button(name, Action.HAND, style="primary")
    return Screen(text, seen.viewer, ((button,),), seen.table.id)
