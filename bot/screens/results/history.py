"""The private pages of finished games: the list, one game, and the note with its record."""

import re

from bot.screens.markup import as_label, escape, moment, shorten
from bot.screens.names import member_name
from bot.screens.reader import Phrase, Reader
from bot.screens.registry import title_of
from bot.screens.screen import Action, Button, Item, Row, Screen, Select
from bot.screens.table.buttons import review
from bot.screens.table.fit import Text, fitted
from bot.screens.table.options import option_names
from bot.screens.table.result import result_lines, result_of
from bot.screens.table.seats import seat_names
from engine.games.registry import GAMES
from engine.model.match import TableView
from engine.storage.history import Page, Query

_ARGUMENT = re.compile(r"([a-z]*)\.([0-9]{1,19})\.([0-9a-f]*)\.([01])")
_LARGEST_ID = 2**63 - 1


def query_in(argument: str) -> Query | None:
    """From a control's argument, which a modified client can set to anything."""
    found = _ARGUMENT.fullmatch(argument)
    if not found or found[1] not in ("", *GAMES) or int(found[2]) > _LARGEST_ID:
        return None
    return Query(found[1], int(found[2]), found[3], found[4] == "1")


def _argument(query: Query) -> str:
    return f"{query.game}.{query.user}.{query.beyond}.{query.newer:d}"


def history_page(reader: Reader, page: Page, query: Query, viewer: int) -> Screen:
    """The list of finished games, with a menu that opens one."""
    title = reader.text("Finished games")
    if query.game:
        title = reader.text("Finished games of {game}", game=title_of(GAMES[query.game]))
    lines = [f"### {title}"]
    if query.user:
        # Translators: a heading: the list holds only this player's games.
        lines.append(reader.text("With {player}", player=f"<@{query.user}>"))
    if not page.games:
        if query.user:
            # Translators: "they" is one player, and "none" is no games. Word it to fit any gender.
            lines.append(reader.text("They have finished none in the channels that you can see."))
        else:
            lines.append(reader.text("There are none yet in the channels that you can see."))
        lines.append(reader.text("`/hobbit start` opens a game."))
        return Screen("\n".join(lines), viewer)
    games = list(enumerate((match.view_for(viewer, 0, 0) for match in page.games), 1))
    text = fitted(
        reader,
        lambda reader: Text([*lines, *(f"**{n}.** {_summary(reader, seen)}" for n, seen in games)]),
    )
    items = tuple(_item(reader, number, seen) for number, seen in games)
    rows: list[Row] = [Select(reader.text("Open a game"), Action.HISTORY, items, _argument(query))]
    if page.has_newer or page.has_older:
        newer = _argument(query._replace(beyond=items[0].value, newer=True))
        older = _argument(query._replace(beyond=items[-1].value, newer=False))
        rows.append(
            (
                Button(
                    # Translators: buttons that turn the list of games.
                    reader.text("Newer"),
                    Action.HISTORY,
                    newer,
                    emoji="◀️",
                    disabled=not page.has_newer,
                ),
                Button(
                    # Translators: buttons that turn the list of games.
                    reader.text("Older"),
                    Action.HISTORY,
                    older,
                    emoji="▶️",
                    disabled=not page.has_older,
                ),
            )
        )
    return Screen(text, viewer, tuple(rows))


def finished_game_page(
    reader: Reader, seen: TableView, query: Query, may_void: bool, moderator: str | None
) -> Screen:
    """`query` is the page of the list that Back returns to. `moderator` ended or voided it."""
    table, result = seen.table, result_of(seen)
    moves = reader.plural("{n} move", "{n} moves", table.moves)
    facts = [moment(result.wall_time, "f"), moves, *option_names(reader, table)]
    above = [f"### {reader.text(title_of(table.game))}", " · ".join(facts)]
    below = [reader.text("*Table `{id}`*", id=table.id)]
    if moderator:
        signed = (
            Phrase("Voided by **{name}**.") if result.voided else Phrase("Ended by **{name}**.")
        )
        below.insert(0, reader.text(signed, name=escape(member_name(reader, moderator))))
    text = fitted(reader, lambda reader: Text([*above, *result_lines(reader, seen), *below]))
    buttons = [
        # Translators: a button that tells a finished game, move by move.
        Button(reader.text("Story"), Action.STORY, style="primary"),
        review(reader),
        # Translators: a noun. The button downloads the file of the game's moves.
        Button(reader.text("Record"), Action.RECORD),
        # Translators: to the list of games.
        Button(reader.text("Back"), Action.HISTORY, _argument(query)),
    ]
    if may_void and not result.voided and any(placing.counts for placing in result.placings):
        # Translators: a verb. The game will count for nobody.
        buttons.append(Button(reader.text("Void"), Action.VOID))
    return Screen(text, seen.viewer, (tuple(buttons),), table.id)


def record_note(reader: Reader, file_name: str, viewer: int) -> Screen:
    """The message that a record's file is attached to."""
    text = reader.text(
        "This record holds the seed and every move. To replay it, with the hash that the "
        "table's **More** page showed:\n`hobbit-bot verify {file} --hash HASH`",
        file=file_name,
    )
    return Screen(text, viewer)


def _summary(reader: Reader, seen: TableView) -> str:
    table, result, names = seen.table, result_of(seen), seat_names(reader, seen)
    seats = range(len(table.seats))
    winners = [] if result.is_void else [seat for seat in seats if result.placings[seat].won]
    others = names.of(seat for seat in seats if seat not in winners)
    if winners and others:
        outcome = reader.text(
            "🏆 {winners} against {others}", winners=names.of(winners), others=others
        )
    elif winners:
        outcome = f"🏆 {reader.all_of(names.of(winners))}"
    elif result.is_void:
        # Translators: a game that counts for nobody, and who played it.
        outcome = reader.text("Void: {names}", names=others)
    else:
        outcome = reader.text("No winner: {names}", names=others)
    return f"{reader.text(title_of(table.game))} · {moment(result.wall_time, 'd')} · {outcome}"


def _item(reader: Reader, number: int, seen: TableView) -> Item:
    time = reader.date_and_time(result_of(seen).wall_time)
    label = reader.text(
        "{number}. {game}, {time} UTC", number=number, game=title_of(seen.table.game), time=time
    )
    players = reader.series(map(as_label, seat_names(reader, seen).plain))
    return Item(label, seen.table.id, shorten(players, 100))
