"""The private pages behind a running table's Help, Hint and More buttons."""

from collections.abc import Iterator

from bot.screens.labels import public_language_of, with_labels
from bot.screens.reader import Phrase, Reader
from bot.screens.registry import SCREENS, title_of
from bot.screens.rules import rules_button
from bot.screens.screen import Action, Button, Screen, in_rows
from bot.screens.table import buttons
from bot.screens.table.absence import own_misses
from bot.screens.table.board import status_lines
from bot.screens.table.fit import Text, fitted
from bot.screens.table.options import PACES, chosen_variants, rating_note
from bot.screens.table.seats import seat_names
from bot.screens.table.votes import pause_button
from engine.games.game import Choice
from engine.model import schedule
from engine.model.match import TableView
from engine.model.table import Table


def help_page(reader: Reader, seen: TableView) -> Screen:
    """The decision at hand, explained."""
    table, explain = seen.table, SCREENS[seen.table.game_id].help

    def write(reader: Reader) -> Text:
        names = seat_names(reader, seen)
        stop = [] if schedule.is_running(table) else status_lines(reader, seen, names)
        return Text([*stop, explain(reader, seen.view, names)])

    text = with_labels(reader, fitted(reader, write), public_language_of(table))
    return Screen(
        text, seen.viewer, ((rules_button(reader, table.game), buttons.log(reader)),), table.id
    )


def hint(reader: Reader, seen: TableView, choice: Choice) -> Screen:
    """What the AI would do in the viewer's place, and why."""
    screens = SCREENS[seen.table.game_id]
    move = screens.name_move(reader, seen.view, seat_names(reader, seen), choice.move)
    why = [screens.explain_motive(reader, choice.motive)] if choice.motive else []
    return Screen(" ".join([f"💡 **{move}.**", *why]), seen.viewer)


def more(reader: Reader, seen: TableView) -> Screen:
    """The game's terms, and the buttons that the table has no room for."""
    table, pace = seen.table, PACES[seen.table.pace]
    timing = Phrase("**{game}** · {pace}, {limit}.", pace=pace.name, limit=pace.limit)
    if not table.policy.has_clock:
        timing = Phrase("**{game}** · No clock.")
    lines = [
        f"{reader.text(timing, game=title_of(table.game))} {_stakes(reader, table)}",
        *(
            reader.text("**{variant}**: {explanation}", variant=name, explanation=explanation)
            for name, explanation, _ in chosen_variants(table)
        ),
        *_starting_levels(reader, seen),
        *filter(None, [own_misses(reader, seen)]),
        _about_the_dice(reader, table),
        reader.text("-# Table `{id}`", id=table.id),
    ]
    offered = [rules_button(reader, table.game), buttons.log(reader), buttons.position(reader)]
    if table.live_votes:  # whose buttons may have crowded these off the table
        offered += [buttons.get_help(reader), buttons.hand(reader, table)]
        offered += buttons.pages(reader, table)
    if seen.seat is not None and table.policy.ends != "at_will":
        offered.append(buttons.missed(reader))
        if schedule.is_running(table) and table.policy.ends == "by_vote":
            offered.append(pause_button(reader, seen))
        offered.append(Button(reader.text("Resign"), Action.ASK, Action.RESIGN))
    if seen.seat is not None and table.policy.ends != "played_out":
        offered.append(Button(reader.text("End the game"), Action.ASK, Action.END))
    return Screen("\n".join(lines), seen.viewer, in_rows(offered), table.id)


def _stakes(reader: Reader, table: Table) -> str:
    if table.day is not None:
        return reader.text("It counts in the day's ranking, and changes no rating.")
    return rating_note(reader, table)


def _about_the_dice(reader: Reader, table: Table) -> str:
    if table.policy.has_chosen_deal:
        return reader.text("-# The deal was chosen for this lesson, and is the same every time.")
    return reader.text(
        "-# Every roll and shuffle comes from a secret seed whose SHA-256 is `{hash}`.\n"
        "-# Copy it if you doubt the dice: afterwards, `/hobbit history` has a record to check.",
        hash=table.seed_hash or "",
    )


def _starting_levels(reader: Reader, seen: TableView) -> Iterator[str]:
    table = seen.table
    for level, words in SCREENS[table.game_id].levels.items():
        if seats := [seat for seat, chosen in enumerate(table.levels) if chosen == level]:
            line = Phrase("**{level} level**: {explanation}")
            if len(seats) < len(table.seats):
                names = seat_names(reader, seen).of(seats)
                line = Phrase("**{level} level** for {names}: {explanation}", names=names)
            yield reader.text(line, level=words.name, explanation=words.explanation)
