"""Does what nobody clicks for: AI turns, deadlines, pings and expiry, all from one timer."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress

from engine.games.game import Choice
from engine.model import play, presence, schedule, upkeep, votes
from engine.model.attendance import Maker
from engine.model.match import Match
from engine.model.refusals import Reason, RefusalError
from engine.model.table import STAND_IN
from engine.services.roll_call import RollCall
from engine.services.tables import NoTableError, Tables
from engine.services.thinking import Thinker, question_for
from engine.storage import matches
from engine.storage.errors import StorageError
from engine.tasks import Tasks

# Returns once every click made in a server until a table time has arrived, or the clock has
# gone back to before that time.
Listener = Callable[[int, float], Awaitable[None]]

SHUTDOWN_PATIENCE = 1
# The clock is stored at least this often while it matters, which bounds what a crash gives back.
STAMP_INTERVAL = schedule.HOUR
STORAGE_PROBE = 10
FIRST_RETRY, RETRIES = 10, 12
STEPS_A_MOMENT = 10  # more would be a bug, which must not spin
HINT_LEVEL = "hard"

log = logging.getLogger(__name__)


class Steward:
    def __init__(
        self, tables: Tables, think: Thinker, roll_call: RollCall, hear_until: Listener
    ) -> None:
        self._tables = tables
        self._clock = tables.clock
        self._think = think
        self._roll_call = roll_call
        self._hear_until = hear_until
        self._tasks = Tasks()
        self._busy: set[str] = set()
        self._failures: dict[str, int] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = float("inf")
        self._closed = False
        tables.listeners.append(self._changed)
        tables.on_clock_change = self._look_again

    async def hint(self, match: Match, user: int) -> Choice:
        seat = match.seat_of(user)
        if not match.table.policy.has_hints:
            raise RefusalError(Reason.NO_HINTS)
        if seat is None or seat not in match.table.waiting:
            raise RefusalError(Reason.NOTHING_TO_DECIDE)
        return await self._choose(match, seat, HINT_LEVEL)

    async def close(self) -> None:
        self._closed = True
        self._clear_timer()
        await self._tasks.finish(SHUTDOWN_PATIENCE)
        with suppress(StorageError):
            await self._tables.stamp_clock()

    def _changed(self, match: Match) -> None:
        self._failures.pop(match.table.id, None)
        if (due := self._due(match)) is None:
            return
        if due <= self._clock.now():
            self._wake(match.table.id)
        else:
            self._ring_by(due)

    def _due(self, match: Match) -> float | None:
        match.now = self._clock.now()
        return schedule.wake_at(match)

    def _look_again(self) -> None:
        """The timer never stops, so it is wrong once the clock has stopped or started."""
        self._clear_timer()
        if not self._closed:
            self._tasks.start(self._scan(stamp=False))

    def _ring_by(self, due: float | None) -> None:
        if due is not None and due < self._timer_at and self._clock.is_running:
            self._set_timer(due)

    def _clear_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer_at = float("inf")

    def _set_timer(self, due: float) -> None:
        self._clear_timer()
        if self._closed:
            return
        now = self._clock.now()
        self._timer_at = min(due, now + STAMP_INTERVAL)
        self._timer = asyncio.get_running_loop().call_later(self._timer_at - now, self._ring)

    def _ring(self) -> None:
        self._clock.reach(self._timer_at)
        self._timer_at = float("inf")
        self._tasks.start(self._scan(stamp=True))

    async def _scan(self, stamp: bool) -> None:
        try:
            due, later = await self._tables.database.read(matches.due, self._clock.now())
            for table_id in due:
                if table_id not in self._failures:
                    self._wake(table_id)
            self._ring_by(later)
            if stamp and (not due or self._clock.is_stopped_by("storage")):
                await self._tables.stamp_clock()
        except StorageError as error:
            log.error("the timer cannot use the database: %s", error)
        else:
            if not self._clock.is_stopped_by("storage"):
                return
        self._set_timer(min(self._timer_at, self._clock.now() + STORAGE_PROBE))

    def _wake(self, table_id: str) -> None:
        if table_id not in self._busy and not self._closed:
            self._busy.add(table_id)
            self._tasks.start(self._attend(table_id))

    async def _attend(self, table_id: str) -> None:
        tries: Counter[object] = Counter()
        try:
            while not self._closed:
                match = await self._tables.get(table_id)
                due = self._due(match)
                if due is None or due > match.now:
                    self._ring_by(due)
                    break
                tries[moment := (due, match.table.moves)] += 1
                if tries[moment] > STEPS_A_MOMENT:
                    raise RuntimeError("it stays due, whatever is done for it")
                with suppress(RefusalError):
                    await self._step(match)
        except NoTableError:
            pass
        except Exception as error:
            is_bug = not isinstance(error, StorageError)
            log.error("table %s: cannot go on: %s", table_id, error, exc_info=is_bug)
            # While writes fail, the scan that follows their recovery wakes this table again.
            if is_bug or not self._clock.is_stopped_by("storage"):
                self._retry_later(table_id)
        finally:
            self._busy.discard(table_id)

    def _retry_later(self, table_id: str) -> None:
        failures = self._failures[table_id] = self._failures.get(table_id, 0) + 1
        if failures <= RETRIES:
            delay = FIRST_RETRY * 2 ** (failures - 1)
            asyncio.get_running_loop().call_later(delay, self._wake, table_id)

    async def _step(self, match: Match) -> None:
        table = match.table

        def is_due(time: float | None) -> bool:
            return time is not None and time <= match.now

        if automatic := schedule.automatic_move(match, match.now):
            await self._move_for(match, *automatic)
        elif is_due(schedule.roll_call_due(table)):
            seats = {*match.awaited_people, *table.shut_out, *votes.undecided(table)}
            await self._roll_call.call(match, seats)
            await self._tables.act(table.id, presence.note_roll_call, table.roll_call_at)
        elif is_due(due := schedule.closes_at(table)):
            await self._make_sure(match, due, votes.undecided(table))
            await self._tables.act(table.id, votes.close)
        elif is_due(due := schedule.expiry(table)) and schedule.is_warned(table):
            await self._make_sure(match, due, table.people if table.status == "playing" else [])
            await self._tables.act(table.id, upkeep.expire)
        else:
            await self._tables.act(table.id, lambda match: None)

    async def _make_sure(self, match: Match, due: float | None, seats: list[int]) -> None:
        """Before time runs out for anyone: that they could play, and that no click was missed.

        Whatever this finds moves the deadline, and the operation that follows then refuses.
        """
        assert due is not None
        await self._hear_until(match.table.guild, due)
        await self._roll_call.call(match, seats)

    async def _move_for(self, match: Match, seat: int, maker: Maker) -> None:
        table = match.table
        if maker == "timeout" and table.seats[seat].missed_turn != table.turn:
            await self._make_sure(match, schedule.deadline_of(table, table.seats[seat]), [seat])
        answer = match.answer_of(seat) if maker == "advance" else None
        choice = await self._choose(match, seat, table.seats[seat].ai or STAND_IN, answer)
        await self._tables.act(
            table.id, play.move_automatically, table.decision_tag, seat, maker, choice.move
        )

    async def _choose(
        self, match: Match, seat: int, level: str, answer: str | None = None
    ) -> Choice:
        table = match.table
        history = []
        if table.game.ai_remembers:
            history = await self._tables.database.read(matches.history, table)
        return await self._think(question_for(match, seat, level, history, answer))
