"""An AI's decision as one picklable question, so that it can be answered in another process."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple

from engine.games.chance import derive_seed
from engine.games.game import Choice, Event, visible
from engine.games.registry import GAMES
from engine.model.entries import Entry
from engine.model.match import Match


class Question(NamedTuple):
    """All that an AI is told, which is only what its seat may know."""

    game_id: str
    level: str
    seed: str
    events: tuple[Event, ...]
    view: Any
    moves: tuple[str, ...]
    answer: str | None  # given in advance

    def __repr__(self) -> str:
        return "<Question>"


Thinker = Callable[[Question], Awaitable[Choice]]


def question_for(
    match: Match, seat: int, level: str, history: Sequence[Entry], answer: str | None = None
) -> Question:
    assert match.hidden is not None
    return Question(
        match.table.game_id,
        level,
        derive_seed(f"{match.hidden.ai_seed}/{seat}"),
        visible((event for entry in history for event in entry.events), seat),
        match.rules.view(match.state, seat),
        match.rules.moves(match.state, seat),
        answer,
    )


def think(question: Question) -> Choice:
    """It may take a while, so it is for a worker."""
    game = GAMES[question.game_id]
    if question.answer and game.advance:
        return Choice(game.advance.carry_out(question.answer, question.view))
    player = game.player(question.level, question.seed)
    player.observe(question.events)
    return player.choose(question.view, question.moves)
