"""One seat's secrets, as a DM or an ephemeral message."""

from bot.screens.controls import tagged
from bot.screens.faces import FACES
from bot.screens.screen import Action, Button, Link, Row, Screen
from bot.screens.table import recap
from bot.screens.table.board import BACK, RESUME, status_lines
from bot.screens.table.cast import cast_of, introduction
from engine.tables import schedule
from engine.tables.match import Sight

STORY_LINES = 5


def panel(sight: Sight, table_url: str) -> Screen:
    table, seat = sight.table, sight.seat
    assert sight.viewer is not None
    link = Link("Go to the table", table_url)
    if seat is None or sight.view is None:
        why = "has not begun" if table.status == "lobby" else "no longer has a seat for you"
        return Screen(f"This game of {table.game.title} {why}.", sight.viewer, ((link,),))
    face, cast = FACES[table.game_id], cast_of(sight)
    # The channel tells one table's panel from another's in the same DM.
    above = [
        f"-# **{table.game.title}** in <#{table.channel}> · {introduction(sight, cast, seat)}"
        f" · {face.heading(sight.view)}"
    ]
    if table.status == "over":
        return Screen("\n".join(above + status_lines(sight, cast)), sight.viewer, ((link,),))
    section = face.panel(sight.view, cast, sight.answer)
    below = [*section.lines, *status_lines(sight, cast)]
    story = []
    if not face.fades:
        window = recap.since(sight, table.seats[seat].last_move)
        story = recap.told(sight, cast, window, above + below, STORY_LINES)
    rows: tuple[Row, ...] = ()
    buttons: list[Button | Link] = [link, Button("Help", Action.HELP)]
    if table.seats[seat].away:
        buttons.insert(0, BACK)
    elif schedule.is_running(table):
        rows = tagged(section.rows, table)
        if table.is_solo and rows:
            buttons.append(Button("Hint", Action.HINT))
    else:
        buttons.insert(0, RESUME)
    return Screen("\n".join(above + story + below), sight.viewer, (*rows, (*buttons,)), table.id)


def dms_closed(sight: Sight) -> Screen:
    name = FACES[sight.table.game_id].panel_name
    text = f"I cannot DM you, and that is fine: **{name}** shows your cards here, only to you."
    button = Button(name, Action.HAND, style="primary")
    return Screen(text, sight.viewer, ((button,),), sight.table.id)
