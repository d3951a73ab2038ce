"""A table's other public messages: its pings and its result."""

from bot.delivery.slot import Slot, Want
from bot.delivery.source import RESULT, TableSource
from bot.discord_api.errors import Fault
from bot.discord_api.limits import Priority
from bot.readers import reader_at
from bot.screens.screen import Screen
from bot.screens.table.log import events_of
from bot.screens.table.notice import notice, task_of
from bot.screens.table.result import result
from engine.games.game import Event
from engine.storage import matches
from engine.storage.messages import Life, Posted


class Ping(Slot):
    """The table's current notice. An edit notifies nobody, so each one is a message of its own."""

    priority = Priority.PING

    def __init__(self, source: TableSource) -> None:
        super().__init__(source.group, "ping")
        self._source = source
        self._asked: dict[int, str] = {}  # what the current notice first asked for, by its number

    async def channel(self) -> int:
        return self._source.table.channel

    async def wanted(self) -> Want:
        current, screen = self._source.table.notice, self._notice()
        posted = [slot for slot in self.group.posted if slot.startswith("ping:")]
        if current and screen and (screen.pings or current.kind == "expiry"):
            name = f"ping:{current.number}"
        else:
            # There is nobody to notify, but the last ping stays while it has someone to name.
            name = posted[-1] if screen and posted else "ping"
        self.become(name, "ping:")
        if name == "ping":
            return Want.NOTHING
        # A move takes a name off it, an outage moves its timestamp, and a new board its link.
        return Want.EDIT if self.life else Want.EDIT_OR_POST

    def deleted(self) -> None:
        """It stays deleted, and leaves nothing to edit or to tidy away."""
        self.group.record(self.name, Posted(0, 0, Life.REFUSED))
        self._ref = None
        self.request()

    def draw(self) -> Screen:
        screen = self._notice()
        assert screen is not None
        return screen

    def gives_up_on(self, fault: Fault) -> bool:
        return not fault.is_passing  # the board says the same

    def _notice(self) -> Screen | None:
        seen = self._source.view_for(None)
        reader, current, task = reader_at(seen), seen.table.notice, ""
        # In a quick game, following a turn's steps would cost a request for each click.
        if current and not seen.table.is_slow:
            task = self._asked.get(current.number) or task_of(reader, seen)
            self._asked = {current.number: task}
        return notice(reader, seen, self._source.url, task)


class ResultPost(Slot):
    """A finished game's places. It is posted once, and edited only if the game is voided."""

    def __init__(self, source: TableSource) -> None:
        super().__init__(source.group, RESULT)
        self._source = source
        self._events: list[Event] = []

    async def channel(self) -> int:
        return self._source.table.channel

    async def wanted(self) -> Want:
        source, table = self._source, self._source.table
        if table.result and table.result.voided:
            self._events = []
            return Want.EDIT if self.ref else Want.NOTHING
        if self.life or not table.result or source.match.state is None:
            return Want.NOTHING
        self._events = events_of(await source.tables.database.report(matches.history, table), table)
        return Want.EDIT_OR_POST

    def draw(self) -> Screen:
        seen = self._source.view_for(None)
        return result(reader_at(seen), seen, self._events)

    def gives_up_on(self, fault: Fault) -> bool:
        return not fault.is_passing and fault is not Fault.BLOCKED
