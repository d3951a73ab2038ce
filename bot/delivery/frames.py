"""The outcome of a person's move stays on show for a moment, while the AI plays on behind it."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress

from bot.delivery.lag import LAG_ALLOWED
from bot.delivery.source import TableSource
from engine.model import clocks, schedule
from engine.model.match import Match
from engine.model.refusals import RefusalError
from engine.storage.errors import StorageError

HELD_FOR = 2  # seconds, from when the frame is on show


class Frames:
    """Chooses the revision that a table's messages show: the newest, unless a frame is held.

    It calls `on_change` when they have another to show. Nothing of it is stored, so a restart
    goes straight to the newest.
    """

    def __init__(self, source: TableSource, on_change: Callable[[], None]) -> None:
        self._source = source
        self._on_change = on_change
        self._waiting: deque[Match] = deque()  # answers in advance can bring several at once
        self._is_on_show = False
        self._played_in = ""  # the last decision in which a person moved

    def add(self, match: Match) -> None:
        """Take each commit, in order."""
        source = self._source
        before, source.newest = source.newest, match
        has_moved = match.table.moves > before.table.moves
        is_click = has_moved and any(it.last_move == match.table.moves for it in match.table.seats)
        if is_click:
            self._waiting.clear()  # whoever could make this move has seen past them
        if is_click or (has_moved and _answered_by(match) is not None):
            self._played_in = before.table.decision_tag
        # The last bid may be the AI's, and the reveal is still the outcome of a person's.
        is_outcome = self._played_in == before.table.decision_tag != match.table.decision_tag
        if is_outcome and _would_be_wiped(match):
            self._waiting.append(match)
        if is_click or not source.is_held:
            self._next()

    def shown(self, revision: int) -> None:
        """The table's message now shows this revision."""
        source = self._source
        if source.is_held and revision == source.table.revision and not self._is_on_show:
            self._is_on_show = True
            source.group.cancel(self)
            source.group.later(self, HELD_FOR, self._next)
            if source.table.pace in schedule.TURN_LIMIT:
                source.group.tasks.start(self._spare_clocks(source.tables.clock.now() + HELD_FOR))

    def drop(self) -> None:
        """Go straight to the newest revision."""
        self._waiting.clear()
        if self._source.is_held:
            self._next()

    def _next(self) -> None:
        source = self._source
        source.group.cancel(self)
        source.show(self._waiting.popleft() if self._waiting else None)
        self._is_on_show = False
        if source.is_held:
            # A frame that cannot be shown must not keep the rest waiting.
            source.group.later(self, LAG_ALLOWED, self._next)
        self._on_change()

    async def _spare_clocks(self, until: float) -> None:
        source = self._source
        if source.newest.table.status == "playing":
            with suppress(RefusalError, StorageError):
                await source.tables.act(source.table.id, clocks.start_no_sooner, until)


def _answered_by(match: Match) -> int | None:
    """The seat whose answer in advance made the last move, if one did."""
    last = match.recent[-1] if match.recent else None
    is_answer = last and last.number == match.table.moves and last.maker == "advance"
    return last.seat if last and is_answer else None


def _would_be_wiped(match: Match) -> bool:
    """The game goes on with no person to wait for, at a table where the AI plays."""
    table = match.table
    if not schedule.is_running(table) or match.awaited_people:
        return False
    mover = _answered_by(match)
    if mover in table.waiting and match.answer_of(mover):
        return False  # their attempt has more steps to come
    return any(match.maker_for(seat) == "ai" for seat in range(len(table.seats)))
