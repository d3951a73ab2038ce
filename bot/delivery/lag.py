"""Time in which a board is out of date, which is charged to no player."""

from contextlib import suppress

from bot.delivery.source import TableSource
from engine.model import clocks
from engine.model.refusals import RefusalError
from engine.storage.errors import StorageError

LAG_ALLOWED = 6


class Lag:
    """Stops a table's clock while its board is behind, and gives the time back afterwards."""

    def __init__(self, source: TableSource) -> None:
        self._source = source
        self._since: float | None = None

    def begin(self) -> None:
        group = self._source.group
        if self._since is None:
            self._since = self._source.tables.clock.now()
            group.later(self, LAG_ALLOWED, lambda: group.tasks.start(self.stop_clock()))

    async def stop_clock(self) -> None:
        tables, table = self._source.tables, self._source.newest.table
        if table.held_at is None and table.status != "over":
            with suppress(RefusalError, StorageError):
                await tables.act(table.id, clocks.hold, self._since or tables.clock.now())

    async def end(self) -> None:
        table, since, self._since = self._source.newest.table, self._since, None
        self._source.group.cancel(self)
        if table.held_at is not None and table.status != "over":
            await self._source.tables.act(table.id, clocks.release, since or table.held_at)
