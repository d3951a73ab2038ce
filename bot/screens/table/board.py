"""A table's one public message."""

from msgspec.structs import replace

from bot.screens.controls import tagged
from bot.screens.game import Cast, Section
from bot.screens.reader import Reader
from bot.screens.registry import SCREENS
from bot.screens.screen import MOST_ROWS, ROW_WIDTH, Action, Button, Row, Screen
from bot.screens.table import recap
from bot.screens.table.absence import clock_lines, misses_of
from bot.screens.table.cast import figures_of, introduction, option_names
from bot.screens.table.fit import Text, fitted
from bot.screens.table.lobby import closed_lobby, lobby
from bot.screens.table.log import LOG
from bot.screens.table.notice import expiry_line
from bot.screens.table.result import verdict
from bot.screens.table.votes import vote_buttons, vote_lines
from bot.screens.words import unbroken
from engine.model import schedule
from engine.model.match import TableView
from engine.model.table import Table

STORY_LINES = 4
BACK = Button("I'm back", Action.BACK, style="success", emoji="👋")
HELP = Button("Help", Action.HELP)
RESUME = Button("Resume", Action.RESUME, style="success")


def board(reader: Reader, seen: TableView, pictures: bool = True) -> Screen:
    assert seen.viewer is None
    table = seen.table
    if seen.view is None:
        return lobby(seen) if table.status == "lobby" else closed_lobby(seen)
    face, window = SCREENS[table.game_id], recap.on_the_board(seen)
    heading = " · ".join([f"**{table.game.title}**", face.heading(seen.view), *option_names(table)])
    rows: tuple[Row, ...] = ()

    def write(cast: Cast) -> Text:
        nonlocal rows
        step = face.decision(seen.view, cast) if schedule.is_running(table) else Section(())
        rows = tagged(step.rows, table)
        return Text(
            [f"-# {heading}", _standings(seen, cast)],
            recap.told(seen, cast, window, recap.MOST_LINES if face.fades else STORY_LINES),
            [*step.lines, *status_lines(seen, cast), *misses_of(seen, cast, window.timed_out)],
        )

    text = fitted(seen, write)
    return Screen(
        text,
        None,
        () if table.status == "over" else (*rows, *_button_rows(table, len(rows))),
        table.id,
        picture=face.picture(seen.view, window.events, figures_of(table)) if pictures else None,
        redraw_at=window.closes_at,
    )


def _standings(seen: TableView, cast: Cast) -> str:
    face = SCREENS[seen.table.game_id]
    return " · ".join(
        unbroken(f"{introduction(seen, cast, seat)} {face.standing(seen.view, seat)}", name)
        for seat, name in enumerate(cast.names)
    )


def status_lines(seen: TableView, cast: Cast) -> list[str]:
    """The clock, or why there is none, and any vote."""
    table = seen.table
    if table.status == "over":
        return [f"**Game over.** {verdict(seen, cast)}"]
    if table.bot_removed_at is not None:
        return ["⏸️ I am no longer in this game's server. It waits until I am invited back."]
    if table.stop == "asleep":
        lines = ["💤 Everyone is away, so the game sleeps. Press **I'm back** to wake it."]
    elif table.stop == "paused":
        lines = ["⏸️ The game is paused. Any player can **Resume** it."]
    else:
        lines = [] if table.is_closing else [*clock_lines(seen, cast)]
    # On the table too, so that a warning which cannot be shown stops the clock.
    warning = [f"⚠️ {expiry_line(seen)}"] if schedule.is_warned(table) else []
    if table.restored:
        lines.insert(0, "♻️ This game was put back to where a backup left it, so it is unrated.")
    return [*lines, *warning, *vote_lines(seen, cast)]


def _button_rows(table: Table, rows_taken: int) -> tuple[Row, ...]:
    """Whatever does not fit is under More, but a way back or a vote always fits."""
    hand = Button(SCREENS[table.game_id].panel_name, Action.HAND)
    if not rows_taken and schedule.is_running(table):
        hand = replace(hand, style="primary")
    more, votes = Button("More", Action.MORE), vote_buttons(table)
    needed = [BACK] * (table.present != table.people) + [RESUME] * (table.stop == "paused")
    spare = [Button("Hint", Action.HINT)] * (table.policy.has_hints and not table.stop) + [LOG]
    if not votes or rows_taken + 2 <= MOST_ROWS:
        usual = (hand, HELP, more, *needed, *spare)[:ROW_WIDTH]
        return (tuple(votes), usual) if votes else (usual,)
    room = ROW_WIDTH - len([more, *needed, *votes])
    return ((*[hand, HELP][:room], more, *needed, *votes),)
