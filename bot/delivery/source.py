"""What a table's messages are drawn from."""

from dataclasses import dataclass

from bot.delivery.group import MessageGroup
from engine.model.match import Match, TableView
from engine.model.table import Table
from engine.services.tables import Tables

BOARD, RESULT = "board", "result"  # slots


def link_to(table: Table, board: int = 0) -> str:
    """To the table's board, or to its channel while it has none."""
    url = f"https://discord.com/channels/{table.guild}/{table.channel}"
    return f"{url}/{board}" if board else url


@dataclass(repr=False)
class TableSource:
    """A table's newest revision, which all of its slots share."""

    match: Match
    tables: Tables
    group: MessageGroup

    @property
    def table(self) -> Table:
        return self.match.table

    @property
    def url(self) -> str:
        board = self.group.posted.get(BOARD)
        return link_to(self.table, board.message if board else 0)

    def view_for(self, user: int | None) -> TableView:
        return self.tables.view_for(self.match, user)
