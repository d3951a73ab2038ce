"""One seat's side of a finished game, replayed for the game's `Analyst`."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from engine.games.edition import BaseEdition
from engine.games.game import Decision, Event, Rules, Setup, visible
from engine.games.registry import GAMES
from engine.model.entries import Entry
from engine.model.match import Match

# Who chose a move: the seat's person, then or in advance, or else the AI or the table.
Chooser = Literal["person", "advance", "other"]


class Move(NamedTuple):
    """As much of an entry as a replay needs."""

    seat: int
    move: str
    chooser: Chooser = "person"


class Case(NamedTuple):
    """All that a worker needs for a review. It names nobody."""

    edition: BaseEdition
    setup: Setup
    seat: int
    moves: tuple[Move, ...]

    def __repr__(self) -> str:
        return "<Case>"


def case_of(match: Match, history: Sequence[Entry], seat: int) -> Case | None:
    """It stops where the seat resigned. A game under other rules cannot be replayed."""
    table = match.table
    assert table.status == "over" and match.edition and match.hidden
    if table.rules_version != table.game.rules_version:
        return None
    own, moves = table.seats[seat], []
    for entry in history[1:]:
        if own.resigned_at is not None and entry.number > own.resigned_at:
            break
        assert entry.seat is not None
        chooser: Chooser = "other"
        if entry.number not in own.forced and entry.maker in ("person", "advance"):
            chooser = "person" if entry.maker == "person" else "advance"
        moves.append(Move(entry.seat, entry.move, chooser))
    setup = Setup(len(table.seats), match.hidden.seed, table.options.variants, table.levels)
    return Case(match.edition, setup, seat, tuple(moves))


def analyse(case: Case) -> Any:
    """The game's findings. It may take a while, so it is for a worker."""
    game = GAMES[case.edition.game]
    rules = game.rules(case.edition, case.setup)
    return game.analyst.findings(*decisions_of(rules, case.seat, case.moves))


def decisions_of(
    rules: Rules[Any, Any], seat: int, moves: Iterable[Move]
) -> tuple[list[Decision[Any]], tuple[Event, ...]]:
    """The seat's decisions, and what it saw from the last one on. No secret gets further."""
    state, events = rules.start()
    news = visible(events, seat)
    decisions: list[Decision[Any]] = []
    last_turn = None
    for mover, move, chooser in moves:
        if mover == seat and seat not in rules.waiting(state):
            # A change of mind takes the place of the first choice.
            decisions[-1] = decisions[-1]._replace(move=move, is_own=chooser == "person")
        elif mover == seat:
            turn = rules.progress(state).turn
            # An answer in advance is a turn's first move. The AI makes the rest.
            is_answer = chooser == "advance" and turn != last_turn
            view, legal = rules.view(state, seat), rules.moves(state, seat)
            is_own = chooser == "person" or is_answer
            decisions.append(Decision(view, legal, move, news, is_own, is_answer))
            news, last_turn = (), turn
        state, events = rules.apply(state, mover, move)
        news += visible(events, seat)
    return decisions, news
