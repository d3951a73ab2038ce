"""A table's one public message."""

from msgspec.structs import replace

from bot.screens.controls import tagged
from bot.screens.face import Cast, Section
from bot.screens.faces import FACES
from bot.screens.screen import ROW_WIDTH, Action, Button, Row, Screen
from bot.screens.table import recap
from bot.screens.table.cast import figures_of, introduction, names, option_names
from bot.screens.table.fit import Text, fitted
from bot.screens.table.lobby import closed_lobby, lobby
from bot.screens.table.log import LOG
from bot.screens.table.result import verdict
from bot.screens.words import moment, unbroken
from engine.tables import schedule
from engine.tables.match import Sight
from engine.tables.model import Table

STORY_LINES = 4
BACK = Button("I'm back", Action.BACK, style="success", emoji="👋")
RESUME = Button("Resume", Action.RESUME, style="success")


def board(sight: Sight, pictures: bool = True) -> Screen:
    assert sight.viewer is None
    table = sight.table
    if sight.view is None:
        return lobby(sight) if table.status == "lobby" else closed_lobby(sight)
    face, window = FACES[table.game_id], recap.on_the_board(sight)
    heading = " · ".join(
        [f"**{table.game.title}**", face.heading(sight.view), *option_names(table)]
    )
    rows: tuple[Row, ...] = ()

    def write(cast: Cast) -> Text:
        nonlocal rows
        step = face.decision(sight.view, cast) if schedule.is_running(table) else Section(())
        rows = tagged(step.rows, table)
        return Text(
            [f"-# {heading}", _standings(sight, cast)],
            recap.told(sight, cast, window, recap.MOST_LINES if face.fades else STORY_LINES),
            [*step.lines, *status_lines(sight, cast), *_votes(sight, cast)],
        )

    text = fitted(sight, write)
    return Screen(
        text,
        None,
        () if table.status == "over" else (*rows, _buttons(table, needs_panel=not rows)),
        table.id,
        picture=face.picture(sight.view, window.events, figures_of(table)) if pictures else None,
        redraw_at=window.closes_at,
    )


def _standings(sight: Sight, cast: Cast) -> str:
    face = FACES[sight.table.game_id]
    return " · ".join(
        unbroken(f"{introduction(sight, cast, seat)} {face.standing(sight.view, seat)}", name)
        for seat, name in enumerate(cast.names)
    )


def status_lines(sight: Sight, cast: Cast) -> list[str]:
    """The clock, or why there is none."""
    table = sight.table
    if table.status == "over":
        return [f"**Game over.** {verdict(sight, cast)}"]
    if table.stop == "asleep":
        return ["💤 Everyone is away, so the game sleeps. Press **I'm back** to wake it."]
    if table.stop == "paused":
        return ["⏸️ The game is paused. Any player can **Resume** it."]
    lines = []
    if (deadline := schedule.deadline(table)) is not None:
        lines.append(f"-# ⏱️ Time runs out {moment(deadline + sight.downtime)}.")
    if away := sorted(set(table.people) - set(table.present)):
        lines.append(f"-# The AI plays for {names(cast, away)} until they press **I'm back**.")
    return lines


def _votes(sight: Sight, cast: Cast) -> list[str]:
    wishes = {"pause": "Pause? Most players must agree", "end": "Call it off? Everyone must agree"}
    return [
        f"🗳️ {wishes[motion]}. So far: {names(cast, vote.seats)}."
        for motion, vote in sight.table.votes.items()
    ]


def _buttons(table: Table, needs_panel: bool) -> tuple[Button, ...]:
    hand = Button(FACES[table.game_id].panel_name, Action.HAND)
    always = (
        replace(hand, style="primary") if needs_panel and not table.stop else hand,
        Button("Help", Action.HELP),
        Button("More", Action.MORE),
    )
    sometimes = {
        BACK: table.present != table.people,
        RESUME: table.stop == "paused",
        Button("Agree to pause", Action.PAUSE): "pause" in table.votes,
        Button("Agree to end", Action.ASK, Action.END): "end" in table.votes,
        Button("Hint", Action.HINT): table.is_solo and not table.stop,
        LOG: True,
    }
    return (*always, *(button for button, shown in sometimes.items() if shown))[:ROW_WIDTH]
