"""The messages that notify once: that someone is away, that a game is over, and a rematch."""

from collections.abc import Sequence

from bot.screens.reader import Reader
from bot.screens.registry import title_of
from bot.screens.screen import Link, Screen
from bot.screens.table import buttons
from bot.screens.table.fit import Text, fitted
from bot.screens.table.result import result_lines
from engine.model.match import TableView


def now_away(reader: Reader, seen: TableView, user: int) -> Screen:
    text = reader.text(
        "{name}, you missed two turns in a row in {game}, so the AI plays for you. "
        "Press **I'm back** to play on, or you will rank last.",
        name=f"<@{user}>",
        game=title_of(seen.table.game),
    )
    return Screen(text, None, ((buttons.come_back(reader),),), seen.table.id, pings=(user,))


def farewell(reader: Reader, seen: TableView) -> Screen:
    """The result as a DM, for someone who cannot see it in the channel."""

    def write(reader: Reader) -> Text:
        title = reader.text("**Your game of {game} is over.**", game=title_of(seen.table.game))
        return Text([title, *result_lines(reader, seen)])

    return Screen(fitted(reader, write), seen.viewer, ((buttons.review(reader, seen.table.id),),))


def rematch_is_open(
    reader: Reader, seen: TableView, users: Sequence[int], lobby_url: str
) -> Screen:
    text = reader.plural(
        "{names}, a rematch of {game} is open. Press **Join** in its lobby to play again.",
        "{names}, a rematch of {game} is open. Press **Join** in its lobby to play again.",
        len(users),
        names=[f"<@{user}>" for user in users],
        game=title_of(seen.table.game),
    )
    link = Link(reader.text("Go to the lobby"), lobby_url)
    return Screen(text, None, ((link,),), seen.table.id, pings=tuple(users))
