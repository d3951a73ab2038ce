"""A table's one public message."""

from functools import partial

from bot.screens.controls import tagged
from bot.screens.game import Section
from bot.screens.lobby.board import closed_lobby, lobby
from bot.screens.markup import unbroken
from bot.screens.names import SeatNames
from bot.screens.reader import Reader
from bot.screens.registry import SCREENS
from bot.screens.screen import MOST_ROWS, ROW_WIDTH, Action, Button, Row, Screen, in_rows
from bot.screens.table import buttons, recap
from bot.screens.table.absence import clock_lines, misses_of
from bot.screens.table.fit import Text, fitted
from bot.screens.table.notice import expiry_line
from bot.screens.table.options import option_names, rating_note
from bot.screens.table.result import verdict
from bot.screens.table.seats import figures_of, introduction, seat_names
from bot.screens.table.votes import vote_buttons, vote_lines
from engine.model import schedule
from engine.model.match import TableView
from engine.model.table import Table

STORY_LINES = 4


def board(reader: Reader, seen: TableView, pictures: bool = True) -> Screen:
    """The lobby, and then the game as a bystander may see it.

    Beside a picture, its text is only what just happened, one question and the clock.
    """
    assert seen.viewer is None
    table = seen.table
    if seen.view is None:
        return lobby(reader, seen) if table.status == "lobby" else closed_lobby(reader, seen)
    screens, window = SCREENS[table.game_id], recap.on_the_board(seen)
    story_lines = recap.MOST_LINES if screens.is_memory_game else STORY_LINES
    rows: tuple[Row, ...] = ()

    def write(reader: Reader, is_brief: bool) -> Text:
        nonlocal rows
        names = seat_names(reader, seen)
        step = (
            screens.decision(reader, seen.view, names)
            if schedule.is_running(table)
            else Section(())
        )
        rows = tagged(step.rows, table)
        return Text(
            [] if is_brief else [heading(reader, seen), standings(reader, seen, names)],
            recap.told(
                reader,
                seen,
                names,
                window,
                story_lines,
                recap.last_to_move(seen),
                is_brief=is_brief,
            ),
            [
                *([] if is_brief else step.unpictured),
                *step.lines,
                *status_lines(reader, seen, names),
                *misses_of(reader, seen, names, window.timed_out),
            ],
        )

    text, unpictured, picture = fitted(reader, partial(write, is_brief=False)), "", None
    if pictures:
        pictured = seat_names(reader, seen).pictured
        picture = screens.picture(reader, seen.view, window.events, figures_of(table), pictured)
        text, unpictured = fitted(reader, partial(write, is_brief=True)), text
    rows = () if table.status == "over" else (*rows, *_button_rows(reader, table, len(rows)))
    return Screen(
        text, None, rows, table.id, picture, redraw_at=window.closes_at, unpictured=unpictured
    )


def heading(reader: Reader, seen: TableView) -> str:
    screens = SCREENS[seen.table.game_id]
    parts = [f"**{reader.text(screens.title)}**", screens.heading(reader, seen.view)]
    return f"-# {' · '.join([*parts, *option_names(reader, seen.table)])}"


def standings(reader: Reader, seen: TableView, names: SeatNames) -> str:
    standing = partial(SCREENS[seen.table.game_id].standing, reader, seen.view)
    return " · ".join(
        unbroken(f"{introduction(reader, seen, names, seat)} {standing(seat)}", name)
        for seat, name in enumerate(names.bold)
    )


def status_lines(reader: Reader, seen: TableView, names: SeatNames) -> list[str]:
    """The clock, or why there is none, and any vote."""
    table = seen.table
    if table.status == "over":
        return [f"{reader.text('**Game over.**')} {verdict(reader, seen, names)}"]
    if table.bot_removed_at is not None:
        return [
            reader.text("⏸️ I am no longer in this game's server. It waits until I am invited back.")
        ]
    if table.stop == "asleep":
        lines = [
            reader.text("💤 Everyone is away, so the game sleeps. Press **I'm back** to wake it.")
        ]
    elif table.stop == "paused":
        lines = [reader.text("⏸️ The game is paused. Any player can **Resume** it within a month.")]
    else:
        lines = [] if table.is_closing else [*clock_lines(reader, seen, names)]
    # On the table too, so that a warning which cannot be shown stops the clock.
    warning = [f"⚠️ {expiry_line(reader, seen)}"] if schedule.is_warned(table) else []
    if table.restored:
        note = reader.text("♻️ This game was put back to where a backup left it, so it is unrated.")
        lines.insert(0, note)
    elif table.tournament and table.unrated:  # it had no lobby to say so
        lines.insert(0, f"-# {rating_note(reader, table)}")
    return [*lines, *warning, *vote_lines(reader, seen, names)]


def _button_rows(reader: Reader, table: Table, rows_taken: int) -> tuple[Row, ...]:
    """Whatever does not fit is under More, but a way back or a vote always fits."""
    is_the_way_on = not rows_taken and schedule.is_running(table)
    first = [buttons.hand(reader, table, "primary" if is_the_way_on else "secondary")]
    first += [*buttons.pages(reader, table), buttons.get_help(reader)]
    needed, votes = [Button(reader.text("More"), Action.MORE)], vote_buttons(reader, table)
    needed += [buttons.come_back(reader)] * (table.present != table.people)
    needed += [buttons.resume(reader)] * (table.stop == "paused")
    spare = [buttons.hint(reader)] * (table.policy.has_hints and not table.stop)
    spare += [buttons.position(reader), buttons.log(reader)]
    if free_rows := MOST_ROWS - rows_taken - bool(votes):
        # A phone wraps a full row, so the spare buttons start their own if there is one.
        rows = (*in_rows([*first, *needed]), *in_rows(spare))
        if len(rows) > free_rows:
            rows = in_rows([*first, *needed, *spare])[:free_rows]
        return (*in_rows(votes), *rows)
    room = ROW_WIDTH - len([*needed, *votes])
    return ((*first[:room], *needed, *votes),)
