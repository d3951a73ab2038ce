"""What a table's messages are drawn from."""

from msgspec.structs import replace

from bot.delivery.group import MessageGroup
from bot.screens.markup import message_link
from bot.screens.screen import Action, Button, Link, Screen, Select
from engine.model.match import Match, TableView
from engine.model.table import Table
from engine.services.tables import Tables

BOARD, RESULT = "board", "result"  # slots
_FOR_A_DECISION = {Action.MOVE, Action.PICK, Action.ANSWER, Action.HINT}


def link_to(table: Table, board: int = 0) -> str:
    return message_link(table.guild, table.channel, board)


class TableSource:
    """The revision that all of a table's slots show. It is the newest, unless a frame is held."""

    def __init__(self, match: Match, tables: Tables, group: MessageGroup) -> None:
        self.match = self.newest = match
        self.tables, self.group = tables, group
        self.is_held = False
        self._shown_late: dict[int, float] = {}  # when, for each move made behind a frame

    @property
    def table(self) -> Table:
        return self.match.table

    @property
    def url(self) -> str:
        board = self.group.posted.get(BOARD)
        return link_to(self.table, board.message if board else 0)

    def view_for(self, user: int | None) -> TableView:
        seen, late = self.tables.view_for(self.match, user), self._shown_late
        if not late:
            return seen
        # A memory game shows a token for some seconds, which must not pass behind a frame.
        recent = [
            replace(it, at=late[it.number]) if it.number in late else it for it in seen.recent
        ]
        return replace(seen, recent=tuple(recent))

    def show(self, frame: Match | None) -> None:
        """Hold a frame, or with None follow the newest revision."""
        match = frame or self.newest
        if self.is_held:
            now, late = self.tables.clock.now(), self._shown_late
            self._shown_late = {
                it.number: late.get(it.number, now)
                for it in match.recent
                if it.number in late or it.number > self.table.moves
            }
        self.match, self.is_held = match, frame is not None

    def offer(self, screen: Screen) -> Screen:
        """A held frame's decision has passed, so the controls for it are greyed out."""
        if not self.is_held:
            return screen
        rows = [
            replace(row, disabled=True) if isinstance(row, Select) else tuple(map(_greyed, row))
            for row in screen.rows
        ]
        return replace(screen, rows=tuple(rows))


def _greyed(item: Button | Link) -> Button | Link:
    # A page with a tag offers more of the decision's moves.
    if isinstance(item, Button) and (
        item.action in _FOR_A_DECISION or (item.action is Action.PAGE and item.tag)
    ):
        return replace(item, disabled=True)
    return item
