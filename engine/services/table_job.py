"""A table's job for the scheduler: find what is due at it, and hand that to its service."""

from collections import Counter
from contextlib import suppress

from engine.model import schedule
from engine.model.match import Match
from engine.model.refusals import RefusalError
from engine.model.wake_up import TABLE, Job, WakeUp
from engine.services.ai_turns import AiTurns
from engine.services.roll_call import RollCall
from engine.services.scheduler import Scheduler
from engine.services.tables import NoTableError, Tables
from engine.services.timeouts import Timeouts

STEPS_A_MOMENT = 10  # more would be a bug, which must not spin


class TableJob:
    """Tells the scheduler when each table is next due, and sees to a table when it is."""

    def __init__(
        self,
        scheduler: Scheduler,
        tables: Tables,
        ai_turns: AiTurns,
        timeouts: Timeouts,
        roll_call: RollCall,
    ) -> None:
        self._scheduler = scheduler
        self._tables = tables
        self._ai_turns = ai_turns
        self._timeouts = timeouts
        self._roll_call = roll_call
        scheduler.handlers[TABLE] = self._see_to
        tables.listeners.append(self._plan)

    def _plan(self, match: Match) -> None:
        if (due := schedule.wake_at(match, self._tables.clock.now())) is not None:
            self._scheduler.expect(WakeUp(Job(TABLE, match.table.id), due, "table"))

    async def _see_to(self, table_id: str) -> None:
        tries: Counter[tuple[float, int]] = Counter()
        with suppress(NoTableError):
            while not self._scheduler.is_closed:
                match, now = await self._tables.get(table_id), self._tables.clock.now()
                due = schedule.wake_at(match, now)
                if due is None or due > now:
                    self._plan(match)
                    return
                tries[moment := (due, match.table.moves)] += 1
                if tries[moment] > STEPS_A_MOMENT:
                    raise RuntimeError("it stays due, whatever is done for it")
                with suppress(RefusalError):  # someone has clicked meanwhile
                    await self._step(match, now)

    async def _step(self, match: Match, now: float) -> None:
        table = match.table

        def is_due(time: float | None) -> bool:
            return time is not None and time <= now

        if automatic := schedule.automatic_move(match, now):
            seat, maker = automatic
            if maker == "timeout":
                await self._timeouts.take_turn(match, seat)
            else:
                await self._ai_turns.move(match, seat, maker)
        elif is_due(schedule.roll_call_due(table)):
            await self._roll_call.call_as_planned(match)
        elif is_due(schedule.closes_at(table)):
            await self._timeouts.call_off(match)
        elif is_due(schedule.expiry(table)) and schedule.is_warned(table):
            await self._timeouts.expire(match)
        else:
            # Every commit ends with `upkeep.catch_up`, which pings, warns and lets votes lapse.
            await self._tables.act(table.id, lambda match: None)
