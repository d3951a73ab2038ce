"""A running private table: the public table and its player's hand, as one message."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from bot.screens.controls import tagged
from bot.screens.game import Section
from bot.screens.reader import Reader
from bot.screens.registry import SCREENS
from bot.screens.screen import MOST_ROWS, ROW_WIDTH, Action, Button, Row, Screen, in_rows
from bot.screens.table import buttons, recap
from bot.screens.table.board import STORY_LINES, heading, standings, status_lines
from bot.screens.table.fit import Text, fitted
from bot.screens.table.seats import figures_of, seat_names
from engine.games.game import Event
from engine.model import schedule
from engine.model.match import TableView
from engine.model.table import Table


class PrivateView(NamedTuple):
    """All that a private table's screens are given."""

    seen: TableView  # by its player
    public: TableView  # as a bystander would see it, which is what the story and picture show
    pictures: bool
    events: Sequence[Event] = ()  # the whole game, once it is over
    facts: Any = None  # whatever its kind looks up: see `Publisher.facts`

    def __repr__(self) -> str:
        return "<PrivateView>"


def private_board(
    reader: Reader,
    shown: PrivateView,
    above: Callable[[Reader], Sequence[str]],
    extra: Sequence[Button],
) -> Screen:
    """`above` writes the lines over the table, and the `extra` buttons come before its own."""
    seen, public, table = shown.seen, shown.public, shown.seen.table
    screens, window = SCREENS[table.game_id], recap.on_the_board(public)
    most = recap.MOST_LINES if screens.is_memory_game else STORY_LINES
    rows: tuple[Row, ...] = ()
    log, is_cut = buttons.log(reader), False

    def write(reader: Reader, is_brief: bool) -> Text:
        nonlocal rows, is_cut
        names, step = seat_names(reader, public), _step(reader, shown)
        rows = tagged(step.rows, table)
        state = [] if is_brief else [heading(reader, public), standings(reader, public, names)]
        story = recap.told(reader, public, names, window, most, seen.seat, is_brief=is_brief)
        if recap.skips_a_win(reader, seen, names, story):
            state, is_cut = [*state, recap.cut_sign(reader, log.label)], True
        return Text(
            [*above(reader), *state],
            story,
            [
                *([] if is_brief else step.unpictured),
                *step.lines,
                *status_lines(reader, seen, names),
            ],
        )

    text, unpictured, picture = fitted(reader, partial(write, is_brief=False)), "", None
    if shown.pictures:
        pictured = seat_names(reader, public).pictured
        picture = screens.picture(reader, public.view, window.events, figures_of(table), pictured)
        text, unpictured = fitted(reader, partial(write, is_brief=True)), text
    extra = [*extra, log] if is_cut else extra
    rows = (*rows, *_button_rows(reader, table, extra, MOST_ROWS - len(rows)))
    return Screen(
        text,
        seen.viewer,
        rows,
        table.id,
        picture,
        redraw_at=window.closes_at,
        unpictured=unpictured,
    )


def moved_away(reader: Reader, seen: TableView) -> Screen:
    """What a private table's message becomes when another takes its place."""
    return Screen(reader.text("-# This game is now shown in another message."), seen.viewer)


def _step(reader: Reader, shown: PrivateView) -> Section:
    """The question and its buttons, with whatever only the player may see."""
    seen, screens = shown.seen, SCREENS[shown.seen.table.game_id]
    if not schedule.is_running(seen.table):
        return Section(())
    names = seat_names(reader, seen)
    panel = screens.panel(reader, seen.view, names, seen.answer)
    if screens.deals_hands:
        return panel
    step = screens.decision(reader, shown.public.view, names)
    return step._replace(lines=[*panel.secret, *step.lines])


def _button_rows(
    reader: Reader, table: Table, extra: Sequence[Button], free_rows: int
) -> tuple[Row, ...]:
    """More is always there, since it is how a click's message is known to be the table."""
    offered = [*extra, *[buttons.hint(reader)] * table.policy.has_hints]
    offered += [buttons.get_help(reader), *buttons.pages(reader, table)]
    # Translators: a button that opens a page of further things to do.
    more = Button(reader.text("More"), Action.MORE)
    return in_rows([*offered[: free_rows * ROW_WIDTH - 1], more])
