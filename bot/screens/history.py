"""The private pages of finished games: the list, one game, and the note with its record."""

import re
from datetime import UTC, datetime

from bot.screens.reader import Reader
from bot.screens.screen import Action, Button, Item, Row, Screen, Select
from bot.screens.table.cast import cast_of, names, option_names
from bot.screens.table.fit import Text, fitted
from bot.screens.table.result import result_lines, result_of
from bot.screens.words import count, escape, moment, shorten
from engine.games.registry import GAMES
from engine.model.match import TableView
from engine.storage.history import Page, Query

_ARGUMENT = re.compile(r"([a-z]*)\.([0-9]{1,19})\.([0-9a-f]*)\.([01])")
_LARGEST_ID = 2**63 - 1
_LINE = 230  # a page of them fits a message


def query_in(argument: str) -> Query | None:
    """From a control's argument, which a modified client can set to anything."""
    found = _ARGUMENT.fullmatch(argument)
    if not found or found[1] not in ("", *GAMES) or int(found[2]) > _LARGEST_ID:
        return None
    return Query(found[1], int(found[2]), found[3], found[4] == "1")


def _argument(query: Query) -> str:
    return f"{query.game}.{query.user}.{query.beyond}.{query.newer:d}"


def history_page(reader: Reader, page: Page, query: Query, viewer: int) -> Screen:
    title = f"Finished games{f' of {GAMES[query.game].title}' if query.game else ''}"
    lines = [f"With <@{query.user}>"] if query.user else []
    if not page.games:
        if query.user:
            lines.append("They have finished none in the channels that you can see.")
        else:
            lines.append("There are none yet in the channels that you can see.")
        lines.append("`/hobbit start` opens a game.")
        return Screen("\n".join([f"### {title}", *lines]), viewer)
    sights = [match.view_for(viewer, 0, 0) for match in page.games]
    lines += [shorten(f"**{n}.** {_summary(seen)}", _LINE) for n, seen in enumerate(sights, 1)]
    items = tuple(_item(number, seen) for number, seen in enumerate(sights, 1))
    rows: list[Row] = [Select("Open a game", Action.HISTORY, items, _argument(query))]
    if page.has_newer or page.has_older:
        newer = _argument(query._replace(beyond=items[0].value, newer=True))
        older = _argument(query._replace(beyond=items[-1].value, newer=False))
        rows.append(
            (
                Button("Newer", Action.HISTORY, newer, emoji="◀️", disabled=not page.has_newer),
                Button("Older", Action.HISTORY, older, emoji="▶️", disabled=not page.has_older),
            )
        )
    return Screen("\n".join([f"### {title}", *lines]), viewer, tuple(rows))


def game_page(
    reader: Reader, seen: TableView, query: Query, may_void: bool, moderator: str | None
) -> Screen:
    """`query` is the page of the list that Back returns to. `moderator` ended or voided it."""
    table, result = seen.table, result_of(seen)
    facts = [moment(result.wall_time, "f"), count(table.moves, "move"), *option_names(table)]
    above, below = [f"### {table.game.title}", " · ".join(facts)], [f"*Table `{table.id}`*"]
    if moderator:
        signed = "Voided by **{name}**." if result.voided else "Ended by **{name}**."
        below.insert(0, signed.format(name=escape(moderator)))
    text = fitted(seen, lambda cast: Text([*above, *result_lines(seen, cast), *below]))
    buttons = [
        Button("Story", Action.STORY, style="primary"),
        Button("Record", Action.RECORD),
        Button("Back", Action.HISTORY, _argument(query)),
    ]
    if may_void and not result.voided and any(placing.counts for placing in result.placings):
        buttons.append(Button("Void", Action.VOID))
    return Screen(text, seen.viewer, (tuple(buttons),), table.id)


def record_note(reader: Reader, file_name: str, viewer: int) -> Screen:
    return Screen(
        "This record holds the seed and every move. To replay it, with the hash that the "
        f"table's **More** page showed:\n`hobbit-bot verify {file_name} --hash HASH`",
        viewer,
    )


def _summary(seen: TableView) -> str:
    table, result, cast = seen.table, result_of(seen), cast_of(seen)
    seats = range(len(table.seats))
    winners = [] if result.is_void else [seat for seat in seats if result.placings[seat].won]
    others = names(cast, (seat for seat in seats if seat not in winners))
    if winners:
        outcome = f"🏆 {names(cast, winners)}{f' against {others}' if others else ''}"
    else:
        outcome = f"{'Void' if result.is_void else 'No winner'}: {others}"
    return f"{table.game.title} · {moment(result.wall_time, 'd')} · {outcome}"


def _item(number: int, seen: TableView) -> Item:
    day = datetime.fromtimestamp(result_of(seen).wall_time, UTC)
    label = f"{number}. {seen.table.game.title}, {day:%Y-%m-%d %H:%M} UTC"
    return Item(label, seen.table.id, shorten(", ".join(cast_of(seen).labels), 100))
