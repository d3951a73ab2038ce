"""The AI's moves and hints. No table's lock is held while it thinks."""

from engine.games.game import Choice
from engine.model import play
from engine.model.attendance import Maker
from engine.model.match import Match
from engine.model.refusals import Reason, RefusalError
from engine.model.table import STAND_IN
from engine.services.tables import Tables
from engine.services.thinking import Thinker, question_for
from engine.storage import matches
from engine.storage.database import Database

HINT_LEVEL = "hard"


class AiTurns:
    """Asks the AI about a seat, with only what that seat may know."""

    def __init__(self, database: Database, tables: Tables, think: Thinker) -> None:
        self._database = database
        self._tables = tables
        self._think = think

    async def move(self, match: Match, seat: int, maker: Maker) -> None:
        """Move for a seat that nobody clicks for. It is refused if the game has moved on."""
        table = match.table
        answer = match.answer_of(seat) if maker == "advance" else None
        choice = await self._choose(match, seat, table.seats[seat].ai or STAND_IN, answer)
        await self._tables.act(
            table.id, play.move_automatically, table.decision_tag, seat, maker, choice.move
        )

    async def hint(self, match: Match, user: int) -> Choice:
        """What the best AI would do in the user's seat, and why."""
        seat = match.seat_of(user)
        if not match.table.policy.has_hints:
            raise RefusalError(Reason.NO_HINTS)
        if seat is None or seat not in match.table.waiting:
            raise RefusalError(Reason.NOTHING_TO_DECIDE)
        return await self._choose(match, seat, HINT_LEVEL)

    async def _choose(
        self, match: Match, seat: int, level: str, answer: str | None = None
    ) -> Choice:
        history = []
        if match.table.game.ai_remembers:
            history = await self._database.read(matches.history, match.table)
        return await self._think(question_for(match, seat, level, history, answer))
