"""Time running out for someone: on a turn, on a vote to end, or on a whole table."""

from collections.abc import Awaitable, Callable

from engine.model import schedule, upkeep, votes
from engine.model.match import Match
from engine.services.ai_turns import AiTurns
from engine.services.roll_call import RollCall
from engine.services.tables import Tables

# Returns once every click made in a server until a table time has arrived, or the clock has
# gone back to before that time.
HearUntil = Callable[[int, float], Awaitable[None]]


class Timeouts:
    """First makes sure that they could play, and that no click of theirs was missed.

    Whatever that finds moves the deadline, and the operation that follows then refuses.
    """

    def __init__(
        self, tables: Tables, ai_turns: AiTurns, roll_call: RollCall, hear_until: HearUntil
    ) -> None:
        self._tables = tables
        self._ai_turns = ai_turns
        self._roll_call = roll_call
        self._hear_until = hear_until

    async def take_turn(self, match: Match, number: int) -> None:
        """The AI moves for a seat whose deadline has passed."""
        table, seat = match.table, match.table.seats[number]
        if seat.missed_turn != table.turn:
            await self._make_sure(match, schedule.deadline_of(table, seat), [number])
        await self._ai_turns.move(match, number, "timeout")

    async def call_off(self, match: Match) -> None:
        """End the game without those who did not come back to vote."""
        table = match.table
        await self._make_sure(match, schedule.closes_at(table), votes.undecided(table))
        await self._tables.act(table.id, votes.close)

    async def expire(self, match: Match) -> None:
        table = match.table
        seats = table.people if table.status == "playing" and table.policy.is_public else []
        await self._make_sure(match, schedule.expiry(table), seats)
        await self._tables.act(table.id, upkeep.expire)

    async def _make_sure(self, match: Match, due: float | None, seats: list[int]) -> None:
        assert due is not None
        await self._hear_until(match.table.guild, due)
        await self._roll_call.call(match, seats)
