"""The private pages behind a running table's Help, Hint and More buttons."""

from bot.screens.reader import Reader
from bot.screens.registry import SCREENS
from bot.screens.rules import rules_button
from bot.screens.screen import Action, Button, Screen, in_rows
from bot.screens.table.absence import own_misses
from bot.screens.table.board import HELP
from bot.screens.table.cast import cast_of, names, rating_note
from bot.screens.table.fit import Text, fitted
from bot.screens.table.lobby import PACES
from bot.screens.table.log import LOG
from bot.screens.table.votes import pause_button
from bot.screens.words import escape
from engine.games.game import Choice
from engine.model import schedule
from engine.model.match import TableView


def help_page(reader: Reader, seen: TableView) -> Screen:
    table = seen.table
    text = fitted(seen, lambda cast: Text([SCREENS[table.game_id].help(seen.view, cast)]))
    return Screen(text, seen.viewer, ((rules_button(table.game), LOG),), table.id)


def hint(reader: Reader, seen: TableView, choice: Choice) -> Screen:
    move = SCREENS[seen.table.game_id].name_move(seen.view, cast_of(seen), choice.move)
    reason = choice.reason[:1].upper() + choice.reason[1:]
    return Screen(f"💡 **{move}.**{f' {escape(reason)}.' if reason else ''}", seen.viewer)


def more(reader: Reader, seen: TableView) -> Screen:
    table = seen.table
    pace, limit = PACES[table.pace]
    timing = f"{pace}, {limit}" if table.policy.has_clock else "No clock"
    lines = [
        f"**{table.game.title}** · {timing}. {rating_note(table)}",
        *(
            f"**{variant.name}**: {variant.explanation}"
            for variant in table.game.variants
            if variant.id in table.options.variants
        ),
        *_starting_levels(seen),
        *filter(None, [own_misses(reader, seen)]),
        f"-# Every roll and shuffle comes from a secret seed whose SHA-256 is `{table.seed_hash}`.",
        "-# Copy it if you doubt the dice: afterwards, `/hobbit history` has a record to check.",
        f"-# Table `{table.id}`",
    ]
    buttons = [rules_button(table.game), LOG]
    if table.live_votes:  # whose buttons may have crowded these off the table
        buttons += [HELP, Button(SCREENS[table.game_id].panel_name, Action.HAND)]
    if seen.seat is not None and table.policy.ends == "by_vote":
        if schedule.is_running(table):
            buttons.append(pause_button(seen))
        buttons.append(Button("Resign", Action.ASK, Action.RESIGN))
    if seen.seat is not None:
        buttons.append(Button("End the game", Action.ASK, Action.END))
    return Screen("\n".join(lines), seen.viewer, in_rows(buttons), table.id)


def _starting_levels(seen: TableView) -> list[str]:
    table, lines = seen.table, []
    for level in table.game.levels:
        if seats := [seat for seat, chosen in enumerate(table.levels) if chosen == level.id]:
            who = "" if len(seats) == len(table.seats) else f" for {names(cast_of(seen), seats)}"
            lines.append(f"**{level.name} level**{who}: {level.explanation}")
    return lines
