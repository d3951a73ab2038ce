"""What the messages of a public table and of a private one have in common."""

from abc import ABC, abstractmethod

from bot.delivery.frames import Frames
from bot.delivery.source import TableSource
from bot.discord_api.replies import Reply
from engine.model import schedule
from engine.model.match import Match

# A run of AI moves is shown as one edit, unless it takes longer than this.
AI_PATIENCE = 0.3


class Messages(ABC):
    """One table's messages, which follow its commits."""

    def __init__(self, source: TableSource) -> None:
        self.source, self.group = source, source.group
        self._frames = Frames(source, self._show_soon)

    def changed(self, match: Match) -> None:
        self._frames.add(match)

    def refresh(self) -> None:
        """Bring every message up to date. One that already is costs no request."""
        self.group.cancel("ai")
        self.group.revision = self.source.table.revision

    def recheck(self) -> None:
        """Like `refresh`, when a message may show something else than what is stored of it."""
        self.refresh()

    @abstractmethod
    def clicked(self, reply: Reply) -> None: ...

    @abstractmethod
    def mend(self, reply: Reply) -> None: ...

    @abstractmethod
    async def open_panel(self, reply: Reply) -> None: ...

    @abstractmethod
    def forget(self, players: set[int]) -> None: ...

    def _show_soon(self) -> None:
        source = self.source
        if not source.is_held and schedule.automatic_move(source.match, source.tables.clock.now()):
            self.group.later("ai", AI_PATIENCE, self.refresh)
        else:
            self.refresh()
