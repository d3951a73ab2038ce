"""A player's review of a finished game, and the limits on asking for one."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from engine.games.game import Event, visible
from engine.model.match import TableView
from engine.model.refusals import Reason, RefusalError
from engine.records.review import Case, case_of
from engine.services.history import History
from engine.storage.history import Visibility

A_MINUTE = 6  # for one person
AT_ONCE = 20  # for everyone; the last of them would wait some seconds


class Review(NamedTuple):
    """A finished game as one user looks back at it."""

    seen: TableView
    events: tuple[Event, ...]  # that everyone saw
    seat: int | None  # theirs, even if they resigned it
    findings: Any  # the game's own; None without a seat, or under other rules

    def __repr__(self) -> str:
        return "<Review>"


class Reviews:
    """Nothing of a review is stored. `analyse` runs in a worker that no table waits for."""

    def __init__(self, history: History, analyse: Callable[[Case], Awaitable[Any]]) -> None:
        self._history = history
        self._analyse = analyse
        self._asked: deque[tuple[float, int]] = deque()  # when, and by which user
        self._under_way = 0

    async def review(self, visibility: Visibility, table_id: str) -> Review | None:
        """None unless the game's secrets are open to them."""
        self._admit(visibility.user_asking)
        self._under_way += 1
        try:
            return await self._review(visibility, table_id)
        finally:
            self._under_way -= 1

    async def _review(self, visibility: Visibility, table_id: str) -> Review | None:
        if (story := await self._history.story(visibility, table_id)) is None:
            return None
        match, entries, seen = story
        seats = range(len(match.table.seats))
        seat = next((it for it in seats if match.user_at(it) == visibility.user_asking), None)
        case = None if seat is None else case_of(match, entries, seat)
        findings = await self._analyse(case) if case else None
        # Somebody may have been forgotten meanwhile, so the names are read again.
        if case and (summary := await self._history.summary(visibility, table_id)):
            seen = summary.seen
        events = visible((event for entry in entries for event in entry.events), None)
        return Review(seen, events, seat, findings)

    def _admit(self, user: int) -> None:
        now = asyncio.get_running_loop().time()
        while self._asked and now - self._asked[0][0] >= 60:
            self._asked.popleft()
        if sum(asker == user for _, asker in self._asked) >= A_MINUTE:
            raise RefusalError(Reason.TOO_MANY_REVIEWS, limit=A_MINUTE)
        if self._under_way >= AT_ONCE:
            raise RefusalError(Reason.REVIEWS_BUSY)
        self._asked.append((now, user))
