"""The private list of someone's games in a server, and of the lobbies that they can join."""

from collections.abc import Collection, Sequence
from itertools import groupby

from bot.screens.markup import length, message_link
from bot.screens.reader import Phrase, Reader
from bot.screens.registry import title_of
from bot.screens.screen import CONTENT_LIMIT, Action, Button, Screen
from bot.screens.table.notice import task_of, time_left
from bot.screens.table.options import PACES
from bot.screens.table.seats import seat_names
from engine.model import schedule
from engine.model.match import Listed
from engine.model.policy import Kind

_PAGE_ROOM = CONTENT_LIMIT - 550  # the rest is for headings and notes
PRIVATE_GAMES: dict[Kind, Phrase] = {
    "practice": Phrase("-# `/hobbit practice` brings back your practice game."),
    "daily": Phrase("-# `/hobbit daily` brings back your daily game."),
}


def games_page(
    reader: Reader,
    tables: Sequence[Listed],
    private: Collection[Kind],
    user: int,
    page: int = 0,
    lead: Phrase | None = None,
) -> Screen:
    """`private` is the kinds of private game that they have open."""
    pages: list[list[tuple[str, str]]] = [[]]
    for it in tables:
        line = _line(reader, it)
        if sum(length(other) + 1 for _, other in pages[-1]) + length(line) > _PAGE_ROOM:
            pages.append([])
        pages[-1].append((_heading(reader, it), line))
    page = min(page, len(pages) - 1)
    lines = [reader.text(lead)] if lead else []
    if not private and all(it.seen.seat is None for it in tables) and not page:
        lines.append(reader.text("You have no game in this server. `/hobbit start` opens one."))
    for heading, entries in groupby(pages[page], key=lambda entry: entry[0]):
        lines += [heading, *(line for _, line in entries)]
    lines += [reader.text(PRIVATE_GAMES[kind]) for kind in private]
    turners = (
        Button(reader.text("Previous"), Action.GAMES, str(page - 1), disabled=not page),
        Button(reader.text("Next"), Action.GAMES, str(page + 1), disabled=page + 1 == len(pages)),
    )
    refresh = Button(reader.text("Refresh"), Action.GAMES, str(page))
    row = (*turners, refresh) if len(pages) > 1 else (refresh,)
    return Screen("\n".join(lines), user, (row,))


def _heading(reader: Reader, it: Listed) -> str:
    if it.seen.seat is None:
        return reader.text("### Lobbies that you can join")
    if it.waits_for_them:
        return reader.text("### Waiting for you")
    return reader.text("### Your games")


def _line(reader: Reader, it: Listed) -> str:
    """Discord shows the link as its channel's name."""
    table = it.seen.table
    link = message_link(table.guild, table.channel, it.board)
    return f"**{reader.text(title_of(table.game))}** {link}\n{_state(reader, it)}"


def _state(reader: Reader, it: Listed) -> str:
    seen, table = it.seen, it.seen.table
    if table.status == "lobby":
        if it.waits_for_them:
            return reader.text("The clock or the rating has changed: press **Accept** to play.")
        return reader.text(
            "A lobby, with {taken} of {most} seats taken. {pace}, {limit}.",
            taken=len(table.seats),
            most=table.game.seats[-1],
            pace=PACES[table.pace].name,
            limit=PACES[table.pace].limit,
        )
    assert seen.seat is not None
    if table.seats[seen.seat].away:
        return reader.text("You are away, so the AI plays for you until you press **I'm back**.")
    if not schedule.is_running(table):
        if table.is_closing:
            return reader.text("The game is being called off.")
        return reader.text("The game is paused.")
    if it.waits_for_them:
        return " ".join([task_of(reader, seen), *time_left(reader, seen, [seen.seat])])
    return reader.text("Waiting for {names}.", names=seat_names(reader, seen).of(table.waiting))
